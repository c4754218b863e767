"""Plays a few turns in two terminals and on a phone, and saves two of the screens as docs/game.png.

Usage: python -m tools.screenshot. It needs chromium on the PATH.
"""

import shutil
import tempfile
import time
from base64 import b64encode
from contextlib import ExitStack
from html import escape
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.processes import HANGMAN, ServerProcess, environment
from tests.support.terminal import Terminal

COLUMNS, ROWS = 104, 35
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
PAPER, INK = "#1d2026", "#e4e4e4"
SIDE_BY_SIDE = '<!doctype html><body style="margin:0;display:flex;gap:24px;align-items:center;width:max-content">'
FRAME = f"border:8px solid {PAPER};border-radius:28px"
# A terminal draws these itself, so that they leave no gaps. Each is its top and its height, as shares of a cell.
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 0.5)}


def svg(terminal: Terminal) -> str:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="15" '
        "font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\">",
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',
    ]
    for row, column in product(range(ROWS), range(COLUMNS)):
        cell, x, y = terminal.screen.buffer[row][column], MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
        ink = INK if cell.fg == "default" else f"#{cell.fg}"
        if cell.bg != "default":
            parts.append(block(x, y, 0, 1, f"#{cell.bg}"))
        if cell.data in BLOCKS:
            parts.append(block(x, y, *BLOCKS[cell.data], ink))
        elif cell.data.strip():
            weight = "bold" if cell.bold else "normal"
            parts.append(f'<text x="{x}" y="{y + 14}" fill="{ink}" font-weight="{weight}">{escape(cell.data)}</text>')
    return "\n".join([*parts, "</svg>\n"])


def block(x: int, y: int, top: float, height: float, colour: str) -> str:
    size = f'width="{CELL_WIDTH}" height="{height * CELL_HEIGHT}"'
    return f'<rect x="{x}" y="{y + top * CELL_HEIGHT}" {size} fill="{colour}"/>'


def main() -> None:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (home / "words.txt").write_text("cabbage\n")
        server = ServerProcess(home, "--words", home / "words.txt")
        stack.callback(server.kill)
        terminals = []
        for name, *flags in (["Ann", "--new"], ["Bob"]):
            command = [HANGMAN, "join", server.address, "--name", name, *flags]
            terminals.append(Terminal(command, environment(home), COLUMNS, ROWS))
            stack.callback(terminals[-1].close)
            terminals[-1].wait_for("(you)")
        ann, bob = terminals
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        phone = browser.new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce", locale="en")
        phone.goto(f"http://{server.address}/#{ann.text.split('room ')[1][:4]}")
        phone.fill("#name", "Cy")
        phone.press("#name", "Enter")
        ann.wait_for("Cy")
        ann.enter()
        for turn, letter in enumerate("etasrb"):
            if turn % 3 == 2:
                phone.click(f"#keys button >> text={letter.upper()}")
            else:
                terminals[turn % 3].wait_for("Your turn")
                terminals[turn % 3].enter(letter)
            ann.wait_for(f"guessed {letter}")
        bob.enter("/say try a C!")
        time.sleep(6)  # for the clock's bar to drain a little
        ann.wait_for("try a C!")
        picture = (
            f'<img width="300" style="{FRAME}" src="data:image/png;base64,{b64encode(phone.screenshot()).decode()}">'
        )
        both = browser.new_page()
        both.set_content(f"{SIDE_BY_SIDE}{svg(ann)}{picture}")
        both.locator("body").screenshot(path=Path(__file__).parents[1] / "docs" / "game.png", omit_background=True)


if __name__ == "__main__":
    main()
