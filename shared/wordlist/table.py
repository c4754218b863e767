"""The one shape that every format is brought to."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain, islice

from shared.wordlist.report import Report

Row = tuple[int, list[str]]  # The line's number, and its cells.

SAMPLE_ROWS = 200
MOST_COLUMNS = 100


@dataclass
class Table:
    rows: Iterable[Row]  # Those below the header. They can be gone through once.
    header: list[str] = field(default_factory=list)
    separator: str = "\t"  # Puts a hint together again that was cut at its own commas.
    is_list: bool = False  # Each row is a word and then any hints, so there is nothing to guess.
    ignored: frozenset[int] = frozenset()  # Columns that the file itself declares to be bookkeeping.

    def __post_init__(self) -> None:
        self._look()

    def make_header(self, index: int) -> None:
        """Drops the rows down to that one of the sample."""
        self.header, self.rows = self.sample[index], islice(self.rows, index + 1, None)
        self._look()

    def _look(self) -> None:
        rest = iter(self.rows)
        first = list(islice(rest, SAMPLE_ROWS))
        self.rows = chain(first, rest)
        self.sample = [cells[:MOST_COLUMNS] for _, cells in first]
        self.line = first[0][0] if first else 0
        self.header = [name.strip() for name in self.header[:MOST_COLUMNS]]
        self.width = max(map(len, [self.header, *self.sample]))


# Each is read only when called. A file that is no spreadsheet has one sheet, without a name.
Sheets = dict[str, Callable[[Report], list[Table]]]
