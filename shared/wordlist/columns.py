"""Decides which columns of a table hold the words and the hints."""

import re
from dataclasses import dataclass
from statistics import fmean

from shared.wordlist.cells import Row
from shared.wordlist.report import Report, excerpt


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


WORD_NAMES = _names(
    "word term answer phrase entry vocabulary vocab solution spelling palabra mot wort wörter begriff parola parole "
    "palavra woord слово"
)
_HINT_NAMES = _names(
    "hint clue definition meaning description translation explanation question tip pista definición indice définition "
    "hinweis tipp bedeutung indizio suggerimento definizione dica definição подсказка"
)
_OTHER_NAMES = _names(
    "# id no nr number index rank count frequency freq length letter level difficulty score point category topic theme "
    "type group note comment example sentence week date name speech pos categoría catégorie kategorie categoria"
)
_CATEGORIES = _names(
    "animal fruit vegetable food drink tool colour color country countries city cities place sport job bird plant "
    "flower movie film boy girl noun verb adjective easy medium normal hard capital english spanish french german"
)
_NUMBER = re.compile(r"[\W\d]*\d[\W\d]*(?:[eE][-+]?\d+)?")
_PROSE_START = re.compile(r"(?:an?|the|it|its|it's|he|she|they|you|to|has|is|une?|una|eine?|el|la|le) ", re.IGNORECASE)
_MOST_TITLE_ROWS = 10
_MOST_COLUMNS = 100


@dataclass(frozen=True)
class Columns:
    word: int | None  # None: every cell is a word.
    hint: int | None = None
    width: int = 0  # Cells past this belong to no column.


def is_prose(cell: str) -> bool:
    return len(cell.split()) > 3 or bool(_PROSE_START.match(cell.strip()))


def is_named(cell: str, names: frozenset[str]) -> bool:
    """True for "Hints" and "hint (optional)", and not for a hint that mentions one: "a hint of salt"."""
    words = re.findall(r"[^\W\d_]+|#", cell[:100].lower())
    return len(words) < 4 and not is_prose(cell) and any({word, word.removesuffix("s")} & names for word in words)


def find_header(sample: list[Row]) -> int | None:
    """The index of the row that names the columns. Only titles may stand above it."""
    filled = [[cell.strip() for cell in row[:_MOST_COLUMNS] if cell.strip()] for _, row in sample[:_MOST_TITLE_ROWS]]
    wide = [index for index, cells in enumerate(filled) if len(cells) > 1]
    for index in wide:
        cells = filled[index]
        certain = all(any(is_named(cell, names) for cell in cells) for names in (WORD_NAMES, _HINT_NAMES))
        # A lone line of several words is a list, whatever the words are.
        if (
            certain
            and (len(cells) == 2 or len(sample) > 1)
            and not any(_is_entry(above, cells) for above in filled[:index])
        ):
            return index
    return wide[0] if wide and _heads(filled[wide[0]], [row for _, row in sample[wide[0] + 1 :]]) else None


def _is_entry(row: list[str], header: list[str]) -> bool:
    return len(row) >= len(header) and row[0].isalpha() and not any(map(str.isdigit, row[1]))


def _heads(cells: list[str], body: list[list[str]]) -> bool:
    if not body or any(is_prose(cell) or _NUMBER.fullmatch(cell) for cell in cells):
        return False
    known = sum(is_named(cell, WORD_NAMES | _HINT_NAMES | _OTHER_NAMES) for cell in cells)
    if known > 1 and known * 2 >= len(cells):
        return True
    columns = _columns(body)
    if any(is_named(cell, _HINT_NAMES) and len(cell.split()) == 1 for cell in cells[1:]) and len(cells) == 2:
        return True
    if any(map(_is_numeric, columns.values())) and len(cells) == len(columns):
        return True
    if any(map(_is_hints, columns.values())):
        return is_named(cells[0], WORD_NAMES | _CATEGORIES) and all(len(cell.split()) == 1 for cell in cells)
    below = [cell for column in columns.values() for cell in column]
    categories = sum(is_named(cell, _CATEGORIES | WORD_NAMES | _OTHER_NAMES) for cell in cells)
    if categories * 2 > len(cells) and _share([is_named(cell, _CATEGORIES) for cell in below]) < 0.25:
        return True
    if all(map(str.isupper, cells)):
        return not any(map(str.isupper, below))
    return all(cell[0].isupper() for cell in cells) and any(
        all(cell[0].islower() for cell in column) for column in columns.values()
    )


def choose(header: list[str] | None, body: list[list[str]], report: Report) -> Columns:
    columns = _columns(body)
    texts = {index: column for index, column in columns.items() if not _is_numeric(column)} or {0: [""]}
    names = (header or [])[:_MOST_COLUMNS]
    words = [index for index, name in enumerate(names) if is_named(name, WORD_NAMES) and index in texts]
    hint = next((index for index, name in enumerate(names) if is_named(name, _HINT_NAMES)), None)
    words = [index for index in words if index != hint]
    others = [index for index in texts if index != hint]
    if hint is None and len(words) != 1 and _all_words(texts, header is not None):
        report.note("Every cell was read as a word; for hints, put the header word,hint on the first line.")
        return Columns(None)
    word = words[0] if words else _word_column({index: texts[index] for index in others} or texts)
    if hint is None:
        rest = [
            index
            for index in others
            if index != word and not (index < len(names) and is_named(names[index], _OTHER_NAMES))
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
                f'Column {index + 1} ("{excerpt(columns[index][0])}", …) was left out: it is neither the words nor the hints.'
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
                and _mean_words(column) < 1.5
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
    return _share([len(cell) < 40 and bool(_NUMBER.fullmatch(cell)) for cell in column]) > 0.5


def _is_hints(column: list[str]) -> bool:
    return _mean_words(column) > 2.5 or _share([is_prose(cell) for cell in column]) >= 0.5


def _is_labels(column: list[str]) -> bool:
    return len(column) > 1 and (
        len(set(column)) * 2 <= len(column) > 3 or all(is_named(cell, _CATEGORIES) for cell in column)
    )


def _mean_words(column: list[str]) -> float:
    return fmean(len(cell.split()) for cell in column)


def _share(facts: list[bool]) -> float:
    return sum(facts) / max(len(facts), 1)
