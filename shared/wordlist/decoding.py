"""Turns a file's bytes into text, or says why it is no word file."""

import codecs
import re

from shared.limits import WORD_FILE_BYTES
from shared.wordlist.report import Report

SAVE_AS_TEXT = "save the words as plain text or CSV in UTF-8, one word a line"

_SIGNATURES = {
    b"PK\x03\x04": "a spreadsheet, document or archive (such as .xlsx, .ods or .docx)",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file (.xls or .doc)",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text (RTF) document",
}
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
# Small accented letters in Mac Roman; in Windows-1252 they are capitals, signs or nothing, unlikely inside a word.
_MAC_ACCENT = re.compile(rb"[a-z][\x87-\x8b\x8d-\x90\x9d\x9f]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_UNDECODED_RUN = re.compile("[\udc80-\udcff]{4}")


class WordFileError(ValueError):
    """One sentence that names the file and says what to do."""


def decode(data: bytes, name: str, report: Report) -> str:
    if len(data) > WORD_FILE_BYTES:
        raise WordFileError(f"{name} is larger than {WORD_FILE_BYTES >> 20} MB; use a shorter list.")
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise WordFileError(f"{name} is {kind}, not text; {SAVE_AS_TEXT}.")
    wide = _wide_encoding(data)
    text = data.decode(wide, "replace") if wide else data.decode("utf-8", "surrogateescape")
    # Joining files leaves byte order marks in the middle, and old programs pad the end.
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    text = _COLOUR_CODE.sub("", text)
    sample = text[:_SAMPLE]
    if "\0" in text or len(_CONTROL.findall(sample)) > 2 + len(sample) // 50 or (b"\0" in data[:1] and not text):
        raise WordFileError(f"{name} is a binary file, not text; {SAVE_AS_TEXT}.")
    if _STRUCTURED.match(sample):
        raise WordFileError(f"{name} is HTML, XML or JSON, not a plain list; {SAVE_AS_TEXT}.")
    if not text.isascii() and _UNDECODED.search(text):
        return _decode_legacy(text, name, report)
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


def _decode_legacy(text: str, name: str, report: Report) -> str:
    """Line by line, since a list may be pasted together from a UTF-8 file and an older one."""
    # Western languages never have four accented letters in a row; Cyrillic, Greek and Asian code pages do.
    if _UNDECODED_RUN.search(text):
        raise WordFileError(f"{name} is in an encoding that cannot be told for sure; {SAVE_AS_TEXT}.")
    lines = text.encode("utf-8", "surrogateescape").splitlines()
    old = {index: line for index, line in enumerate(lines) if line.decode("utf-8", "ignore").encode() != line}
    mac = _MAC_ACCENT.search(b"\n".join(old.values()))
    encoding, label = ("mac-roman", "Mac Roman") if mac else ("cp1252", "Windows-1252")
    report.note(f"The file is not UTF-8 and was read as {label}; if accents look wrong, save it as UTF-8.")
    return "\n".join(line.decode(encoding if index in old else "utf-8", "replace") for index, line in enumerate(lines))
