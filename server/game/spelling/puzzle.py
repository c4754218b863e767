"""One word and the letters tried on it. It knows nothing of players, lives or clocks."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from server.game.spelling import keyboards, letters
from shared.languages import Direction
from shared.limits import WORD_CHARS
from shared.sentences import Problem
from shared.text import clean, is_letter

# A key's points go by its place among the language's keys, commonest first. These 26 are scaled to other alphabets.
_POINTS = (10,) * 9 + (15,) * 7 + (20,) * 6 + (30,) * 4
_OTHER_POINTS = 15


class NotALetter(Problem):
    pass


class AlreadyGuessed(Problem):
    pass


class Puzzle(Struct, frozen=True, omit_defaults=True):
    """A guess returns a new puzzle. `alphabet` holds the keys: an accented letter among them is one of its own."""

    secret: str
    alphabet: str = letters.LATIN
    guessed: str = ""
    solved: bool = False
    language: str = ""
    no_pairs: bool = False  # It is public that no cell stands for two letters, as ß does.

    def __post_init__(self) -> None:
        if not isinstance(self.secret, str) or not any(map(is_letter, self.secret)):
            raise ValueError("The secret must be text with at least one letter.")
        if len(self.secret) > WORD_CHARS or clean(self.secret) != self.secret:
            raise ValueError(f"The secret must be one tidy line in NFC, of at most {WORD_CHARS} characters.")
        if len(self.guessed) != len({key for key in self.guessed if letters.key(key, self.alphabet) == key}):
            raise ValueError("The guesses must be different letters, in lower case.")

    def __repr__(self) -> str:
        # Keeps the secret out of logs and tracebacks.
        return f"<Puzzle {self.disguised}>"

    @property
    def keys(self) -> Sequence[str]:
        """The key that reveals each cell."""
        return letters.keys(self.secret, self.alphabet)

    @property
    def answer(self) -> list[str]:
        """Every cell, shown."""
        return list(letters.cells(self.secret, self.alphabet))

    @property
    def cells(self) -> list[str | None]:
        shown = letters.cells(self.secret, self.alphabet)
        if self.solved:
            return list(shown)
        # A space or hyphen has the key "", which is in every string, so it always shows.
        return [shown[place] if key in self.guessed else None for place, key in enumerate(self.keys)]

    @property
    def letter_count(self) -> int:
        return letters.letter_count(self.secret, self.alphabet)

    @property
    def direction(self) -> Direction:
        return "ltr" if self.secret.isascii() else letters.direction(self.secret)

    @property
    def disguised(self) -> str:
        return "".join(cell or "?" for cell in self.cells)

    @property
    def misses(self) -> list[str]:
        keys = self.keys
        return [key for key in self.guessed if key not in keys]

    @property
    def guess_count(self) -> int:
        return len(self.guessed)

    @property
    def wrong_count(self) -> int:
        return len(self.misses)

    @property
    def is_found(self) -> bool:
        return self.solved or {"", *self.guessed}.issuperset(self.keys)

    def points(self, key: str) -> int:
        """What one cell gives. The rarer the letter is in the language, the more."""
        return _points(self.language).get(key, _OTHER_POINTS)

    def new_key(self, typed: str) -> str:
        """The key for what someone typed. Raises a Problem that says why it is no guess."""
        if not isinstance(typed, str):
            raise NotALetter("letter.not_text")
        char = typed if len(typed) == 1 and typed in letters.LATIN else self._one_letter(typed)
        if (letter := letters.key(char, self.alphabet)) in self.guessed:
            raise AlreadyGuessed("letter.repeated", letter=letter)
        return letter

    def _one_letter(self, typed: str) -> str:
        typed = clean(typed)
        if not typed:
            raise NotALetter("letter.empty")
        if not any(map(is_letter, typed)):
            raise NotALetter("letter.digit" if typed.isdigit() else "letter.symbol")
        if len(letters.cells(typed, self.alphabet)) > 1 or not is_letter(typed[0]):
            raise NotALetter("letter.several")
        return typed

    def guess(self, letter: str) -> tuple[Puzzle, bool]:
        """The puzzle after the guess, and whether it hit."""
        return self.press(self.new_key(letter))

    def press(self, letter: str) -> tuple[Puzzle, bool]:
        """Like `guess`, for a key that `new_key` has already checked."""
        after = copy(self)  # `replace` would check the secret all over again.
        force_setattr(after, "guessed", self.guessed + letter)
        return after, letter in self.keys

    def is_answer(self, attempt: str, strict: bool = False) -> bool:
        """With `strict`, accents, spaces and punctuation count too."""
        attempt = clean(attempt)
        if strict and not letters.spells_exactly(attempt, self.secret, self.alphabet):
            return False
        return letters.spells(letters.readings(attempt, self.alphabet), letters.spelling(self.secret, self.alphabet))

    def misfit(self, attempt: str) -> Problem | None:
        """Why the board alone rules an attempt out, however it is spelled, if it does."""
        read = letters.readings(clean(attempt), self.alphabet)
        if self._could_be(read):
            return None
        board = [sound for cell in self.cells for sound in (letters.sounds(cell, self.alphabet) if cell else ("",))]
        if len(read) != len(board):
            return Problem("misfit.too_long" if len(read) > len(board) else "misfit.too_short")
        shown, tried = next(pair for pair in zip(board, read, strict=True) if not self._suits(*pair))
        if not shown and (letter := tried[0][0]) in self.guessed:
            return Problem("misfit.repeated", letter=letter)
        return Problem("misfit.differs")

    def _could_be(self, read: list[tuple[str, ...]]) -> bool:
        pairs = [] if self.no_pairs else [pair for pair in letters.pairs(self.alphabet) if pair[0] not in self.guessed]
        starts = ["".join(sounds[0][0] for sounds in read[at : at + 2]) in pairs for at in range(len(read))]
        # How far into the attempt the cells so far can reach: a hidden one may be one letter or a pair.
        reached = {0}
        for cell in self.cells:
            for shown in letters.sounds(cell, self.alphabet) if cell else ("",):
                within = [at for at in reached if at < len(read)]
                reached = {at + 1 for at in within if self._suits(shown, read[at])}
                reached |= {at + 2 for at in within if not shown and starts[at]}
        return len(read) in reached

    def _suits(self, shown: str, tried: tuple[str, ...]) -> bool:
        return shown in tried if shown else any(is_letter(each[0]) and each[0] not in self.guessed for each in tried)

    def afresh(self) -> Puzzle:
        return replace(self, guessed="", solved=False)


@lru_cache(maxsize=64)
def _points(language: str) -> dict[str, int]:
    keys = keyboards.commonest_first(language)
    return {key: _POINTS[place * len(_POINTS) // len(keys)] for place, key in enumerate(keys)}
