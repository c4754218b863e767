"""Reads a file into checked, distinct entries."""

from itertools import chain

from msgspec.structs import replace

from shared.wordlist import columns, entries, formats
from shared.wordlist.decoding import decode
from shared.wordlist.report import ReadingReport, WordFileError, excerpt
from shared.wordlist.result import WordList
from shared.wordlist.table import Request, Table

_PREVIEW_ROWS = 8
_PREVIEW_COLUMNS = 12
_SHEETS_NAMED = 12


def is_document(data: bytes) -> bool:
    """A zip archive or an old Office file. A crafted one can end the process that reads it."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read(request: Request) -> WordList:
    if is_document(request.data):
        return _read_document(request)
    if request.sheet:
        raise WordFileError("file.no_sheets")
    report = ReadingReport()
    text, encoding = decode(request, report)
    return replace(_word_list(formats.tables(text, request, report), request, report), encoding=encoding)


def _read_document(request: Request) -> WordList:
    """The sheet that was asked for, or else the first that has words."""
    try:
        from shared.wordlist import documents  # slow to import
    except ImportError as error:
        raise WordFileError("file.no_parser", cause=str(error)) from None
    sheets = documents.sheets(request)
    names = list(filter(None, sheets))
    listed, tried = ", ".join(names[:_SHEETS_NAMED]) + ", …" * (len(names) > _SHEETS_NAMED), list(sheets)
    if wanted := request.sheet and request.sheet.strip():
        tried = [name for name in names if name.lower() == wanted.lower()]
        tried = tried or [name for number, name in enumerate(names, 1) if str(number) == wanted]
        if not tried:
            raise WordFileError("file.no_sheet" if names else "file.no_sheets", sheet=excerpt(wanted), sheets=listed)
    errors = []
    for name in tried:
        report = ReadingReport()
        if len(names) > 1 and not wanted:
            report.note("note.sheet", sheet=name, sheets=listed)
        tables = sheets[name](report)
        try:
            return replace(_word_list(tables, request, report), sheets=names, sheet=name)
        except WordFileError as error:
            errors.append(error)
    raise next((error for error in errors if error.key != "file.no_words"), WordFileError("file.no_words"))


def _word_list(tables: list[Table], request: Request, report: ReadingReport) -> WordList:
    """The longest table is the one that is shown, and the one that must have the columns asked for."""
    tables = sorted((table for table in tables if table.sample), key=lambda table: table.line)
    if not tables:
        raise WordFileError("file.no_words")
    longest = max(tables, key=lambda table: len(table.sample))
    shown = _choose(longest, request.columns, report)
    parts = []
    for table in tables:
        try:
            parts.append((table, shown if table is longest else _choose(table, request.columns, report)))
        except WordFileError:
            report.note("note.other_table", table.line)
        if table.header[:1] != tables[0].header[:1] and not request.columns:
            report.note("note.unlike_table", table.line)
    found = (entries.chosen(table, choice, bool(request.separator), report) for table, choice in parts)
    hints = entries.playable(chain.from_iterable(found), report)
    if not hints and report.skipped:
        first = report.skipped[0].said()
        raise WordFileError("file.all_skipped", first=first.key, **first.params)
    if not hints:
        raise WordFileError("file.no_words")
    width = min(longest.width, _PREVIEW_COLUMNS)
    rows = [longest.header, *longest.sample[: _PREVIEW_ROWS if width > 1 else 0]]
    header, *preview = ([excerpt(cell) for cell in (row + [""] * width)[:width]] for row in rows)
    return WordList(
        hints,
        report.skipped,
        report.notes(),
        header=header if any(header) else [],
        preview=preview,
        word_column=None if shown.word is None else shown.word + 1,
        hint_column=None if shown.hint is None or longest.width < 2 else shown.hint + 1,
        close_call=any(choice.is_close for _, choice in parts),
        stated_language=request.language or "",
    )


def _choose(table: Table, wanted: str | None, report: ReadingReport) -> columns.Choice:
    choice = columns.asked(wanted, table) if wanted else columns.guess(table)
    if choice.is_close and choice.word is None:
        report.note("note.every_cell")
    elif choice.is_close and choice.word is not None:
        hint = {} if choice.hint is None else {"hint": choice.hint + 1}
        report.note("note.guessed_pair" if hint else "note.guessed_word", word=choice.word + 1, **hint)
    return choice
