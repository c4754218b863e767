"""A list of words with their hints: it picks a word, deals it as a puzzle, and finds the words that fit a board."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from pathlib import Path
from random import Random

from server.game.spelling import forms, letters
from server.game.spelling.index import Index
from server.game.spelling.list_keys import ListKeys
from server.game.spelling.pools import DIFFICULTIES, make_pools
from server.game.spelling.puzzle import Puzzle
from server.game.spelling.search import Search
from shared import languages
from shared.limits import HINT_CHARS
from shared.playable import check_word

AUTO = "auto"
# Up to this share of the words may need other keys than the language's without changing the keys of the rest.
_STRAY_SHARE = 0.1


class Dictionary:
    """`words` may map each word to its hint. `rated` says that they come easiest first; only a pack has a `title`.

    `language` is a code or `auto`, and then its letters stand in for `alphabet`. Building takes time in proportion to
    the list. No later call does.
    """

    def __init__(
        self,
        words: Mapping[str, str] | Iterable[str],
        alphabet: str = letters.LATIN,
        *,
        language: str | None = None,
        rated: bool = False,
        title: str = "",
    ) -> None:
        if isinstance(words, str) or not (entries := words if isinstance(words, Mapping) else _checked(words)):
            raise ValueError("A dictionary needs a list of at least one word.")
        self._hints: Mapping[str, str] = entries
        self.title = title
        self.is_pack = bool(title)
        self.language = _resolved(languages.detect(entries) if language == AUTO else language or "")
        usual = known.letters if (known := languages.get(self.language)) else alphabet
        self._keys = ListKeys(entries, usual, self.language, len(entries) * _STRAY_SHARE if language else 0)
        self.alphabet, self.has_trays = self._keys.alphabet, self._keys.has_trays
        self._pools = make_pools(entries, self._keys, rated)
        self._search = Search(entries, self._keys)
        self._indexes: dict[tuple[int, int, str], Index] = {}

    @classmethod
    def load(cls, path: str | Path) -> Dictionary:
        from shared.wordlist import read_file  # slow to import, and seldom needed

        return cls(read_file(path).entries)

    def __len__(self) -> int:
        return len(self.pool())

    def with_hints(self, hints: Mapping[str, str]) -> Dictionary:
        """The same words, pools and indexes with other hints, which are looked up only when a word is dealt."""
        other = copy(self)
        other._hints = hints
        return other

    def hint(self, word: str) -> str:
        """The word's hint with a blank wherever it tells the word, or "" if it says nothing else."""
        hint = letters.blanked(self._hints[word], word)
        if hint and not self.is_pack:
            hint = forms.blanked(hint, word, self.language or languages.ENGLISH)
        return hint[:HINT_CHARS] if hint.strip("_ .!") else ""

    def pool(self, length: int = 0, difficulty: str = "any") -> Sequence[str]:
        """The words of that many letters (0 is any), or the easiest, middle or hardest third of them."""
        if difficulty != "any" and difficulty not in DIFFICULTIES:
            raise ValueError(f"The difficulty must be any, {', '.join(DIFFICULTIES)}.")
        return self._pools.get((length, difficulty), ())

    def pick(self, rng: Random, length: int = 0, difficulty: str = "any", avoid: Collection[str] = ()) -> str:
        """Raises LookupError if no word fits, or all that fit are to be avoided."""
        pool = self.pool(length, difficulty)
        if pool and (word := rng.choice(pool)) not in avoid:
            return word
        avoid = set(avoid)
        # A sample that is larger than what is avoided must hold a fresh word, so the pool need not be scanned.
        for word in rng.sample(pool, min(len(pool), len(avoid) + 1)):
            if word not in avoid:
                return word
        raise LookupError("No word fits.")

    def puzzle(self, word: str, rng: Random, language: str | None = None, *, picked: bool = False) -> Puzzle:
        """Deals a word with its keys, or raises a Problem. A setter's may be in another `language` than the list.

        `picked` says that the players know the word to be from this list.
        """
        code = _resolved(language) if language and language != AUTO else self.language
        keys = self._keys.deal(word, code, rng)
        # A pack is public, so to rule out what none of its words has tells nothing.
        no_pairs = picked and self.is_pack and keys == self.alphabet and not self._keys.has_pairs
        return Puzzle(word, keys, language=code, no_pairs=no_pairs and word not in self._keys.strays)

    def index(self, cells: int, length: int = 0, difficulty: str = "any") -> Index:
        """The words of a pool that have that many cells, ready to search. A list with trays needs `index_for`."""
        if (cells, length, difficulty) not in self._indexes:
            self._indexes[cells, length, difficulty] = self._search.index(self.pool(length, difficulty), cells)
        return self._indexes[cells, length, difficulty]

    def index_for(self, puzzle: Puzzle, length: int = 0, difficulty: str = "any") -> Index:
        """The words that could be that puzzle. There are none if it was dealt with other letters than the list's."""
        cells = len(puzzle.keys)
        if puzzle.alphabet == self.alphabet and puzzle.language in ("", self.language):
            return self.index(cells, length, difficulty)
        if self.has_trays and puzzle.language == self.language and puzzle.secret not in self._keys.strays:
            return self._search.index_on_tray(self.pool(length, difficulty), cells, puzzle.alphabet)
        return Index([], puzzle.alphabet, complete=False, language=puzzle.language)


def _resolved(code: str) -> str:
    return known.code if (known := languages.get(code)) else code


def _checked(words: Iterable[str]) -> dict[str, str]:
    return dict.fromkeys(map(check_word, words), "")
