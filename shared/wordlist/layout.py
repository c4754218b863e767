"""Decides whether a file is a list or a table, and reads its entries that way."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from shared.limits import HINT_CHARS
from shared.wordlist import cells, columns, lists, quick
from shared.wordlist.cells import Row
from shared.wordlist.checks import Entry, check_word, tidy
from shared.wordlist.lines import Line, Source, note_likely_headings, note_title
from shared.wordlist.report import Report, excerpt

# How to read any lines of this file, and the pattern of an ordinary one.
Layout = tuple[Callable[[Iterable[Line]], Iterator[Entry]], str | None]


def entries(text: str, report: Report) -> Iterator[Entry]:
    """Playable and clean, but with duplicates."""
    source = Source(text, report)
    if not source.sample:
        return iter(())
    read, pattern = _layout(source, report)

    def judge(start: int, stop: int) -> Iterator[Entry]:
        return _checked(read(source.between(start, stop)), report)

    first, last = source.sample[0][0], source.sample[-1][0]
    return chain.from_iterable(quick.batches(source.lines, first - 1, last, pattern, judge))


def _layout(source: Source, report: Report) -> Layout:
    sample = source.sample
    separator, votes = cells.commonest_separator(sample)
    rows = list(cells.rows(sample, separator, source.lines, Report()))
    if votes and (header := columns.find_header(rows)) is not None:
        for number, row in rows[:header]:
            note_title((number, separator.join(row)), report)
        return _table_layout(source, separator, rows[header], rows[header + 1 :], report)
    if len(sample) == 1:
        return lambda listed: chain.from_iterable(lists.only_line(*line, report) for line in listed), None
    if votes * 2 <= len(sample) or lists.are_sayings(rows, separator):
        note_likely_headings(sample, report)
        if counted := lists.are_counted(sample):
            report.note("The number after each word was left out as a count; to keep it, put the entry in quotes.")
        return lambda listed: lists.each_line(listed, counted, report), quick.LIST_LINE
    if separator == ":" and lists.are_groups([row for _, row in rows]):
        report.note(f"Each line was read as a category and its words; {lists.FOR_HINTS}")
        return lambda listed: lists.every_cell((n, text.split(":", 1)[-1].split(",")) for n, text in listed), None
    return _table_layout(source, separator, None, rows, report)


def _table_layout(source: Source, separator: str, header: Row | None, body: list[Row], report: Report) -> Layout:
    header_line, names = header or (0, [])
    if header:
        shown = excerpt(", ".join(filter(None, map(str.strip, names))))
        report.note(f'"{shown}" was taken as a header, not as words.', header_line)
    chosen = columns.choose(names, [row for _, row in body], report)

    def read(listed: Iterable[Line]) -> Iterator[Entry]:
        rows = cells.rows(listed, separator, source.lines, report)
        if header:
            rows = _below(header, rows, report)
        return lists.every_cell(rows) if chosen.word is None else _table(rows, chosen.word, chosen, separator, report)

    return read, quick.table_line(chosen, separator, names)


def _below(header: Row, rows: Iterable[Row], report: Report) -> Iterator[Row]:
    for number, row in rows:
        if number > header[0] and row == header[1]:
            report.note("left out as a repeat of the header.", number)
        elif number > header[0]:
            yield number, row


def _table(rows: Iterable[Row], word: int, chosen: columns.Columns, separator: str, report: Report) -> Iterator[Entry]:
    hint, width = chosen.hint, chosen.width
    for number, row in rows:
        if len(row) == 1 and not row[0].isalpha():
            yield from lists.one_line(number, row[0], report)
            continue
        if len(row) < width:
            row = [""] * word + row if len(row) == 1 else row
            row += [""] * width
        elif len(row) > width and (extra := separator.join(row[width:]).rstrip(separator + " ")):
            if hint == width - 1:
                row[hint] += separator + extra
            else:
                report.skip(number, extra, "it is outside the columns of the other lines")
        if row[word].strip():
            yield number, row[word], "" if hint is None else row[hint]
        else:
            report.skip(number, " ".join(row), "the word's cell is empty")


def _checked(found: Iterable[Entry], report: Report) -> Iterator[Entry]:
    for line, cell, hint in found:
        try:
            word = check_word(cell.removesuffix(":"))
        except ValueError as error:
            report.skip(line, cell, str(error))
            continue
        if hint and len(hint := tidy(hint)) > HINT_CHARS:
            report.note(f"the hint was cut to {HINT_CHARS} characters.", line)
            hint = hint[: HINT_CHARS - 1] + "…"
        yield line, word, hint
