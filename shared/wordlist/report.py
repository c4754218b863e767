"""Collects what the reader left out or had to decide, so that nothing happens in silence."""

from collections import defaultdict

from shared.protocol import Skipped
from shared.wordlist.checks import tidy

MOST_SKIPPED = 1_000_000
_EXCERPT_CHARS = 60
_LINES_NAMED = 5


def excerpt(text: str) -> str:
    text = text if text.isascii() and text.isalpha() else tidy(text)
    return text if len(text) <= _EXCERPT_CHARS else text[: _EXCERPT_CHARS - 1] + "…"


class TooManySkipped(Exception):
    """Bounds the time and memory that a file of junk can take."""


class Report:
    def __init__(self) -> None:
        self.skipped: list[Skipped] = []
        self._lines_of_note: defaultdict[str, list[int]] = defaultdict(list)

    def skip(self, line: int, text: str, reason: str) -> None:
        if len(self.skipped) == MOST_SKIPPED:
            raise TooManySkipped(f"over {MOST_SKIPPED:,} repeated or unusable entries")
        self.skipped.append(Skipped(line, excerpt(text), reason))

    def note(self, sentence: str, *lines: int) -> None:
        """A sentence that is noted again is said once, for all its lines."""
        self._lines_of_note[sentence] += lines

    def notes(self) -> list[str]:
        return [
            f"{_name_lines(sorted(set(lines)))}: {sentence}" if lines else sentence
            for sentence, lines in self._lines_of_note.items()
        ]


def _name_lines(lines: list[int]) -> str:
    more = f" and {len(lines) - _LINES_NAMED:,} more" if len(lines) > _LINES_NAMED else ""
    return f"{'Lines' if len(lines) > 1 else 'Line'} {', '.join(map(str, lines[:_LINES_NAMED]))}{more}"
