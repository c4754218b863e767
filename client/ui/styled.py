"""Styled text, and fitting it to a terminal's cells."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from wcwidth import wcwidth

T = TypeVar("T")
Fragment = tuple[str, str]  # a style's name, and text
Line = list[Fragment]


class Page(NamedTuple):
    """Text to read and dismiss."""

    title: str
    lines: list[str]
    qr: list[str] | None = None


def printable(text: str) -> str:
    """Any server may be met, so its text gets no control character through to the terminal."""
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(max(0, wcwidth(char)) for char in text)


def line_width(line: Line) -> int:
    return sum(width(text) for _, text in line)


def _head(text: str, columns: int) -> str:
    used = 0
    for place, char in enumerate(text):
        used += max(0, wcwidth(char))
        if used > columns:
            return text[:place]
    return text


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


def spread(left: Line, right: Line, columns: int) -> Line:
    return fit(left, columns - line_width(right)) + right


def wrap(line: Line, columns: int) -> list[Line]:
    columns = max(columns, 2)
    lines: list[Line] = [[]]
    used = 0
    for style, text in line:
        for place, word in enumerate(printable(text).split(" ")):
            gap = " " if place else ""
            if used and used + len(gap) + width(word) > columns:
                lines.append([])
                used, gap = 0, ""
            while width(word) > columns:
                lines[-1].append((style, head := _head(word, columns)))
                lines.append([])
                word = word[len(head) :]
            lines[-1].append((style, gap + word))
            used += len(gap) + width(word)
    return lines


def wrap_all(lines: Iterable[Line], columns: int) -> list[Line]:
    return [part for line in lines for part in wrap(line, columns)]


def beside(left: list[Line], columns: int, right: list[Line]) -> list[Line]:
    return [fit(one or [], columns) + (other or []) for one, other in zip_longest(left, right)]


def to_height(lines: list[Line], rows: int) -> list[Line]:
    return (lines + [[] for _ in range(rows - len(lines))])[: max(rows, 0)]


def indented(lines: Sequence[Line], by: int = 1) -> list[Line]:
    return [[("", " " * by), *line] for line in lines]


def window_on(lines: list[T], chosen: int, rows: int) -> list[T]:
    """As many lines as fit, with the chosen one among them."""
    start = max(0, min(chosen - rows // 2, len(lines) - rows))
    return lines[start : start + max(rows, 1)]
