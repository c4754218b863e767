"""Pictures in square pixels, two to a cell."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from client.ui.big_letters import banner
from client.ui.styled import Fragment, Line
from client.ui.terminal import Terminal
from shared.qr import qr_lines

# What each character of a picture stands for. `#` is the colour that the picture is drawn in.
_INKS = {"w": "wood", "r": "muted", "g": "good", "h": "hair", "s": "skin", "t": "denim", "n": "snow", "~": "water"}
_INKS |= {"m": "bad", "y": "gold"}
# These are drawn as the cell's ground, so that without colours they are holes.
_HOLES = {"e": "black", "o": "white"}


def has_pixels(terminal: Terminal) -> bool:
    return terminal.encoding == "utf-8"


def draw(terminal: Terminal, rows: Sequence[str], colour: str, scale: int = 1) -> list[Line]:
    """All lines come out equally wide."""
    return list(_draw(tuple(rows), colour, scale, terminal.has_colour))


@lru_cache(maxsize=512)
def _draw(rows: tuple[str, ...], colour: str, scale: int, has_colour: bool) -> list[Line]:
    wide = max(map(len, rows), default=0)
    grid = [row.ljust(wide) for row in rows for _ in range(scale)]
    if not has_colour:
        grid = ["".join(" " if pixel == " " or pixel in _HOLES else "#" for pixel in row) for row in grid]
    lines = []
    for upper, lower in zip_longest(grid[::2], grid[1::2], fillvalue=" " * wide):
        cells = (_cell(*pair, colour if has_colour else "") for pair in zip(upper, lower, strict=True))
        lines.append([(style, char * len(list(run)) * scale) for (style, char), run in groupby(cells)])
    return lines


@lru_cache(maxsize=512)
def _cell(upper: str, lower: str, colour: str) -> Fragment:
    inks = _INKS | {"#": colour}
    char, ink, ground = ("▀", upper, lower) if upper in inks else ("▄", lower, upper)
    behind = (inks | _HOLES).get(ground)
    style = " ".join(filter(None, (inks.get(ink), behind and f"on-{behind}")))
    return style, " " if ink not in inks else "█" if upper == lower else char


def headline(terminal: Terminal, text: str, colour: str, columns: int, rows: int) -> list[Line]:
    """In the largest block letters that fit. Empty if none do."""
    letters = banner(text[:60]) if has_pixels(terminal) else []
    fitting = (
        scale for scale in (4, 3, 2, 1) if len(letters[0]) * scale <= columns and len(letters) * scale <= 2 * rows
    )
    return draw(terminal, letters, colour, scale) if letters and (scale := next(fitting, 0)) else []


def qr_code(terminal: Terminal, modules: list[str] | None, columns: int, rows: int) -> list[Line]:
    """Empty if it does not fit or cannot be drawn."""
    if not modules or not has_pixels(terminal) or len(modules) > min(columns, 2 * rows):
        return []
    style, ink = ("black on-white", "1") if terminal.has_colour else ("", "0")
    if 2 * (len(modules) + 4) <= min(columns, rows * 3 // 2):  # large enough to scan from the back of a class
        padded = [row.center(len(modules) + 2, "0") for row in ("", *modules, "")]
        modules = ["".join(module * 2 for module in row) for row in padded for _ in range(2)]
    lines = qr_lines(modules, ink)
    return [[(style, line)] for line in lines] if len(lines) <= rows and len(lines[0]) <= columns else []
