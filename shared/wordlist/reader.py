"""Reads a file into checked, distinct entries."""

import os
from dataclasses import dataclass
from pathlib import Path

from shared.limits import WORD_FILE_BYTES
from shared.protocol import Skipped
from shared.text import clean
from shared.wordlist import layout
from shared.wordlist.decoding import SAVE_AS_TEXT, WordFileError, decode
from shared.wordlist.report import Report, TooManySkipped


@dataclass(frozen=True)
class WordList:
    entries: dict[str, str]  # Each word with its hint or "", in the file's order and spelling.
    skipped: list[Skipped]
    notes: list[str]

    def lines(self) -> list[str]:
        return [f"{word}\t{hint}" if hint else word for word, hint in self.entries.items()]

    def warnings(self) -> list[str]:
        """All that was left out or decided, for a person to read."""
        return [f'Line {entry.line}: skipped "{entry.text}": {entry.reason}.' for entry in self.skipped] + self.notes


def read_file(path: str | Path) -> WordList:
    name = clean(str(path))
    try:
        with Path(path).open("rb") as file:
            data = file.read(WORD_FILE_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise WordFileError(f"{name} does not exist; check the name and the folder.") from None
    except OSError as error:
        # Windows calls opening a folder a denied permission, so the error's type does not tell.
        if os.path.isdir(path or "."):  # noqa: PTH112 (Path.is_dir can raise)
            raise WordFileError(f"{name or '.'} is a folder; name the word file inside it.") from None
        raise WordFileError(f"{name} cannot be read ({error.strerror}); check its path and permissions.") from None
    return read_bytes(data, name)


def read_bytes(data: bytes, name: str = "The list") -> WordList:
    report = Report()
    text = decode(data, name, report)
    if not text or text.isspace():
        raise WordFileError(f"{name} is empty; put one word on each line.")
    entries: dict[str, str] = {}
    lowered: set[str] = set()  # Of the entries that have capitals.
    try:
        for line, word, hint in layout.entries(text, report):
            # Not casefold, to which Maße and Masse are one word.
            key = word if word.islower() else word.lower()
            if key in entries or key in lowered:
                report.skip(line, word, "it is a duplicate")
                continue
            entries[word] = hint
            if key is not word:
                lowered.add(key)
    except TooManySkipped as error:
        raise WordFileError(f"{name} has {error}; {SAVE_AS_TEXT}.") from None
    if not entries:
        why = f" (line {report.skipped[0].line}: {report.skipped[0].reason})" if report.skipped else ""
        raise WordFileError(f"{name} has no usable word{why}; put one word on each line.")
    return WordList(entries, report.skipped, report.notes())
