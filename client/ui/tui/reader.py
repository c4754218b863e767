"""A page to read, scrolled with the arrow keys."""

import re

from client.ui.big_letters import banner
from client.ui.styled import Line, Page, beside, centred, clamp, fit, indented, joined, line_width, width, wrap
from client.ui.terminal import Terminal
from client.ui.tui import panels, pixels, tiles
from client.ui.tui.panels import KeyHint
from client.ui.tui.theme import filled

STEPS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_WIDEST = 96
_SLIMMER = str.maketrans("█░", "▇▁")  # so that the bars of a chart stand apart
_MARKS = re.compile(r"(▇+|▁+|✓|×|^/\S+)")
_MARK_STYLES = {"▇": "accent", "▁": "muted", "✓": "good strong", "×": "bad strong", "/": "accent strong"}


class Reader:
    def __init__(self, terminal: Terminal, page: Page) -> None:
        self._terminal, self._page = terminal, page
        self._top: int | None = None
        self._scrolls = False
        # Wrapping a long report takes too long to do at every key.
        self._wrapped_for, self._lines, self._marked_at = (0, 0), list[Line](), 0

    def scroll(self, key: str) -> None:
        self._top = (self._top or 0) + STEPS[key]

    def keys(self) -> list[KeyHint]:
        t = self._terminal.t
        return [*([("↑↓", t("key.scroll"))] if self._scrolls else []), (t("key.escape"), t("key.close"))]

    def draw(self, columns: int, rows: int) -> list[Line]:
        wide, high = panels.inside(columns, rows, _WIDEST)
        if self._wrapped_for != (wide, high):
            self._wrap(wide, high)
        lines, self._scrolls = self._lines, len(self._lines) > high
        top = self._top = clamp(self._marked_at - high // 2 if self._top is None else self._top, len(lines) - high)
        wide = min(wide, max([width(self._page.title) + 4, *map(line_width, lines)]))
        more = panels.arrows(top > 0, top + high < len(lines))
        return panels.panel(self._page.title, lines[top : top + max(high, 0)], wide, columns, rows, more)

    def _wrap(self, columns: int, rows: int) -> None:
        terminal, page = self._terminal, self._page
        self._wrapped_for = columns, rows
        figures = self._figures(columns, rows)
        lines = figures or self._word(columns, rows)
        skipped = len(page.figures) if figures else bool(lines)
        for place, text in enumerate(page.lines[skipped:], skipped):
            style = filled("accent") if place == page.marked else "gold strong" if text in page.headings else ""
            if place == page.marked:
                self._marked_at = len(lines)
            wrapped = wrap([(style, text)], columns)[:1] if text in page.table else _hanging(text, style, columns)
            lines += map(_with_coloured_marks, wrapped)
        if page.qr:
            qr = pixels.qr_code(terminal, page.qr, columns, max(rows - len(lines), rows * (rows > 16)))
            lines += qr or wrap([("muted", terminal.t("invite.no_room_for_qr"))], columns)
        self._lines = lines

    def _word(self, columns: int, rows: int) -> list[Line]:
        """Only in a script whose characters are its letters, from left to right."""
        letters = [tiles.capital(char) for char in self._page.word]
        word = [tiles.Tile(letter, "filled", "accent") for letter in letters]
        sizes = (tiles.LARGE, tiles.BOX, tiles.NARROW) if rows >= 26 else (tiles.BOX, tiles.NARROW)
        size = next(tiles.fitting(self._terminal, word, sizes, columns), None)
        return tiles.draw(self._terminal, word, size, columns) if size and rows > 12 and banner(self._page.word) else []

    def _figures(self, columns: int, rows: int) -> list[Line]:
        """Side by side above their names, in block letters if there is room."""
        figures = self._page.figures
        each_width = max((width(name) + 2 for name, _ in figures), default=0)
        if not figures or rows < 12 or each_width * 3 > columns:
            return []
        large = [pixels.headline(self._terminal, str(figure), "accent", columns // 3 - 2, 4) for _, figure in figures]
        across = 3
        if rows < 25 or not all(large):
            large = [[[("accent strong", str(figure))]] for _, figure in figures]
            across = len(figures) if each_width * len(figures) <= columns else 3
        each_width = columns // across
        cards = [
            [fit(line, each_width) for line in centred([*figure, [("muted", name)]], each_width)]
            for figure, (name, _) in zip(large, figures, strict=True)
        ]
        groups = (cards[start : start + across] for start in range(0, len(cards), across))
        return [joined(level, ("", "")) for group in groups for level in zip(*group, strict=True)]


def _with_coloured_marks(line: Line) -> Line:
    if any(style for style, _ in line):
        return line
    parts = _MARKS.split("".join(text for _, text in line).translate(_SLIMMER))
    return [(_MARK_STYLES[part[0]] if place % 2 else "", part) for place, part in enumerate(parts)]


def _hanging(text: str, style: str, columns: int) -> list[Line]:
    """A row of a table goes on under its second column. If that is too narrow, it goes below the first."""
    gap = re.search(r" {2,}", text)
    if not gap or width(text) <= columns:
        return wrap([(style, text)], columns)
    if (indent := width(head := text[: gap.end()])) > columns // 2:
        rest = wrap([(style, text[gap.end() :])], columns - 2)
        return wrap([(style, head.rstrip())], columns) + indented(rest, 2)
    return beside([[(style, head)]], indent, wrap([(style, text[gap.end() :])], columns - indent))
