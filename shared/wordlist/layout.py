"""Makes a table of lines of text, or of a sheet's cells."""

from collections.abc import Iterable, Iterator

from shared.wordlist.columns import find_header
from shared.wordlist.outline import entry_lines, words_in
from shared.wordlist.report import ReadingReport, excerpt
from shared.wordlist.separators import TAB, Separator, choose, split
from shared.wordlist.table import MOST_COLUMNS, Line, Request, Row, Table, sampled
from shared.wordlist.vocabulary import PHONETIC, is_prose


def from_lines(lines: list[str], request: Request, report: ReadingReport) -> Table:
    """Columns if most lines have the same separator. Otherwise each line is one cell."""
    sample, entries = sampled(entry_lines(lines, report))
    separator, votes = choose([text for _, text in sample], request.separator)
    if request.separator and not votes:
        report.note("note.no_separator")
    first = [(number, split(text, separator)) for number, text in sample]
    is_list = votes * 2 <= len(first) or len(first) == 1
    if is_list and not (votes and (request.columns or request.separator or find_header(first))):
        note_odd_lines([(number, [text]) for number, text in sample], report)
        return Table((number, [text]) for number, text in entries)
    return _from_rows(((number, split(text, separator)) for number, text in entries), separator, request, report)


def from_cells(cells: list[list[str]], request: Request, report: ReadingReport, first_line: int = 1) -> Table:
    """People put titles, comments and numbering into cells as they do into text."""
    lines = [""] * (first_line - 1) + list(map("\t".join, cells))
    rows = (
        (number, [row[0][len(lines[number - 1]) - len(unmarked) :], *row[1:]])
        for number, unmarked in entry_lines(lines, report)
        if (row := cells[number - first_line])
    )
    return _from_rows(rows, TAB, request, report)


def _from_rows(rows: Iterable[Row], separator: Separator, request: Request, report: ReadingReport) -> Table:
    """If the cells hold pairs such as "word:meaning", each becomes a row of its own."""
    first, rows = sampled(rows)
    texts, _ = sampled(text for _, text in _texts(first))
    inner, votes = choose(texts, request.separator)
    # Every column may have brackets or slashes, as in "el/la médico (n.)".
    parts_cells = request.separator or (inner.before_hint and inner.text not in "(/[ ")
    if parts_cells and inner != separator and not separator.before_hint and votes * 3 >= len(texts) * 2 > 0:
        if len(texts) > len(first) and not any(split(cell, inner)[1:] for cell in first[0][1]):
            rows = under_header(first[0], rows, report).rows
        first, rows = sampled((number, split(text, inner)) for number, text in _texts(rows))
        separator = inner
    if separator.is_guess:
        report.note("note.separator", separator=excerpt(separator.text))
    if header := find_header(first, request.columns):
        return under_header(header, rows, report, separator.text)
    note_odd_lines(first, report)
    return Table(rows, separator=separator.text)


def _texts(rows: Iterable[Row]) -> Iterator[Line]:
    cells = ((number, text) for number, row in rows for cell in row[:MOST_COLUMNS] for text in words_in(cell))
    return ((number, text) for number, text in cells if any(map(str.isalpha, text)))


def under_header(header: Row, rows: Iterable[Row], report: ReadingReport, separator: str = "\t") -> Table:
    def below() -> Iterator[Row]:
        for number, row in rows:
            if number > header[0] and row != header[1]:
                yield number, row
            else:
                text = excerpt(", ".join(filter(None, map(str.strip, row))))
                report.note("note.header" if row == header[1] else "note.title", number, text=text)

    return Table(below(), header[1], separator)


def note_odd_lines(rows: list[Row], report: ReadingReport) -> None:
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
