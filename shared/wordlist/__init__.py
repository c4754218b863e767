"""Reads a word file as people really save it. docs/word-lists.md describes the forms.

`formats` and `documents` find a file's lines or cells, `layout` makes tables of them, `columns` chooses the words and
hints, and `entries` checks them. `reader` runs those steps, and `child` runs `reader` in a process of its own.
"""

import os
from pathlib import Path

from shared.limits import WORD_FILE_BYTES
from shared.text import clean
from shared.wordlist.child import Child
from shared.wordlist.reader import is_document, read
from shared.wordlist.report import WordFileError
from shared.wordlist.result import WordList
from shared.wordlist.table import Request

__all__ = ["WordFileError", "WordList", "read_bytes", "read_file"]


def read_file(path: str | Path, *choices: str | None, **named: str | None) -> WordList:
    """The choices are those of `Request`: columns, sheet, language, encoding and separator."""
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
    return read_bytes(data, name, *choices, **named)


def read_bytes(data: bytes, name: str = "", *choices: str | None, **named: str | None) -> WordList:
    request = Request(data, *choices, **named)
    try:
        if len(data) > WORD_FILE_BYTES:
            raise WordFileError("file.too_large", megabytes=WORD_FILE_BYTES >> 20)
        return Child().read(request, WordList) if is_document(data) else read(request)
    except WordFileError as error:
        if not name:
            raise
        raise WordFileError("file.named", name=name, why=error.key, **error.params) from None
