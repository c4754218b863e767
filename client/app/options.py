"""What the player asked for, on the command line or in the menu."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shared.wordlist import WordList


class Failure(Exception):
    """It cannot be done. The text is one sentence that says why."""


@dataclass
class Wishes:
    name: str | None = None
    settings: dict[str, object] = field(default_factory=dict)
    words: WordList | None = None
    password: str | None = None
    watch: bool = False
    # Shown when the game begins, since the full screen hides what was printed before.
    notes: list[str] = field(default_factory=list)


def read_words(file: str) -> WordList:
    from shared.wordlist import WordFileError, read_file  # slow to import, and seldom needed

    try:
        return read_file(file)
    except WordFileError as error:
        raise Failure(str(error)) from None
