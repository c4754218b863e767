"""A list of words to pick from, by length and difficulty."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from random import Random

from server.game import letters
from server.game.index import Index
from shared.wordlist import check_word, read_file

DIFFICULTIES = ("easy", "normal", "hard")
# Rating and searching happen during a move, so a huge list gives them an even sample of itself.
MOST_RATED = 5_000
MOST_SCANNED = 20_000
MOST_SEARCHED = 3_000


class Dictionary:
    """`words` may map each word to its hint. `rated` says that they come easiest first; only a pack has a `title`."""

    def __init__(
        self,
        words: Mapping[str, str] | Iterable[str],
        alphabet: str = letters.LATIN,
        *,
        rated: bool = False,
        title: str = "",
    ) -> None:
        if isinstance(words, str) or not (hints := words if isinstance(words, Mapping) else _checked(words)):
            raise ValueError("A dictionary needs a list of at least one word.")
        self.alphabet = letters.alphabet_for(hints, alphabet)
        self._hints: Mapping[str, str] = hints
        self._rated = rated
        self.title = title
        by_length: defaultdict[int, list[str]] = defaultdict(list, {0: list(hints)})
        for word in hints:
            by_length[letters.letter_count(word)].append(word)
        if len(by_length[0]) != len(hints):
            raise ValueError("Every word needs at least one letter.")
        self._pools = {(length, "any"): pool for length, pool in by_length.items()}
        self._indexes: dict[tuple[int, str, int], Index] = {}

    @classmethod
    def load(cls, path: str | Path) -> Dictionary:
        return cls(read_file(path).entries)

    def __len__(self) -> int:
        return len(self._hints)

    def hint(self, word: str) -> str:
        return self._hints[word]

    def pool(self, length: int = 0, difficulty: str = "any") -> Sequence[str]:
        """The words of that many letters (0 is any), or the easiest, middle or hardest third of them."""
        if difficulty != "any" and difficulty not in DIFFICULTIES:
            raise ValueError(f"The difficulty must be any, {', '.join(DIFFICULTIES)}.")
        if (length, difficulty) not in self._pools and (words := self._pools.get((length, "any"))):
            ranked = words if self._rated else self._by_rarity(_sample(words, MOST_RATED))
            for third, name in enumerate(DIFFICULTIES):
                start, end = len(ranked) * third // 3, len(ranked) * (third + 1) // 3
                self._pools[length, name] = ranked[start : max(end, start + 1)]
        return self._pools.get((length, difficulty), ())

    def pick(self, rng: Random, length: int = 0, difficulty: str = "any", avoid: Collection[str] = ()) -> str:
        """Raises LookupError if no word fits, or all that fit are to be avoided."""
        pool = self.pool(length, difficulty)
        avoid = set(avoid)
        # One more than can be avoided is sure to hold a fresh word, however large the pool is.
        for word in rng.sample(pool, min(len(pool), len(avoid) + 1)):
            if word not in avoid:
                return word
        raise LookupError("No word fits.")

    def index(self, cells: int, length: int = 0, difficulty: str = "any") -> Index:
        """The words of a pool that have that many cells, ready to search."""
        if (cells, difficulty, length) not in self._indexes:
            pool = self.pool(length, difficulty)
            words = [word for word in _sample(pool, MOST_SCANNED) if len(word) == cells]
            complete = len(pool) <= MOST_SCANNED and len(words) <= MOST_SEARCHED
            self._indexes[cells, difficulty, length] = Index(_sample(words, MOST_SEARCHED), self.alphabet, complete)
        return self._indexes[cells, difficulty, length]

    def _by_rarity(self, words: list[str]) -> list[str]:
        """Easiest first: a word is hard when its letters are few and rare."""
        to_keys = {ord(char): letters.key(char, self.alphabet) for char in set("".join(words))}
        keys = {word: set(word.translate(to_keys)) for word in words}
        # The usual order of letters decides where the list is too short to tell.
        counts = Counter({letter: -place for place, letter in enumerate(letters.BY_FREQUENCY, -26)})
        counts.update(chain.from_iterable(keys.values()))
        rank = {letter: place for place, letter in enumerate(sorted(counts, key=lambda each: (-counts[each], each)))}
        return sorted(words, key=lambda word: sum(map(rank.__getitem__, keys[word])) / len(keys[word]) ** 1.5)


def _checked(words: Iterable[str]) -> dict[str, str]:
    return dict.fromkeys(map(check_word, words), "")


def _sample(words: Sequence[str], most: int) -> list[str]:
    return list(words[:: len(words) // (most + 1) + 1])
