"""Plays a few turns in two terminals and on a phone, and saves two of the screens as docs/game.png.

Usage: python -m tools.screenshot. It needs chromium on the PATH.
"""

import shutil
import tempfile
from base64 import b64encode
from contextlib import ExitStack
from html import escape
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.processes import HANGMAN, ServerProcess, environment
from tests.support.terminal import Terminal

COLUMNS, ROWS = 80, 18
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 10
PAPER = "#1d2026"
SIDE_BY_SIDE = '<!doctype html><body style="margin:0;display:flex;gap:24px;align-items:center;width:max-content">'
FRAME = f"border:8px solid {PAPER};border-radius:28px"
INK = "#e4e4e4"
INKS = {"green": "#6fd37c", "red": "#ff7b72"}


def svg(terminal: Terminal) -> str:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="15" '
        "font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\">",
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',
    ]
    for row in range(ROWS):
        top, cells = MARGIN + row * CELL_HEIGHT, terminal.screen.buffer[row]
        if cells[0].reverse:
            size = f'width="{width - 2 * MARGIN}" height="{CELL_HEIGHT}"'
            parts.append(f'<rect x="{MARGIN}" y="{top}" {size} fill="{INK}"/>')
        # Each character is placed by itself, so that any font keeps the columns.
        spans = (
            f'<tspan x="{MARGIN + column * CELL_WIDTH}" fill="{PAPER if cell.reverse else INKS.get(cell.fg, INK)}"'
            + ' font-weight="bold"' * cell.bold
            + f">{escape(cell.data)}</tspan>"
            for column, cell in sorted(cells.items())
            if cell.data.strip()
        )
        parts.append(f'<text y="{top + CELL_HEIGHT - 4}">{"".join(spans)}</text>')
    return "\n".join([*parts, "</svg>\n"])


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
        for turn, letter in enumerate("etasr"):
            if turn == 2:
                phone.click(f"#keys button >> text={letter.upper()}")
            else:
                terminals[turn % 3].wait_for("Your turn")
                terminals[turn % 3].enter(letter)
            ann.wait_for(f"guessed {letter}")
        phone.wait_for_selector("#status:has-text('Your turn')")
        picture = (
            f'<img width="300" style="{FRAME}" src="data:image/png;base64,{b64encode(phone.screenshot()).decode()}">'
        )
        bob.enter("/say try a b")
        ann.wait_for("try a b")
        both = browser.new_page()
        both.set_content(f"{SIDE_BY_SIDE}{svg(ann)}{picture}")
        both.locator("body").screenshot(path=Path(__file__).parents[1] / "docs" / "game.png", omit_background=True)


if __name__ == "__main__":
    main()
