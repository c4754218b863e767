"""Collects what the reader left out or had to decide, so that nothing happens in silence."""

from collections import defaultdict

from msgspec import Struct

from shared.limits import WORD_CHARS
from shared.playable import tidy
from shared.sentences import Problem, Sentence, sentence

# Bounds the time and memory that a file of junk can take.
MOST_SKIPPED = 1_000_000
_EXCERPT_CHARS = 60
_LINES_NAMED = 5


class WordFileError(Problem):
    """Says why a file cannot be used, and what to do."""


class SkippedLine(Struct, frozen=True, gc=False):
    line: int
    text: str
    cause: str

    def said(self) -> Sentence:
        return sentence(f"skip.{self.cause}", line=str(self.line), text=self.text, most=WORD_CHARS)


class ReadingReport:
    def __init__(self) -> None:
        self.skipped: list[SkippedLine] = []
        self._lines_of_note: defaultdict[tuple[str, tuple[tuple[str, str | int], ...]], set[int]] = defaultdict(set)

    def skip(self, line: int, text: str, cause: str) -> None:
        if len(self.skipped) == MOST_SKIPPED:
            raise WordFileError("file.junk", most=MOST_SKIPPED)
        self.skipped.append(SkippedLine(line, excerpt(text), cause))

    def note(self, key: str, /, *lines: int, **params: str | int) -> None:
        """What is noted again is said once, for all its lines."""
        self._lines_of_note[key, tuple(params.items())].update(lines)

    def notes(self) -> list[Sentence]:
        return [
            sentence("note.at_lines", count=len(lines), lines=_first_of(lines), why=key, **dict(params))
            if lines
            else sentence(key, **dict(params))
            for (key, params), lines in self._lines_of_note.items()
        ]


def excerpt(text: str) -> str:
    text = tidy(text)
    return text if len(text) <= _EXCERPT_CHARS else text[: _EXCERPT_CHARS - 1] + "…"


def _first_of(lines: set[int]) -> str:
    return ", ".join(map(str, sorted(lines)[:_LINES_NAMED])) + ", …" * (len(lines) > _LINES_NAMED)
