"""Styled text, and fitting it to a terminal's cells."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from wcwidth import iter_graphemes, wcswidth

T = TypeVar("T")
Fragment = tuple[str, str]  # the names of its styles, and text
Line = list[Fragment]
# For a terminal without UTF-8.
IN_ASCII = str.maketrans(
    "♥♡▶◀…×█░↑↓←→★✓▲●■◆▼✿✚“”„«»’—–·¿¡\u2800╭╮╰╯│─▗▖▝▘▐▌▄▀▇▁",
    '#-><.*#.^v<>*+^o=%v@+"""""\'---?! ++++|-++++||--#.',
)
# Text of these alone takes one cell for each character, which is much quicker to see than to measure.
_NARROW = re.compile("[ -~─-▟]*")
# Persian and the Indic scripts are spelled with these.
_JOINERS = "\u200c\u200d"
# French has it before ? and !, which must not begin a line. prompt_toolkit would underline it.
_NO_BREAK = "\u00a0"


class Page(NamedTuple):
    """Text to read and dismiss."""

    title: str
    lines: list[str]
    qr: list[str] | None = None
    marked: int | None = None  # the line that is about the reader
    table: Sequence[str] = ()  # the lines that lose their last columns on a narrow screen, rather than wrap
    headings: Sequence[str] = ()
    # The full screen shows these large, in place of as many lines at the start.
    word: str = ""
    figures: Sequence[tuple[str, int]] = ()


def printable(text: str) -> str:
    """Any server may be met, so its text gets no control character through to the terminal."""
    if text.isprintable():
        return text
    return "".join(char for char in text.replace(_NO_BREAK, " ") if char.isprintable() or char in _JOINERS)


def graphemes(text: str) -> Iterable[str]:
    return text if text.isascii() else iter_graphemes(text)


def width(text: str) -> int:
    return len(text) if text.isascii() or _NARROW.fullmatch(text) else _measured(text)


@lru_cache(maxsize=4096)
def _measured(text: str) -> int:
    return sum(max(0, wcswidth(each)) for each in graphemes(text))


def line_width(line: Line) -> int:
    return sum(width(text) for _, text in line)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def clamp(number: int, most: int) -> int:
    """Any server may be met, so no number of its own decides how much is drawn."""
    return max(0, min(number, most))


def bar(part: int, whole: int, cells: int, rest: str = "░") -> str:
    """Empty only for nothing, and full only for all."""
    filled = cells if part >= whole > 0 else max(part > 0, clamp(cells * part // max(whole, 1), cells))
    return "█" * filled + rest * (cells - filled)


def _head(text: str, columns: int) -> str:
    head = ""
    for each in graphemes(text):
        if (columns := columns - width(each)) < 0:
            break
        head += each
    return head


def fit(line: Line, columns: int) -> Line:
    """Padded, or cut with an ellipsis, to exactly that width."""
    line = [(style, printable(text)) for style, text in line]
    if (spare := columns - line_width(line)) >= 0:
        return [*line, ("", " " * spare)]
    kept, spare = [], columns - 1
    for style, text in line:
        kept.append((style, head := _head(text, spare)))
        spare -= width(head)
        if head != text:
            break
    return [*kept, ("", "…" + " " * spare)] if columns > 0 else []


def cut(line: Line, columns: int) -> Line:
    return line if line_width(line) <= columns else fit(line, columns)


def spread(left: Line, right: Line, columns: int) -> Line:
    return fit(left, columns - line_width(right)) + right


def wrap(line: Line, columns: int) -> list[Line]:
    columns = max(columns, 2)
    lines: list[Line] = [[]]
    used = 0
    for style, text in line:
        for place, word in enumerate(map(printable, text.split(" "))):
            gap = " " if place else ""
            if used and used + len(gap) + width(word) > columns:
                lines.append([])
                used, gap = 0, ""
            while width(word) > columns:
                lines[-1].append((style, head := _head(word, columns) or word[0]))
                lines.append([])
                word = word[len(head) :]
            lines[-1].append((style, gap + word))
            used += len(gap) + width(word)
    return lines


def wrap_all(lines: Iterable[Line], columns: int) -> list[Line]:
    return [part for line in lines for part in wrap(line, columns)]


def beside(left: list[Line], columns: int, right: list[Line]) -> list[Line]:
    return [fit(one or [], columns) + (other or []) for one, other in zip_longest(left, right)]


def centred(lines: Iterable[Line], columns: int) -> list[Line]:
    """Each line by itself."""
    return [[("", " " * ((columns - line_width(line)) // 2)), *line] for line in lines]


def centred_block(lines: Sequence[Line], columns: int) -> list[Line]:
    """The lines keep their common left edge."""
    return indented(lines, (columns - max(map(line_width, lines), default=0)) // 2)


def prose(lines: Iterable[Line], columns: int) -> list[Line]:
    return centred(wrap_all(lines, columns - 2), columns)


def in_the_middle(lines: list[Line], rows: int) -> list[Line]:
    return to_height(blank((rows - len(lines) + 1) // 2) + lines, rows)


def blank(rows: int) -> list[Line]:
    return [[] for _ in range(rows)]


def double_spaced(lines: Sequence[Line]) -> list[Line]:
    return [part for line in lines for part in (line, [])][:-1]


def joined(parts: Iterable[Line], gap: Fragment) -> Line:
    return [fragment for part in parts if part for fragment in (gap, *part)][1:]


def flowed(parts: Iterable[Line], gap: Fragment, columns: int) -> list[Line]:
    """Like words in a paragraph, but no part is broken."""
    lines: list[Line] = []
    for part in parts:
        if lines and line_width(longer := [*lines[-1], gap, *part]) <= columns:
            lines[-1] = longer
        else:
            lines.append(cut(part, columns))
    return lines


def to_height(lines: list[Line], rows: int) -> list[Line]:
    return (lines + blank(rows - len(lines)))[: max(rows, 0)]


def indented(lines: Sequence[Line], by: int = 1) -> list[Line]:
    return [[("", " " * by), *line] for line in lines]


def window_on(lines: list[T], chosen: int, rows: int) -> list[T]:
    """As many lines as fit, with the chosen one among them."""
    rows = max(rows, 1)
    start = max(0, min(chosen - rows // 2, len(lines) - rows))
    return lines[start : start + rows]


def with_own(items: Sequence[T], own: T | None, rows: int) -> list[T]:
    """As many of the first as fit, but never without the player's own."""
    shown = list(items[: max(rows, 1)])
    return [*shown[:-1], own] if own is not None and own in items and own not in shown else shown
