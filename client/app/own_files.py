"""The player's files: word lists to read, and a lesson's report to save."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from shared.files import data_folder
from shared.flags import READING_FLAGS
from shared.protocol import GetReport, Report
from shared.sentences import Catalogue, Problem
from shared.text import clean

if TYPE_CHECKING:
    from shared.wordlist import WordList

MOST_WARNINGS = 5


def read_words(t: Catalogue, file: str, **choices: str | None) -> tuple[WordList, list[str]]:
    """The list, and the first things to tell its owner. The words are only counted, since players may look on."""
    from shared.wordlist import read_file  # slow to import, and seldom needed

    words = read_file(file, **choices)
    again = " ".join([quoted(file), *(f"--{name}={quoted(value)}" for name, value in choices.items() if value)])
    notes = words.warnings(t)
    if len(notes) > MOST_WARNINGS:
        notes[MOST_WARNINGS:] = [t("words.more", count=len(notes) - MOST_WARNINGS, file=again)]
    hints = sum(map(bool, words.entries.values()))
    summary = t("words.read", count=len(words.entries), hints=hints, skipped=len(words.skipped), file=again)
    return words, [summary, *notes]


def read_typed(t: Catalogue, typed: str) -> tuple[WordList, list[str]]:
    """For a file's name and then flags such as `--columns 2,1`, typed where no shell splits it."""
    file, *rest = re.split(rf"\s+--({'|'.join(READING_FLAGS)}|language)(?:[=\s]+|$)", typed)
    flags = {flag: _unquoted(value) or None for flag, value in zip(rest[::2], rest[1::2], strict=True)}
    return read_words(t, _typed_path(file), **flags)


def lines_to_send(t: Catalogue, words: WordList) -> tuple[list[str], list[str]]:
    """What fits in a command, and a note if that is only a sample."""
    lines, sampled = words.to_send()
    return lines, [t.word(sampled)] if sampled else []


def check_report_path(path: Path) -> None:
    """Called before the lesson, so that a wrong path is not found only when there is a report to lose."""
    if not os.access(path if os.path.isdir(path) else path.parent, os.W_OK | os.X_OK):  # noqa: PTH112 (Path's can raise)
        raise Problem("lesson.no_folder", file=clean(str(path)))


class _SavedReport(NamedTuple):
    path: Path
    csv: str
    data: bytes


class OwnFiles:
    """What `/words` and `/report` may do. An ssh guest's game is given none."""

    def __init__(self, t: Catalogue, report: Path | None = None) -> None:
        self._t = t
        self._report = report
        self._saved: dict[Path, _SavedReport] = {}  # by the path that was asked for

    def read_words(self, argument: str) -> tuple[list[str], list[str], str]:
        words, notes = read_typed(self._t, argument)
        lines, sampled = lines_to_send(self._t, words)
        return lines, notes + sampled, words.stated_language

    def report_question(self, file: str | None) -> GetReport:
        return GetReport("xlsx", self._t.locale, str(date.today())) if self._wants_workbook(file) else GetReport()

    def _wants_workbook(self, file: str | None) -> bool:
        return (_typed_path(file) if file else str(self._report or "")).lower().endswith(".xlsx")

    def save_report(self, report: Report, file: str | None) -> str:
        name = f"hangman-report-{date.today()}.{'xlsx' if report.xlsx else 'csv'}"
        wanted = Path(_typed_path(file)) if file else self._report or Path(name)
        if self._wants_workbook(file) and not report.xlsx:  # an older server makes none
            wanted = wanted.with_suffix(".csv")
        try:
            return self._save(report, wanted / name if os.path.isdir(wanted) else wanted)  # noqa: PTH112
        except (OSError, ValueError) as error:
            # Nobody may be there to try another place, and the report goes when the room does.
            if not file:
                with suppress(OSError):
                    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
                    return self._save(report, data_folder() / name)
            cause = getattr(error, "strerror", None) or str(error)
            raise Problem("lesson.not_saved", file=clean(str(wanted)), cause=cause) from None

    def _save(self, report: Report, wanted: Path) -> str:
        data, earlier = report.xlsx or report.csv.encode("utf-8-sig"), self._saved.get(wanted)
        if earlier and report.csv.startswith(earlier.csv) and _update(earlier, data):
            path = earlier.path
        else:
            for path in _numbered(wanted.absolute()):
                with suppress(FileExistsError), path.open("xb") as new:
                    new.write(data)
                    break
        self._saved[wanted] = _SavedReport(path, report.csv, data)
        return str(path)


def _update(earlier: _SavedReport, data: bytes) -> bool:
    """Puts the later words into this run's own file, unless it has been edited, moved or locked since."""
    with suppress(OSError), earlier.path.open("r+b") as file:
        if file.read(len(earlier.data) + 1) == earlier.data:
            file.seek(0)
            file.write(data)
            file.truncate()
            return True
    return False


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def quoted(text: str) -> str:
    """In the quotes that every system's shell takes."""
    return text if re.fullmatch(r"[\w./\\:,-]+", text) else '"' + " ".join(map(clean, text.split(" "))) + '"'


def _unquoted(text: str) -> str:
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", text.strip())


def _typed_path(text: str) -> str:
    """A file dragged into a terminal arrives in quotes, or with a backslash before each space."""
    path = _unquoted(text)
    if os.name != "nt" and not os.path.exists(path):  # noqa: PTH110 (Path's own can raise)
        path = re.sub(r"\\(.)", r"\1", path)
    return os.path.expanduser(path)  # noqa: PTH111
