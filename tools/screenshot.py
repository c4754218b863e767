"""Plays a few turns with the real client and draws its screen as docs/game.svg. Usage: python -m tools.screenshot"""

import tempfile
from contextlib import ExitStack
from html import escape
from pathlib import Path

from tests.support.processes import HANGMAN, ServerProcess, environment
from tests.support.terminal import Terminal

COLUMNS, ROWS = 84, 15
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 10
PAPER = "#1d2026"
INKS = {"default": "#e4e4e4", "green": "#6fd37c", "red": "#ff7b72"}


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
            parts.append(f'<rect x="{MARGIN}" y="{top}" {size} fill="{INKS["default"]}"/>')
        # Each character is placed by itself, so that any font keeps the columns.
        spans = (
            f'<tspan x="{MARGIN + column * CELL_WIDTH}" fill="{PAPER if cell.reverse else INKS[cell.fg]}"'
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
        players = []
        for name, *flags in (["Ann", "--new"], ["Bob"], ["Cy"]):
            command = [HANGMAN, "join", server.address, "--name", name, *flags]
            players.append(Terminal(command, environment(home), COLUMNS, ROWS))
            stack.callback(players[-1].close)
            players[-1].wait_for("(you)")
        ann, bob, _ = players
        ann.enter()
        for turn, letter in enumerate("etasrb"):
            players[turn % 3].wait_for("Your turn")
            players[turn % 3].enter(letter)
            for player in players:
                player.wait_for(f"guessed {letter}")
        bob.enter("/say try a g")
        ann.wait_for("try a g", "Your turn")
        (Path(__file__).parents[1] / "docs" / "game.svg").write_text(svg(ann), encoding="utf-8")


if __name__ == "__main__":
    main()
