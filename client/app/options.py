"""What the player asked for, on the command line or in the menu."""

from __future__ import annotations

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from client.play.settings import LESSON_ROUNDS
from shared.protocol import encode
from shared.settings import Settings, for_a_lesson

if TYPE_CHECKING:
    from client.app.identity import Identities
    from shared.wordlist import WordList


@dataclass
class Options:
    name: str | None = None
    settings: dict[str, object] = field(default_factory=dict)
    words: WordList | None = None
    password: str | None = None
    watch: bool | None = None  # None leaves it to the kind of room
    report: Path | None = None
    # Shown when the game begins, since the full screen hides what was printed before.
    notes: list[str] = field(default_factory=list)
    last_pack: str = ""
    # Settings that nobody asked for by name, so a server that lacks them may go without.
    preferred: dict[str, object] = field(default_factory=dict)

    @property
    def pack(self) -> str:
        return str(self.settings.get("pack", Settings().pack))

    def player_name(self, identities: Identities) -> str:
        return identities.usual_name() if self.name is None else self.name

    def fingerprint(self) -> str:
        """The same for the same command, so that it finds its room again, while another opens a new one."""
        asked_for = (self.settings, self.words and self.words.entries, bool(self.password), bool(self.watch))
        return sha256(encode(asked_for)).hexdigest()

    def fill_in_lesson(self) -> None:
        """Adds a lesson's usual settings, except where a flag has chosen otherwise."""
        filled = for_a_lesson(len(self.words.entries) if self.words else LESSON_ROUNDS)
        self.preferred = {"strict": filled.pop("strict")}
        self.settings = filled | self.settings
        self.watch = self.watch is not False
