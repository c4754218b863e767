"""What the reader is asked, and the one shape that it brings every format to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TypeVar

from msgspec import Struct

Line = tuple[int, str]  # A line's number, and its text.
Row = tuple[int, list[str]]  # A line's number, and its cells.
Item = TypeVar("Item")

SAMPLE_ROWS = 200
MOST_COLUMNS = 100
MOST_TITLE_LINES = 10


class Request(Struct, frozen=True):
    """A file, and the choices that overrule the reader's guesses."""

    data: bytes
    columns: str | None = None
    sheet: str | None = None
    language: str | None = None
    encoding: str | None = None
    separator: str | None = None


@dataclass
class Table:
    rows: Iterable[Row]  # Those below the header. They can be gone through once.
    header: list[str] = field(default_factory=list)
    separator: str = "\t"  # Puts a hint together again that was cut at its own commas.
    are_records: bool = False  # A record has one word, whereas a grid may be all words.

    def __post_init__(self) -> None:
        first, self.rows = sampled(self.rows)
        self.sample = [cells[:MOST_COLUMNS] for _, cells in first]
        self.line, self.last_sampled_line = (first[0][0], first[-1][0]) if first else (0, 0)
        self.header = [name.strip() for name in self.header[:MOST_COLUMNS]]
        self.width = max(map(len, [self.header, *self.sample]))


def sampled(items: Iterable[Item]) -> tuple[list[Item], Iterator[Item]]:
    """The first ones, to judge the layout by, and all of them."""
    rest = iter(items)
    first = list(islice(rest, SAMPLE_ROWS))
    return first, chain(first, rest)
