"""Finds a table's header, and chooses the columns that hold the words and the hints."""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from shared.playable import tidy
from shared.wordlist.outline import words_in
from shared.wordlist.report import WordFileError, excerpt
from shared.wordlist.table import MOST_COLUMNS, MOST_TITLE_LINES, Row, Table
from shared.wordlist.vocabulary import PHONETIC, is_label, is_prose, name_groups, plainly_names_words, role

NUMBER = re.compile(r"\W*+\d[\W\d]*(?:[eE][-+]?\d+)?")


class Choice(NamedTuple):
    word: int | None  # None: every cell is a word.
    hint: int | None = None
    is_close: bool = False


class Column:
    """Judged by its filled cells among the first rows."""

    def __init__(self, index: int, rows: list[list[str]], name: str) -> None:
        self.index, self.name, self.role = index, name, role(name)
        self.cells = cells = [word for row in rows if index < len(row) for word in words_in(row[index].strip()) if word]
        self.is_text = self.share(lambda cell: any(map(str.isalpha, cell)) and not PHONETIC.match(cell)) >= 0.5
        self.is_wordy = self.share(lambda cell: len(re.findall(r"(?<!\S)(?!to )\w", cell)) > 2) >= 0.5
        self.is_prose = self.is_wordy or self.share(is_prose) >= 0.5
        repeats = len(set(cells)) * 2 <= len(cells) > 3 or len(set(cells)) == 1
        self.is_labels = len(cells) > 1 and (repeats or all(map(is_label, cells)))

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.cells) / max(len(self.cells), 1)


def filled_columns(rows: list[list[str]], header: list[str]) -> list[Column]:
    width, names = min(max(map(len, rows), default=0), MOST_COLUMNS), header + [""] * MOST_COLUMNS
    return [column for index in range(width) if (column := Column(index, rows, names[index])).cells]


def find_header(sample: list[Row], columns_asked: str | None = None) -> Row | None:
    """A row that names the words and the hints, or what was asked for. Else the first full row, if it stands out."""
    filled = [list(filter(None, map(tidy, row[:MOST_COLUMNS]))) for _, row in sample[:MOST_TITLE_LINES]]
    asked = {name for name in map(tidy, (columns_asked or "all").lower().split(",")) if not name.isdecimal()} - {"all"}
    top = next((index for index, cells in enumerate(filled) if len(cells) > 1), 0)
    for index, cells in enumerate(filled):
        is_plain = index == top or (len(filled[index - 1]) < len(cells) or sample[index - 1][0] < sample[index][0] - 1)
        if (asked and asked <= set(map(str.lower, cells))) or (is_plain and {"word", "hint"} <= set(map(role, cells))):
            return sample[index]
    body = filled_columns([row for _, row in sample[top + 1 :]], [])
    return sample[top] if body and len(sample[top][1]) > 1 and _stands_out(filled[top], body) else None


def _stands_out(names: list[str], body: list[Column]) -> bool:
    if not names or any(map(NUMBER.fullmatch, names)) or any(map(is_prose, names[:1] if role(names[0]) else names)):
        return False
    known = sum(bool(role(name)) or is_label(name) for name in names)
    is_capital = all(name[0].isupper() for name in names)
    if known * 2 > len(names) and (is_capital or len(names) > 2 or not any(" " in name for name in names)):
        return True
    if len(names) == len(body) and any(column.share(NUMBER.fullmatch) > 0.5 for column in body):
        return all(name[-1].isalpha() for name in names)
    # Above two columns, capitals alone are no sign: the first pair may be "Monday,Montag".
    is_above_lower = any(column.share(lambda cell: cell[0].islower()) > 0.7 for column in body)
    is_uneven = len({len(column.cells) for column in body}) > 1
    return is_capital and (name_groups(names) or (is_above_lower and (known > 0 or len(names) > 2 or is_uneven)))


def guess(table: Table) -> Choice:
    """By the header's names where it has them, and otherwise by what the cells look like."""
    texts = [column for column in filled_columns(table.sample, table.header) if column.is_text]
    if not texts:
        return Choice(0)
    if not table.are_records and _are_all_words(texts, bool(table.header)):
        return Choice(None, is_close=True)
    fullest = max(len(column.cells) for column in texts)
    has_single_words = any(column.share(str.isalpha) > 0.5 and not column.is_labels for column in texts)

    def as_words(column: Column) -> tuple[bool, ...]:
        is_plain = plainly_names_words(column.name)
        by_looks = len(column.cells) * 2 > fullest, not column.is_labels, not (has_single_words and column.is_wordy)
        by_role = column.role == "word", column.role not in ("hint", "other")
        return is_plain and " " not in column.name, is_plain, *by_role, *by_looks

    def as_hints(column: Column) -> tuple[bool, ...]:
        return column.role == "hint", column.role == "language", len(column.cells) * 2 > fullest, not column.is_labels

    word = max(texts, key=as_words)
    # A sparse column before the words, such as the week, only labels groups of them.
    others = [column for column in texts if column.index > word.index or len(column.cells) * 2 > fullest]
    others = [column for column in others if column is not word and column.role != "other"]
    if not (hint := max(others, key=as_hints, default=None)):
        # A column of hints may be empty in the first rows, or be all numbers.
        named = [index for index, name in enumerate(table.header) if role(name) == "hint" and index != word.index]
        return Choice(word.index, min(named, default=None), is_close=len(texts) > 1 and word.role != "word")
    is_plain = (
        len(others) == 1 and word.index < hint.index and (hint.role == "hint" or (hint.is_prose and has_single_words))
    )
    is_named = (word.role, hint.role) == ("word", "hint") and not any(plainly_names_words(c.name) for c in others)
    return Choice(word.index, hint.index, is_close=not (is_plain or is_named))


def _are_all_words(texts: list[Column], has_header: bool) -> bool:
    """As under "Animals,Fruit,Tools", or in a list that is several words wide."""
    is_unlike = any(column.is_prose or column.is_labels or column.role in ("hint", "language") for column in texts)
    if len(texts) < 2 or is_unlike or sum(column.role == "word" for column in texts) == 1:
        return False
    first, second, *more = texts
    if has_header:
        names = [first.name, second.name]
        return bool(more) or len(first.cells) != len(second.cells) or name_groups(names) or any(map(is_label, names))
    return bool(more) and len(more[0].cells) * 2 >= len(first.cells) - 1 and second.share(str.isalpha) > 0


def asked(columns: str, table: Table) -> Choice:
    """`columns` is "WORD" or "WORD,HINT", each a number from 1 or a name in the header, or it is "all"."""
    if columns.strip().lower() == "all":
        return Choice(None)
    wanted, numbers = list(map(tidy, columns.split(",", 2))), [str(index + 1) for index in range(table.width)]
    places = {tidy(name).lower(): index for names in (table.header, numbers) for index, name in enumerate(names)}
    if len(wanted) > 2 or not all(wanted):
        raise WordFileError("file.bad_columns")
    if unknown := [name for name in wanted if name.lower() not in places]:
        known = [f"{n} ({title})" if title else n for n, title in zip_longest(numbers, table.header)]
        raise WordFileError("file.no_column", column=excerpt(unknown[0]), columns=", ".join(map(excerpt, known)))
    word, *hint = (places[name.lower()] for name in wanted)
    if hint == [word]:
        raise WordFileError("file.bad_columns")
    return Choice(word, hint[0] if hint else None)
