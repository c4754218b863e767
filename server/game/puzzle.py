"""One word and the letters tried on it. It knows nothing of players, lives or clocks."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import force_setattr

from server.game import letters
from shared.limits import WORD_CHARS
from shared.text import clean, is_letter


class NotALetter(ValueError):
    pass


class AlreadyGuessed(ValueError):
    pass


class Puzzle(Struct, frozen=True):
    """A guess returns a new puzzle. `alphabet` names the accented letters that are letters of their own."""

    secret: str
    alphabet: str = letters.LATIN
    guessed: str = ""
    solved: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.secret, str) or not any(map(is_letter, self.secret)):
            raise ValueError("The secret must be text with at least one letter.")
        if len(self.secret) > WORD_CHARS or clean(self.secret) != self.secret:
            raise ValueError(f"The secret must be one tidy line in NFC, of at most {WORD_CHARS} characters.")
        if len(self.guessed) != len({*letters.keys(self.guessed, self.alphabet)} & {*self.guessed}):
            raise ValueError("The guesses must be different letters, in lower case.")

    def __repr__(self) -> str:
        # Keeps the secret out of logs and tracebacks.
        return f"<Puzzle {self.disguised}>"

    @property
    def keys(self) -> Sequence[str]:
        """The key that reveals each cell."""
        return letters.keys(self.secret, self.alphabet)

    @property
    def cells(self) -> list[str | None]:
        if self.solved:
            return list(self.secret)
        # The empty key, of a space or hyphen, is in every string.
        return [self.secret[place] if key in self.guessed else None for place, key in enumerate(self.keys)]

    @property
    def disguised(self) -> str:
        return "".join(cell or "?" for cell in self.cells)

    @property
    def misses(self) -> list[str]:
        keys = self.keys
        return [letter for letter in self.guessed if letter not in keys]

    @property
    def guess_count(self) -> int:
        return len(self.guessed)

    @property
    def wrong_count(self) -> int:
        return len(self.misses)

    @property
    def is_found(self) -> bool:
        return self.solved or {"", *self.guessed}.issuperset(self.keys)

    def new_key(self, typed: str) -> str:
        """The key for what someone typed. Raises a ValueError that says why it is no guess."""
        if not isinstance(typed, str):
            raise NotALetter("A guess must be text.")
        char = typed if len(typed) == 1 and typed in letters.LATIN else _one_letter(typed)
        if (letter := letters.key(char, self.alphabet)) in self.guessed:
            raise AlreadyGuessed(f"The letter {letter} was already guessed.")
        return letter

    def guess(self, letter: str) -> tuple[Puzzle, bool]:
        """The puzzle after the guess, and whether it hit."""
        letter = self.new_key(letter)
        after = copy(self)  # `replace` would check the secret all over again
        force_setattr(after, "guessed", self.guessed + letter)
        return after, letter in self.keys

    def is_answer(self, attempt: str) -> bool:
        return letters.spelling(clean(attempt), self.alphabet) == letters.spelling(self.secret, self.alphabet)

    def misfit(self, attempt: str) -> str | None:
        """Why the board alone rules an attempt out, if it does."""
        board, tried = letters.shape(self.cells, self.alphabet), letters.shape(clean(attempt), self.alphabet)
        if len(board) != len(tried):
            return "it is too long" if len(tried) > len(board) else "it is too short"
        for shown, char in zip(board, tried, strict=True):
            if shown != char and (shown != "?" or not is_letter(char)):
                return "it does not match what is shown"
            if shown == "?" and char in self.guessed:
                return f"{char} was already guessed"
        return None

    def afresh(self) -> Puzzle:
        return Puzzle(self.secret, self.alphabet)


def _one_letter(typed: str) -> str:
    typed = clean(typed)
    if not typed:
        raise NotALetter("That was empty. Type one letter.")
    if not any(map(is_letter, typed)):
        raise NotALetter(f"That is a {'digit' if typed.isdigit() else 'symbol'}, not a letter.")
    # Some accented letters have no composed form.
    if not all(unicodedata.category(char)[0] == "M" for char in typed[1:]):
        raise NotALetter("That is several letters. Guess one letter at a time.")
    return typed[0]
