"""Decides which columns of a table hold the words and the hints."""

import re
from dataclasses import dataclass
from statistics import median

from shared.wordlist.cells import Row
from shared.wordlist.lines import MOST_TITLE_LINES
from shared.wordlist.report import Report, excerpt
from shared.wordlist.vocabulary import (
    CATEGORIES,
    HINT_NAMES,
    OTHER_NAMES,
    WORD_NAMES,
    is_named,
    is_prose,
    names_word_and_hint,
)

_NUMBER = re.compile(r"\W*+\d[\W\d]*(?:[eE][-+]?\d+)?")
_NO_NUMBER = re.compile(r"^(?:n/?a|nan|null|none|inf(?:inity)?|#.+|[-?]+)$|\d$", re.IGNORECASE)
_MOST_COLUMNS = 100


@dataclass(frozen=True)
class Columns:
    word: int | None  # None: every cell is a word.
    hint: int | None = None
    width: int = 0  # Cells past this belong to no column.


def find_header(sample: list[Row]) -> int | None:
    """The index of the row that names the columns. Only titles may stand above it."""
    filled = [[cell.strip() for cell in row[:_MOST_COLUMNS] if cell.strip()] for _, row in sample[:MOST_TITLE_LINES]]
    wide = [index for index, cells in enumerate(filled) if len(cells) > 1]
    for index in wide:
        # A lone line of several words is a list, whatever the words are.
        if names_word_and_hint(filled[index]) and (len(filled[index]) == 2 or len(sample) > 1):
            exact = all(" " not in cell for cell in filled[index])
            return index if index == wide[0] or (exact and not any(map(_is_entry, filled[:index]))) else None
    return wide[0] if wide and _heads(filled[wide[0]], [row for _, row in sample[wide[0] + 1 :]]) else None


def _is_entry(row: list[str]) -> bool:
    return len(row) > 1 and row[0].isalpha() and (is_prose(row[1]) or (row[0] + row[1]).islower())


def _heads(cells: list[str], body: list[list[str]]) -> bool:
    """Whether a first row is a header, by its names or by how it differs from the rows below."""
    columns = list(_columns(body).values())
    if not columns or any(is_prose(cell) or _NUMBER.fullmatch(cell) for cell in cells):
        return False
    known = sum(is_named(cell, WORD_NAMES | HINT_NAMES | OTHER_NAMES) for cell in cells)
    if known * 2 >= max(len(cells), 3) or (len(cells) == 2 and cells[1].lower().removesuffix("s") in HINT_NAMES):
        return True
    if len(columns) == 1:
        return False
    if len(cells) == len(columns) and any(map(_is_numeric, columns)):
        return not any(map(_NO_NUMBER.search, cells))
    below = [cell for column in columns for cell in column]
    capitals = all(cell[0].isupper() for cell in cells) and any(
        _share([cell[0].islower() for cell in column]) > 0.7 for column in columns
    )
    stands_out = capitals or (all(map(str.isupper, cells)) and not any(map(str.isupper, below)))
    if any(map(_is_hints, columns)):
        return is_named(cells[0], WORD_NAMES | CATEGORIES) and (stands_out or all(" " not in cell for cell in cells))
    if all(cell[0].isupper() and cell[-1] == "s" for cell in cells) and _share([c[-1] == "s" for c in below]) < 0.3:
        return True
    categories = sum(is_named(cell, CATEGORIES | WORD_NAMES | OTHER_NAMES) for cell in cells)
    return stands_out or (categories * 2 > len(cells) and _share([is_named(c, CATEGORIES) for c in below]) < 0.25)


def choose(header: list[str], body: list[list[str]], report: Report) -> Columns:
    columns = _columns(body)
    texts = {index: column for index, column in columns.items() if not _is_numeric(column)} or {0: [""]}
    names = header[:_MOST_COLUMNS]
    words = [index for index, name in enumerate(names) if is_named(name, WORD_NAMES) and index in texts]
    hint = next((index for index, name in enumerate(names) if is_named(name, HINT_NAMES)), None)
    words = [index for index in words if index != hint]
    others = [index for index in texts if index != hint]
    if hint is None and len(words) != 1 and _all_words(texts, bool(header)):
        report.note("Every cell was read as a word; for hints, put the header word,hint on the first line.")
        return Columns(None)
    word = words[0] if words else _word_column({index: texts[index] for index in others} or texts)
    if hint is None:
        rest = [
            index
            for index in others
            if index != word and not (index < len(names) and is_named(names[index], OTHER_NAMES))
        ]
        hint = next((index for index in rest if _is_hints(texts[index])), rest[0] if rest else None)
        if hint is not None and (hint < word or not _is_hints(texts[hint])):
            report.note(
                f"Column {word + 1} was read as the words and column {hint + 1} as their hints; if that is wrong, "
                "name the columns word and hint in a header, or put one word on each line."
            )
    width = max(len(names) or _width(body, columns), word + 1, (hint or 0) + 1)
    for index in sorted(columns.keys() - {word, hint}):
        if index < width:
            report.note(
                f'Column {index + 1} ("{excerpt(columns[index][0])}", …) was left out as neither words nor hints.'
            )
    return Columns(word, hint, width)


def _all_words(texts: dict[int, list[str]], headed: bool) -> bool:
    first, *others = texts.values()
    if len(texts) < (2 if headed else 3) or any(map(_is_hints, texts.values())) or any(map(_is_labels, texts.values())):
        return False
    # Single words beside a full column of phrases are words with short hints.
    phrases = len(others[0]) == len(first) and all(" " in cell for cell in others[0])
    return headed or not phrases or any(" " in cell for cell in first)


def _word_column(texts: dict[int, list[str]]) -> int:
    """The first, unless it holds categories or sentences and another is plainly better."""
    first = next(iter(texts))
    if _is_labels(texts[first]) or _is_hints(texts[first]):
        for index, column in texts.items():
            if (
                not (_is_labels(column) or _is_hints(column))
                and len(column) >= len(texts[first])
                and _usual_words(column) < 1.5
            ):
                return index
    return first


def _width(body: list[list[str]], columns: dict[int, list[str]]) -> int:
    """A cell that starts with a space, or that most rows lack, is the rest of a hint that has a comma."""
    real = [
        index
        for index, column in columns.items()
        if _is_numeric(column)
        or _is_labels(column)
        or (len(column) == len(body) and not any(row[index].startswith(" ") for row in body))
    ]
    return max(real, default=0) + 1


def _columns(body: list[list[str]]) -> dict[int, list[str]]:
    """The filled cells of each column that has any."""
    columns: dict[int, list[str]] = {}
    for row in body:
        for index, cell in enumerate(row[:_MOST_COLUMNS]):
            if cell.strip():
                columns.setdefault(index, []).append(cell.strip())
    return dict(sorted(columns.items()))


def _is_numeric(column: list[str]) -> bool:
    return _share([bool(_NUMBER.fullmatch(cell)) for cell in column]) > 0.5


def _is_hints(column: list[str]) -> bool:
    return _usual_words(column) > 2.5 or _share([is_prose(cell) for cell in column]) >= 0.5


def _is_labels(column: list[str]) -> bool:
    return len(column) > 1 and (
        len(set(column)) * 2 <= len(column) > 3 or all(is_named(cell, CATEGORIES) for cell in column)
    )


def _usual_words(column: list[str]) -> float:
    return median(len(cell.split()) for cell in column)


def _share(facts: list[bool]) -> float:
    return sum(facts) / len(facts)
