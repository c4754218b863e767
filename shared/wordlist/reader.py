"""Reads a file into checked, distinct entries."""

import os
import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from shared.limits import WORD_FILE_BYTES
from shared.protocol import Words
from shared.text import clean
from shared.wordlist import columns, text
from shared.wordlist.decoding import decode
from shared.wordlist.entries import Entries
from shared.wordlist.report import Report, WordFileError, excerpt
from shared.wordlist.result import WordList
from shared.wordlist.table import Sheets, Table

# A zip archive, an old Office file, or KHangMan's XML.
_DOCUMENT = re.compile(
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|(?:\xef\xbb\xbf)?\s*+(?=<).{0,1000}?(?:<|DOCTYPE )kvtml", re.DOTALL
)
# Any text of this size is read sooner than a process starts.
_SHORT_TEXT_BYTES = 8192
_PREVIEW_ROWS = 8
_PREVIEW_COLUMNS = 12
_SHEETS_NAMED = 12
_MOST_ON_A_COVER = 5


class Request(Struct, frozen=True):
    data: bytes
    columns: str | None = None
    sheet: str | None = None
    language: str | None = None


def read_file(
    path: str | Path, columns: str | None = None, sheet: str | None = None, language: str | None = None
) -> WordList:
    name = clean(str(path))
    try:
        with Path(path).open("rb") as file:
            data = file.read(WORD_FILE_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise WordFileError("file.missing", name=name) from None
    except OSError as error:
        # Windows calls opening a folder a denied permission, so the error's type does not tell.
        if os.path.isdir(path or "."):  # noqa: PTH112 (Path.is_dir can raise)
            raise WordFileError("file.folder", name=name or ".") from None
        raise WordFileError("file.unreadable", name=name, cause=str(error.strerror)) from None
    return read_bytes(data, name, columns, sheet, language)


def read_bytes(
    data: bytes, name: str = "", columns: str | None = None, sheet: str | None = None, language: str | None = None
) -> WordList:
    # A flag's text can hold bytes that are no characters.
    request = Request(data, *(choice and clean(choice) for choice in (columns, sheet, language)))
    try:
        if len(data) > WORD_FILE_BYTES:
            raise WordFileError("file.too_large", megabytes=WORD_FILE_BYTES >> 20)
        if not _DOCUMENT.match(data):
            return read_here(request)
        from shared.wordlist.apart import read_apart

        return read_apart(request, WordList)
    except WordFileError as error:
        if not name:
            raise
        raise WordFileError("file.named", name=name, why=error.key, **error.params) from None


def read_for_server(request: Request) -> Words:
    """For a thread to call. It leaves the interpreter to the rooms, since only a short text is read in this process."""
    from shared.wordlist.apart import read_apart

    if len(request.data) > _SHORT_TEXT_BYTES or _DOCUMENT.match(request.data):
        return read_apart(request, Words)
    return read_here(request).answer()


def _sheets(request: Request) -> Sheets:
    data, wants_columns = request.data, bool(request.columns)
    if not _DOCUMENT.match(data):
        return {"": lambda report: text.tables(decode(data, request.language, report), report, wants_columns)}
    try:
        from shared.wordlist import documents  # slow to import
    except ImportError as error:
        raise WordFileError("file.no_parser", cause=str(error)) from None
    return documents.sheets(data, wants_columns)


def read_here(request: Request) -> WordList:
    """The sheet that was asked for, or else the first that has words. A crafted document can end this process."""
    sheets = _sheets(request)
    names = list(filter(None, sheets))
    listed, tried = ", ".join(names[:_SHEETS_NAMED]) + ", …" * (len(names) > _SHEETS_NAMED), list(sheets)
    if wanted := request.sheet:
        tried = [name for name in names if name.lower() == wanted.lower()]
        tried = tried or [name for number, name in enumerate(names, 1) if str(number) == wanted]
        if not tried:
            raise WordFileError("file.no_sheet" if names else "file.no_sheets", sheet=excerpt(wanted), sheets=listed)
    errors, doubtful = [], []
    for name in tried:
        report = Report()
        if len(names) > 1 and not wanted:
            report.note("note.sheet", sheet=name, sheets=listed)
        tables = sheets[name](report)
        try:
            found = replace(_word_list(tables, request, report), sheets=names, sheet=name)
        except WordFileError as error:
            errors.append(error)
            continue
        if not _is_cover(found):
            return found
        doubtful.append(found)
    if doubtful:
        return doubtful[0]
    raise next((error for error in errors if error.key != "file.no_words"), WordFileError("file.no_words"))


def _is_cover(found: WordList) -> bool:
    """A cover or a page of instructions has a few phrases that can be played, and little else."""
    if found.header or len(found.entries) > _MOST_ON_A_COVER:
        return False
    phrases = sum(" " in word for word in found.entries) + sum(skip.cause == "too_long" for skip in found.skipped)
    return phrases * 2 >= len(found.entries)


def _word_list(tables: list[Table], request: Request, report: Report) -> WordList:
    """The longest table is the one that is shown, and the one that must have the columns asked for."""
    tables = sorted((table for table in tables if table.sample), key=lambda table: table.line)
    if not tables:
        raise WordFileError("file.no_words")
    longest = max(tables, key=lambda table: len(table.sample))
    shown = _choose(longest, request.columns, report)
    entries, is_close = Entries(report), False
    for table in tables:
        try:
            choice = shown if table is longest else _choose(table, request.columns, report)
        except WordFileError:
            report.note("note.other_table", table.line)
            continue
        entries.add(table, choice)
        is_close |= choice.is_close
    if not entries.hints and report.skipped:
        first = report.skipped[0].said()
        raise WordFileError("file.all_skipped", first=first.key, **first.params)
    if not entries.hints:
        raise WordFileError("file.no_words")
    width = min(longest.width, _PREVIEW_COLUMNS)
    rows = [longest.header, *longest.sample[: _PREVIEW_ROWS if width > 1 else 0]]
    header, *preview = ([excerpt(cell) for cell in (row + [""] * width)[:width]] for row in rows)
    return WordList(
        entries.hints,
        report.skipped,
        report.notes(),
        header=header if any(header) else [],
        preview=preview,
        word_column=None if shown.word is None else shown.word + 1,
        hint_column=None if shown.hint is None or longest.width < 2 else shown.hint + 1,
        close_call=is_close,
        stated_language=request.language or "",
    )


def _choose(table: Table, wanted: str | None, report: Report) -> columns.Choice:
    choice = columns.asked(wanted, table) if wanted else columns.guess(table)
    if choice.is_close:
        if choice.word is None:
            report.note("note.every_cell")
        elif choice.hint is None:
            report.note("note.guessed_word", word=choice.word + 1)
        else:
            report.note("note.guessed_pair", word=choice.word + 1, hint=choice.hint + 1)
    return choice
