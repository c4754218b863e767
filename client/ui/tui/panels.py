"""What every screen shares: the top row, the row of keys, buttons, and a panel with a border."""

from collections.abc import Iterable, Sequence

from client.ui.styled import (
    Line,
    centred,
    cut,
    fit,
    in_the_middle,
    indented,
    joined,
    line_width,
    spread,
    to_height,
    window_on,
)
from client.ui.tui.theme import filled
from shared.sentences import Catalogue

_BORDER_FROM = 50, 12  # columns and rows
KeyHint = tuple[str, str]  # a key, and what it does


def top_row(t: Catalogue, parts: Iterable[Line], columns: int, right: str = "") -> Line:
    facts = joined(parts, ("muted", " · "))
    title: Line = [(filled("accent"), f" {t('app.title').upper()} ")]
    left = [*(title if line_width(title + facts) + 2 < columns else []), ("", " "), *facts]
    return spread(left, [("muted", f"{right} " if line_width(left) + len(right) + 2 < columns else "")], columns)


def key_row(hints: Sequence[KeyHint], columns: int) -> Line:
    """Those that do not fit are left out, from the end."""
    parts: list[Line] = [[("accent strong", key), ("muted", f" {what}" if what else "")] for key, what in hints]
    gap = ("", "   " if columns >= 60 else "  ")
    while len(parts) > 1 and line_width(joined(parts, gap)) >= columns:
        parts.pop()
    return cut([("", " "), *joined(parts, gap)], columns)


def button(text: str, colour: str) -> Line:
    return [(filled(colour), f" {text} ")]


def highlighted(line: Line, colour: str = "accent") -> Line:
    return [(filled(colour), text) for _, text in line]


def scrolled(lines: list[Line], chosen: int, rows: int) -> tuple[list[Line], str]:
    """The lines that fit, with the chosen one among them, and arrows towards the rest."""
    places = window_on(list(range(len(lines))), chosen, rows)
    return [lines[place] for place in places], arrows(places[0] > 0, places[-1] < len(lines) - 1)


def arrows(has_more_above: bool, has_more_below: bool) -> str:
    return ("↑" if has_more_above else "") + ("↓" if has_more_below else "")


def inside(columns: int, rows: int, widest: int) -> tuple[int, int]:
    """The columns and rows that a panel has for its lines."""
    return (min(columns - 8, widest), rows - 4) if _has_border(columns, rows) else (columns - 2, rows - 1)


def panel(title: str, lines: Sequence[Line], wide: int, columns: int, rows: int, footnote: str = "") -> list[Line]:
    """In the middle of the screen. `wide` is at most what `inside` allows."""
    if not _has_border(columns, rows):
        heading = spread([("accent strong", title)], [("muted", footnote)], columns - 2)
        return to_height(indented([heading, *lines]), rows)
    heading = cut([("accent strong", f" {title} ")], wide)
    note: Line = cut([("muted", f" {footnote} " if footnote else "")], wide)
    framed = [
        [("muted", "╭─"), *heading, ("muted", "─" * (wide + 3 - line_width(heading)) + "╮")],
        *([("muted", "│"), ("", "  "), *fit(line, wide), ("", "  "), ("muted", "│")] for line in ([], *lines, [])),
        [("muted", "╰" + "─" * (wide + 3 - line_width(note))), *note, ("muted", "─╯")],
    ]
    return in_the_middle(centred(framed, columns), rows)


def _has_border(columns: int, rows: int) -> bool:
    return columns >= _BORDER_FROM[0] and rows >= _BORDER_FROM[1]
