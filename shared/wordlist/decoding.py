"""Turns a file's bytes into text, or says why it is no word file."""

import chardet
from chardet.registry import REGISTRY

from shared import languages
from shared.wordlist.report import Report, WordFileError, excerpt
from shared.wordlist.table import Request

_OTHER_FORMATS = {b"%PDF-": "PDF", b"{\\rtf": "RTF"}
# What Excel and text editors save. A few words in one of these pass too easily for a rarer relative.
_USUAL = ("ascii", "utf", "cp125", "cp85", "cp866", "cp874", "cp9", "iso8859-2", "koi8", "mac-roman", "gb", "big5")


def decode(request: Request, report: Report) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    data, named = request.data, request.encoding
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise WordFileError("file.format", format=kind)
    candidates = _candidates(request.language)
    encoding = named or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates)["encoding"]
    if not encoding:
        raise WordFileError("file.binary")
    try:
        text = data.decode(encoding, "strict" if named else "replace")
    except UnicodeError:
        raise WordFileError("file.wrong_encoding", encoding=excerpt(encoding)) from None
    except (LookupError, ValueError):
        raise WordFileError("file.no_encoding", encoding=excerpt(encoding)) from None
    if not named and not encoding.lower().startswith(("ascii", "utf")):
        report.note("note.code_page", encoding=encoding)
    # Joining files leaves byte order marks in the middle.
    return text.replace("\ufeff", ""), excerpt(encoding)


def _candidates(language: str | None) -> list[str] | None:
    """Unicode and the language's usual code pages, or None for every encoding."""
    known = languages.get(language or "")
    own = [name for name, each in REGISTRY.items() if known and known.code in each.languages]
    unicode = [name for name, each in REGISTRY.items() if not each.languages]
    return [name for name in unicode + own if name.startswith(_USUAL)] if own else None
