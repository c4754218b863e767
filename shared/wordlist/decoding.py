"""Turns a file's bytes into text, or says why it is no word file."""

import chardet
from chardet.registry import REGISTRY

from shared import languages
from shared.wordlist.report import ReadingReport, WordFileError, excerpt
from shared.wordlist.table import Request


def decode(request: Request, report: ReadingReport) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    data, named, language = request.data, request.encoding, languages.get(request.language or "")
    if data.startswith((b"%PDF-", b"{\\rtf")):
        raise WordFileError("file.format", format="PDF, RTF")
    unicode = [name for name, each in REGISTRY.items() if not each.languages]
    own = [name for name, each in REGISTRY.items() if language and language.code in each.languages]
    candidates = unicode + own if own else None
    encoding = named or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates)["encoding"]
    if not encoding:
        raise WordFileError("file.binary")
    try:
        text = data.decode(encoding, "strict" if named else "replace")
    except (LookupError, ValueError) as error:
        key = "file.wrong_encoding" if isinstance(error, UnicodeError) else "file.no_encoding"
        raise WordFileError(key, encoding=excerpt(encoding)) from None
    if not named and not encoding.lower().startswith(("ascii", "utf")):
        report.note("note.code_page", encoding=encoding)
    # Joining files leaves byte order marks in the middle.
    return text.replace("\ufeff", ""), excerpt(encoding)
