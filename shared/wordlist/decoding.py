"""Turns a file's bytes into text, or says why it is no word file."""

import codecs
import re

from shared.wordlist import code_pages
from shared.wordlist.report import Report, WordFileError

_SIGNATURES = {b"%PDF-": "PDF", b"{\\rtf": "RTF"}
# UTF-32 first: its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_SAMPLE = 65536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
_STRUCTURED = re.compile(r'\s*(?:<(?:[?!]|html|table|head|body)|(?:\[\s*)?\{\s*"[^"\n]*"\s*:)', re.IGNORECASE)
_UNDECODED = re.compile("[\udc80-\udcff]")
_OLD_LINES_JUDGED = 200


def decode(data: bytes, language: str | None, report: Report) -> str:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise WordFileError("file.format", format=kind)
    wide = _wide_encoding(data)
    text = data.decode(wide, "replace") if wide else data.decode("utf-8", "surrogateescape")
    # Joining files leaves byte order marks in the middle, and old programs pad the end.
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    text = _COLOUR_CODE.sub("", text)
    sample = text[:_SAMPLE]
    if "\0" in text or len(_CONTROL.findall(sample)) > 2 + len(sample) // 50 or (b"\0" in data[:1] and not text):
        raise WordFileError("file.binary")
    if _STRUCTURED.match(sample):
        raise WordFileError("file.format", format="HTML, XML, JSON")
    if not text or text.isspace():
        raise WordFileError("file.empty")
    if not text.isascii() and _UNDECODED.search(text):
        return _decode_old(text.encode("utf-8", "surrogateescape").splitlines(), language, report)
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by high bytes that are nearly all those of the alphabets before U+0700.
    for start, encoding in enumerate(("utf-16-be", "utf-16-le")):
        high = data[start:_SAMPLE:2]
        if len(high) > 2 and 0 in high and sum(byte < 7 for byte in high) > 0.8 * len(high):
            return encoding
    return None


def _decode_old(lines: list[bytes], language: str | None, report: Report) -> str:
    """Line by line, since a list may be pasted together from a UTF-8 file and an older one."""
    old = {index: line for index, line in enumerate(lines) if line.decode("utf-8", "ignore").encode() != line}
    page = code_pages.choose(b"\n".join(list(old.values())[:_OLD_LINES_JUDGED]), language)
    report.note("note.code_page", encoding=page)
    # A short word in one of these is often valid UTF-8 by chance.
    other = page if page in code_pages.ASIAN else "utf-8"
    return "\n".join(line.decode(page if index in old else other, "replace") for index, line in enumerate(lines))
