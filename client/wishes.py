"""What the player asked for, on the command line or in the menu."""

from dataclasses import dataclass, field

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
