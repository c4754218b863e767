"""Makes a table of lines of text, or of a sheet's cells."""

import re
from collections.abc import Iterable, Iterator

from shared.wordlist import separators
from shared.wordlist.columns import NUMBER, find_header
from shared.wordlist.outline import Outline, words_in
from shared.wordlist.report import Report, excerpt
from shared.wordlist.separators import COMMA, TAB, Separator
from shared.wordlist.table import MOST_COLUMNS, SAMPLE_ROWS, Line, Request, Row, Table
from shared.wordlist.vocabulary import CATEGORIES, PHONETIC, is_named, is_prose

_COUNTED_WORD = re.compile(r"\S++ [\d.]++\s*")
_TRAILING_COMMENT = re.compile(r"\s(?:#|//) .*")


def from_lines(lines: list[str], request: Request, report: Report) -> Table:
    """Columns if most lines have the same separator, and otherwise a list."""
    outline = Outline(lines, report)
    separator, votes = separators.choose([text for _, text in outline.sample], request.separator)
    if request.separator and not votes:
        report.note("note.no_separator")
        return Table(((number, [text]) for number, text in outline.entries()), kind="list")
    if not votes and len(outline.sample) > 2 and all(_COUNTED_WORD.fullmatch(text) for _, text in outline.sample):
        separator, votes = Separator(" "), len(outline.sample)
    first = list(separators.rows(outline.sample, separator, lines, Report()))
    parted = [row for _, row in first if len(row) > 1]
    # As in "easy come, easy go".
    are_sayings = separator == COMMA and all(" " in row[0] and separators.is_phrase(row, COMMA) for row in parted)
    are_groups = separator.text == ":" and sum(map(_is_group, parted)) * 2 >= len(parted)
    is_only_line = len(outline.sample) == 1
    is_list = votes * 2 <= len(first) or is_only_line or are_sayings or are_groups
    if is_list and not (votes and (request.columns or request.separator or find_header(first))):
        note_odd_lines([(number, [text]) for number, text in outline.sample], report)
        return Table(_each_line(outline.entries(), is_only_line, are_groups, report), kind="list")
    return _from_rows(first, separators.rows(outline.entries(), separator, lines, report), separator, request, report)


def from_cells(cells: list[list[str]], request: Request, report: Report, first_line: int = 1) -> Table:
    """People put titles, comments and numbering into cells as they do into text."""
    outline = Outline([""] * (first_line - 1) + ["\t".join(row).replace("\n", " ") for row in cells], report)

    def rows(lines: Iterable[Line]) -> Iterator[Row]:
        for number, _ in lines:
            first, *others = cells[number - first_line]
            yield number, [outline.unmarked(first), *others]

    return _from_rows(list(rows(outline.sample)), rows(outline.entries()), TAB, request, report)


def _from_rows(first: list[Row], rows: Iterable[Row], separator: Separator, request: Request, report: Report) -> Table:
    """If the cells hold pairs such as "word:meaning", each becomes a row of its own."""
    texts = [text for _, text in _texts(first)][:SAMPLE_ROWS]
    inner, votes = separators.choose(texts, request.separator)
    # Every column may have brackets or slashes, as in "el/la médico (n.)".
    parts_cells = request.separator or (inner.before_hint and (len(texts) <= len(first) or inner.text not in "(/[ "))
    if parts_cells and inner != separator and not separator.before_hint and votes * 3 >= len(texts) * 2 > 0:
        if len(texts) > len(first) and not any(len(separators.split(cell, inner)) > 1 for cell in first[0][1]):
            rows = under_header(first[0], rows, report).rows
        rows = [(number, separators.split(text, inner)) for number, text in _texts(rows)]
        first, separator = rows[:SAMPLE_ROWS], inner
    if separator.is_guess:
        report.note("note.separator", separator=excerpt(separator.text))
    if header := find_header(first, request.columns):
        return under_header(header, rows, report, separator.text)
    note_odd_lines(first, report)
    return Table(rows, separator=separator.text)


def under_header(header: Row, rows: Iterable[Row], report: Report, separator: str = "\t") -> Table:
    def below() -> Iterator[Row]:
        for number, row in rows:
            if number > header[0] and row != header[1]:
                yield number, row
            else:
                text = excerpt(", ".join(filter(None, map(str.strip, row))))
                report.note("note.header" if row == header[1] else "note.title", number, text=text)

    return Table(below(), header[1], separator)


def _texts(rows: Iterable[Row]) -> Iterator[Line]:
    cells = ((number, text) for number, row in rows for cell in row[:MOST_COLUMNS] for text in words_in(cell))
    return (cell for cell in cells if cell[1].strip() and not NUMBER.fullmatch(cell[1]))


def _each_line(lines: Iterable[Line], is_only_line: bool, are_groups: bool, report: Report) -> Iterator[Row]:
    """In a list, a line with a separator has no others like it to be judged by."""
    for number, text in lines:
        if text.isalpha():
            yield number, [text]
            continue
        if _TRAILING_COMMENT.search(text):
            report.note("note.end_comment", number)
        text = _TRAILING_COMMENT.sub("", text)
        if not separators.first(text):
            text = text.replace("，", ",").replace("、", ",")
        separator = separators.first(text) or TAB
        row = [cell for cell in separators.split(text, separator) if cell.strip()]
        is_hint = len(row) > 1 and is_prose(row[1]) and (len(row) == 2 or row[1][0] != " ")
        if len(row) > 1 and not is_only_line and not text.endswith(",") and separators.is_phrase(row, separator):
            report.note("note.whole", number)
            yield number, [text]
        elif separator.text == ":" and len(row) > 1 and (are_groups or _is_group(row)):
            report.note("note.groups", number)
            yield from ((number, [word]) for word in row[1].split(",") if word.strip())
        elif is_hint or (len(row) == 2 and separator.text not in ",;"):
            if separator != TAB:
                report.note("note.word_and_hint", number)
            yield number, [row[0], separator.text.join(row[1:])]
        else:
            if len(row) > 1 and (len(row) == 2 or not is_only_line or {",", ";"} <= set(text)):
                report.note("note.several", number)
            yield from ((number, separators.pair(word)) for cell in row for word in words_in(cell))


def _is_group(row: list[str]) -> bool:
    """As in "Fruit: plum, pear, fig"."""
    is_category = row[0].endswith("s") or is_named(row[0], CATEGORIES)
    return is_category and len(row) == 2 and 2 <= row[1].count(",") >= len(row[1].split()) / 2


def note_odd_lines(rows: list[Row], report: Report) -> None:
    """Says so where entries may be headings, or hints on lines of their own."""
    sample = [(number, "\t".join(row).strip()) for number, row in rows]
    for stands_out in (str.isupper, lambda text: text[:1].isupper(), lambda text: "\t" not in text):
        few = {number for number, text in sample if stands_out(text)}
        # Names stand anywhere, but a heading comes first or after a gap.
        if 0 < len(few) * 2 < len(sample) and not any(number + 1 in few for number, _ in sample):
            report.note("note.maybe_title", *few)
    are_hints = ["\t" not in text and (is_prose(text) or PHONETIC.match(text)) for _, text in sample]
    if any(len(sample) >= 2 * step and all(are_hints[1::step]) and not any(are_hints[::step]) for step in (2, 3, 4)):
        report.note("note.several_lines")
