"""Chooses which columns of a table hold the words and the hints."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median

from shared.playable import tidy
from shared.wordlist.lines import MOST_TITLE_LINES
from shared.wordlist.report import WordFileError, excerpt
from shared.wordlist.table import MOST_COLUMNS, Table
from shared.wordlist.vocabulary import PHONETIC, is_label, is_prose, name_groups, role

NUMBER = re.compile(r"\W*+\d[\W\d]*(?:[eE][-+]?\d+)?")
# An id, an address or a flashcard's sound.
_CODE = re.compile(r"[^\s\d]*+\d\S*|https?:.*|\[sound:.*")
# As in the second column of a numbered list. The senses of a definition start at 1.
_NUMBERED_ON = re.compile(r"(?!1\D)\d+[.)] ")


@dataclass(frozen=True)
class Choice:
    word: int | None  # None: every cell is a word.
    hint: int | None = None
    is_close: bool = False


class Column:
    """Judged by its filled cells among the first rows."""

    def __init__(self, index: int, rows: list[list[str]], name: str = "") -> None:
        self.index, self.name, self.role = index, name, role(name)
        self.by_row = [row[index].strip() if index < len(row) else "" for row in rows]
        self.cells = cells = list(filter(None, self.by_row))
        self.is_numeric = self.share(NUMBER.fullmatch) > 0.5
        self.is_text = bool(cells) and not self.is_numeric and self.share(PHONETIC.match) <= 0.5
        self.is_codes = self.share(_CODE.fullmatch) > 0.7
        self.is_lower = self.share(lambda cell: cell[0].islower()) > 0.7
        self.usual_words = median([len(cell.split()) for cell in cells] or [0])
        self.is_prose = self.share(is_prose) >= 0.5 or self.usual_words > 2.5
        repeats = len(set(cells)) * 2 <= len(cells) > 3 or len(set(cells)) == 1
        self.is_labels = len(cells) > 1 and (repeats or all(map(is_label, cells)))

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.cells) / max(len(self.cells), 1)

    def gives_away(self, words: "Column") -> bool:
        """As a column of example sentences does."""
        pairs = zip(words.by_row, self.by_row, strict=True)
        return sum(len(word) > 2 and word.lower() in cell.lower() for word, cell in pairs) * 2 > len(self.cells)


def filled_columns(rows: list[list[str]], header: list[str]) -> list[Column]:
    width = min(max(map(len, rows), default=0), MOST_COLUMNS)
    columns = (Column(index, rows, name) for index, name in zip(range(width), header + [""] * width, strict=False))
    return [column for column in columns if column.cells]


def guess(table: Table) -> Choice:
    """By the header's names where it has them, and otherwise by what the cells look like."""
    if table.is_list:
        return Choice(0, 1)
    texts = [c for c in filled_columns(table.sample, table.header) if c.is_text and c.index not in table.ignored]
    # "R2D2" may be a word, but not beside a pair of columns without digits.
    if len(plain := [column for column in texts if column.role == "word" or not column.is_codes]) > 1:
        texts = plain
    if not texts:
        return Choice(0)
    if not table.ignored and _are_all_words(texts, bool(table.header)):
        return Choice(None, is_close=True)
    fullest = max(len(column.cells) for column in texts)

    def as_words(column: Column) -> tuple[bool, ...]:
        is_full, may_be = len(column.cells) * 2 > fullest, column.role not in ("hint", "other")
        is_wordy = column.usual_words > 2.5 and any(
            other.share(str.isalpha) > 0.5 for other in texts if not other.is_labels
        )
        return column.role == "word", may_be, is_full, not column.is_labels, not is_wordy

    word = max(texts, key=as_words)

    def as_hints(column: Column) -> tuple[bool, ...]:
        is_full = len(column.cells) * 4 > len(word.cells) * 3
        return column.role == "hint", is_full, not column.gives_away(word), not column.is_labels, column.is_prose

    others = [column for column in texts if column is not word and column.role != "other"]
    hint = max(others, key=as_hints, default=None)
    if hint is None:
        # A column of hints may be empty in the first rows, or be all numbers.
        named = [index for index, name in enumerate(table.header) if role(name) == "hint" and index != word.index]
        return Choice(word.index, min(named, default=None), is_close=len(texts) > 1 and word.role != "word")
    is_plain = len(others) == 1 and word.index < hint.index and (hint.role == "hint" or hint.is_prose)
    is_named = (word.role, hint.role) == ("word", "hint") and all(column.role != "word" for column in others)
    return Choice(word.index, hint.index, is_close=not (is_plain or is_named))


def _are_all_words(texts: list[Column], has_header: bool) -> bool:
    """As under "Animals,Fruit,Tools", or in a list that is several words wide."""
    roles = [column.role for column in texts]
    if len(texts) < 2 or {"hint", "language"} & set(roles) or roles.count("word") == 1:
        return False
    if any(column.is_prose or column.is_labels for column in texts):
        return False
    first, second, *more = texts
    if all(_NUMBERED_ON.match(cell) for cell in second.cells):
        return True
    is_even = len(first.cells) == len(second.cells)
    if has_header:
        return bool(more) or not is_even or name_groups([first.name, second.name])
    # Single words beside a full column of phrases are words with short hints.
    has_hints = is_even and all(" " in cell for cell in second.cells) and not any(" " in cell for cell in first.cells)
    return bool(more) and not has_hints and len(more[0].cells) * 2 >= len(first.cells) - 1


def asked(columns: str, table: Table) -> Choice:
    """`columns` is "WORD" or "WORD,HINT", each a number from 1 or a name in the header, or it is "all"."""
    wanted = [tidy(part) for part in columns.split(",", 2)]
    if len(wanted) > 2 or not all(wanted):
        raise WordFileError("file.bad_columns")
    if columns.strip().lower() == "all":
        return Choice(None)
    numbers = [str(number) for number in range(1, table.width + 1)]
    # Names that a first row has show it to be the header, however little it looks like one.
    if not table.header and (by_name := {name.lower() for name in wanted if not name.isdecimal()}):
        for index, row in enumerate(table.sample[:MOST_TITLE_LINES]):
            if by_name <= {tidy(cell).lower() for cell in row}:
                table.make_header(index)
                break
    names = [tidy(name).lower() for name in table.header]
    for name in wanted:
        if name not in numbers and name.lower() not in names:
            known = [f"{n} ({title})" if title else n for n, title in zip_longest(numbers, table.header)]
            raise WordFileError("file.no_column", column=excerpt(name), columns=", ".join(map(excerpt, known)))
    word, *hint = (numbers.index(name) if name in numbers else names.index(name.lower()) for name in wanted)
    if hint == [word]:
        raise WordFileError("file.bad_columns")
    return Choice(word, hint[0] if hint else None)
