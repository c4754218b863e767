"""Finds the row that names a table's columns."""

import re
from collections.abc import Iterable, Iterator

from shared.wordlist.columns import NUMBER, filled_columns
from shared.wordlist.lines import MOST_TITLE_LINES, note_openers
from shared.wordlist.report import Report, excerpt
from shared.wordlist.table import MOST_COLUMNS, Row
from shared.wordlist.vocabulary import CATEGORIES, is_named, is_prose, name_groups, names_word_and_hint, role

_NO_NUMBER = re.compile(r"^(?:n/?a|nan|null|none|inf(?:inity)?|#.+|[-?]+)$|\d$", re.IGNORECASE)


def find_header(sample: list[Row]) -> Row | None:
    """Only titles may stand above it."""
    filled = [[cell.strip() for cell in row[:MOST_COLUMNS] if cell.strip()] for _, row in sample[:MOST_TITLE_LINES]]
    wide = [index for index, cells in enumerate(filled) if len(cells) > 1]
    for index in wide:
        # A lone line of several words in lower case is a list, whatever the words are.
        if names_word_and_hint(filled[index]) and (
            len(filled[index]) == 2 or len(sample) > 1 or filled[index][0][0].isupper()
        ):
            is_exact = all(" " not in cell for cell in filled[index])
            if index == wide[0] or (is_exact and not any(map(_is_entry, filled[:index]))):
                return sample[index]
    return sample[wide[0]] if wide and _heads(filled[wide[0]], [row for _, row in sample[wide[0] + 1 :]]) else None


def below(header: Row, rows: Iterable[Row], report: Report) -> Iterator[Row]:
    line, names = header
    for row in rows:
        if row[0] > line and row[1] != names:
            yield row
            continue
        text = excerpt(", ".join(filter(None, map(str.strip, row[1]))))
        if row[0] > line:
            report.note("note.header_again", row[0])
        else:
            report.note("note.header" if row[0] == line else "note.title", row[0], text=text)


def note_likely_headers(sample: list[Row], report: Report) -> None:
    """What is kept, though it stands out: a first row in capitals, or a lone cell that opens a group of full rows."""
    filled = [(number, [cell.strip() for cell in row if cell.strip()]) for number, row in sample]
    (line, first), *others = filled
    is_capital = len(first) > 1 and all(cell[0].isupper() for cell in first)
    if is_capital and any(column.is_lower for column in filled_columns([row for _, row in others], [])):
        report.note("note.maybe_header", line, text=excerpt(first[0]))
    note_openers({number: len(row) == 1 for number, row in filled}, report)


def _is_entry(row: list[str]) -> bool:
    return len(row) > 1 and row[0].isalpha() and (is_prose(row[1]) or (row[0] + row[1]).islower())


def _heads(cells: list[str], body: list[list[str]]) -> bool:
    """Whether a first row is a header, by its names or by how it differs from the rows below."""
    columns = filled_columns(body, [])
    if not columns or any(NUMBER.fullmatch(cell) for cell in cells):
        return False
    roles = list(map(role, cells))
    is_terse, is_capital = all(" " not in cell for cell in cells), all(cell[0].isupper() for cell in cells)
    has_prose = any(column.is_prose for column in columns) or any(map(is_prose, cells))
    if sum(map(bool, roles)) * 2 >= max(len(cells), 3) and (is_terse or is_capital or len(cells) > 2):
        return True
    if roles[1:] == ["hint"] and " " not in cells[1]:
        return True
    if len(columns) == 1:
        # As in a grid to practise in, whose columns after the first are empty.
        is_named_first = roles[0] == "word" or (len(cells) > 2 and columns[0].is_lower)
        return is_capital and is_named_first and all(len(row) >= len(cells) for row in body)
    if len(cells) == len(columns) and any(column.is_numeric for column in columns):
        return not any(_NO_NUMBER.search(cell) or is_prose(cell) for cell in cells)
    rest = [cell for column in columns for cell in column.cells]
    is_shouted = all(map(str.isupper, cells)) and not any(map(str.isupper, rest))
    stands_out = is_capital and any(column.is_lower for column in columns)
    if has_prose:
        is_known = roles[0] in ("word", "language") or is_named(cells[0], CATEGORIES)
        return is_known and (is_terse or is_shouted or stands_out)
    # Above two full columns, capitals are no sign: the first pair may be "Monday,Montag".
    is_pairs = len(columns) == 2 and len(columns[0].cells) == len(columns[1].cells)
    has_name = name_groups(cells) or any(role(cell) not in (None, "other") for cell in cells if " " not in cell)
    if is_shouted or (stands_out and (has_name or (is_terse and not is_pairs))):
        return True
    if is_capital and all(cell.endswith("s") for cell in cells):
        return sum(cell.endswith("s") for cell in rest) < 0.3 * len(rest)
    known = sum(bool(role(cell)) or is_named(cell, CATEGORIES) for cell in cells)
    is_unlike = sum(is_named(cell, CATEGORIES) for cell in rest) < 0.25 * len(rest)
    return known * 2 > len(cells) and is_unlike and (is_terse or is_capital)
