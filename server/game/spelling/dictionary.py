"""A list of words to pick from, by length and difficulty, and the keys that they are dealt with."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from itertools import chain
from pathlib import Path
from random import Random

from server.game.spelling import keyboards, letters
from server.game.spelling.index import Index
from server.game.spelling.keyboards import MOST_KEYS
from server.game.spelling.puzzle import Puzzle
from shared import languages
from shared.limits import HINT_CHARS
from shared.playable import check_word
from shared.sentences import Problem

DIFFICULTIES = ("easy", "normal", "hard")
AUTO = "auto"
# A huge list is rated and searched through an even sample of itself. Searching happens during a move.
MOST_RATED = 5_000
MOST_SCANNED = 20_000
MOST_SEARCHED = 3_000
MOST_SEARCHED_BYTES = 24_000
# If no more of the words need other keys than the language's, they get their own and the rest keep theirs.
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
        if isinstance(words, str) or not (hints := words if isinstance(words, Mapping) else _checked(words)):
            raise ValueError("A dictionary needs a list of at least one word.")
        self._hints: Mapping[str, str] = hints
        self._shown_hints = self._hints
        self.title = title
        self.is_pack = bool(title)
        self.language = _resolved(languages.detect(hints) if language == AUTO else language or "")
        if known := languages.get(self.language):
            alphabet = known.letters
        self._strays: set[str] = set()
        self._letters = self._find_strays(alphabet, len(hints) * _STRAY_SHARE if language else 0)
        self._choose_keys()
        self._make_pools(rated)
        self._indexes: dict[tuple[int, str, int], Index] = {}

    def _find_strays(self, usual: str, most_strays: float) -> str:
        """Returns the letters that count as their own in the other words, even if they are too many to offer."""
        characters, chars = _chars(self._hints)
        others = characters | {char for char in chars if not letters.is_playable(char, usual)}
        foreign = [word for word in self._hints if not others.isdisjoint(word)] if others else []
        if len(foreign) <= most_strays:
            self._strays = set(foreign)
            return usual
        is_used = any(any(letters.keys(char, usual)) for char in chars - others)
        return keyboards.widened(usual if is_used else "", foreign)

    def _choose_keys(self) -> None:
        usual = self._letters
        characters, chars = _chars(self._hints.keys() - self._strays if self._strays else self._hints)
        self._to_keys = {ord(char): "".join(letters.keys(char, usual)) for char in chars}
        self._keys = keys = sorted(characters.union(*self._to_keys.values()))
        self.has_trays = len(keys) > MOST_KEYS
        if self.has_trays:
            self.alphabet = ""
        elif len(usual) <= MOST_KEYS and set(usual).issuperset(keys):
            self.alphabet = usual
        else:
            # Seeded by the list, so that every server offers the same keys.
            self.alphabet = keyboards.tray(keys, (), usual, Random("".join(keys)))
        # A pack is public, so to rule out what none of its words has tells nothing.
        self._no_pairs = self.is_pack and all(len(letters.sounds(char, usual)) < 2 for char in chars)

    def _make_pools(self, rated: bool) -> None:
        by_length: defaultdict[int, list[str]] = defaultdict(list, {0: list(self._hints)})
        self._sizes: dict[str, int] = {}  # of the words whose cells are not their characters
        odd = {char for char in map(chr, self._to_keys) if len(letters.cells("a" + char, self._letters)) != 2}
        for_strays = keyboards.widened("", sorted(self._strays))
        for word in self._hints:
            alphabet = for_strays if word in self._strays else self._letters
            by_length[letters.letter_count(word, alphabet)].append(word)
            if odd and not odd.isdisjoint(word):
                self._sizes[word] = len(letters.cells(word, alphabet))
        if len(by_length[0]) != len(self):
            raise ValueError("Every word needs at least one letter.")
        self._pools = {(length, "any"): pool for length, pool in by_length.items()}
        for length, pool in by_length.items():
            ranked = pool if rated else self._by_rarity(_sample(pool, MOST_RATED))
            for third, name in enumerate(DIFFICULTIES):
                start, end = len(ranked) * third // 3, len(ranked) * (third + 1) // 3
                self._pools[length, name] = ranked[start : max(end, start + 1)]

    def _by_rarity(self, words: list[str]) -> list[str]:
        """Easiest first: a word is hard when its letters are few and rare."""
        keys = {word: set(word.translate(self._to_keys)) for word in words}
        # The usual order of letters decides where the list is too short to tell.
        counts = Counter({key: place for place, key in enumerate(keyboards.commonest_first(self.language)[::-1], 1)})
        counts.update(chain.from_iterable(keys.values()))
        commonest = sorted(sorted(counts), key=counts.__getitem__, reverse=True)
        rank = {letter: place for place, letter in enumerate(commonest)}
        return sorted(words, key=lambda word: sum(map(rank.__getitem__, keys[word])) / (len(keys[word]) or 1) ** 1.5)

    @classmethod
    def load(cls, path: str | Path) -> Dictionary:
        from shared.wordlist import read_file  # slow to import, and seldom needed

        return cls(read_file(path).entries)

    def __len__(self) -> int:
        return len(self._hints)

    def with_hints(self, hints: Mapping[str, str]) -> Dictionary:
        """The same words, pools and indexes with other hints, which are looked up only when a word is dealt."""
        other = copy(self)
        other._shown_hints = hints
        return other

    def hint(self, word: str) -> str:
        """With a blank wherever it holds the word. A hint that says nothing else is none."""
        hint = letters.blanked(self._shown_hints[word], word)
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
        # One more than can be avoided is sure to hold a fresh word, however large the pool is.
        for word in rng.sample(pool, min(len(pool), len(avoid) + 1)):
            if word not in avoid:
                return word
        raise LookupError("No word fits.")

    def puzzle(self, word: str, rng: Random, language: str | None = None, *, picked: bool = False) -> Puzzle:
        """Deals a word with its keys, or raises a Problem. A setter's may be in another `language` than the list.

        `picked` says that the players know the word to be from this list.
        """
        code = _resolved(language) if language and language != AUTO else self.language
        known, is_same = languages.get(code), code == self.language
        usual = self.alphabet if is_same else known.letters if known else letters.LATIN
        if letters.is_playable(word, usual):
            return Puzzle(word, usual, language=code, no_pairs=picked and self._no_pairs and word not in self._strays)
        whole = self._letters if is_same else usual
        if not (is_same and word in self._hints) and not _may_be_set(word, whole, code):
            raise Problem("letter.not_on_keys")
        if is_same and self.has_trays and word not in self._strays:
            keys = keyboards.tray(letters.keys(word, whole), self._keys, whole, rng)
        else:
            keys = keyboards.for_word(word, whole if known and known.has_characters else "", rng)
        return Puzzle(word, keys, language=code)

    def index(self, cells: int, length: int = 0, difficulty: str = "any") -> Index:
        """The words of a pool that have that many cells, ready to search. A list with trays needs `index_for`."""
        if (cells, difficulty, length) not in self._indexes:
            words, complete = ([], False) if self.has_trays else self._searched(cells, length, difficulty)
            self._indexes[cells, difficulty, length] = Index(words, self.alphabet, complete, self.language)
        return self._indexes[cells, difficulty, length]

    def index_for(self, puzzle: Puzzle, length: int = 0, difficulty: str = "any") -> Index:
        """The words that could be that puzzle. None is, if it was dealt with other letters than the list's."""
        cells = len(puzzle.keys)
        if puzzle.alphabet == self.alphabet and puzzle.language in ("", self.language):
            return self.index(cells, length, difficulty)
        if not self.has_trays or puzzle.language != self.language or puzzle.secret in self._strays:
            return Index([], puzzle.alphabet, complete=False, language=puzzle.language)
        words, complete = self._searched(cells, length, difficulty)
        on_tray = set(puzzle.alphabet).issuperset
        words = [word for word in words if on_tray(word.translate(self._to_keys))]
        words = [word for word in words if len(letters.cells(word, puzzle.alphabet)) == cells]
        return Index(words, puzzle.alphabet, complete, self.language)

    def _searched(self, cells: int, length: int, difficulty: str) -> tuple[list[str], bool]:
        """The words with that many cells, or as many as can be searched, and whether that is all of them."""
        pool = self.pool(length, difficulty)
        words = [word for word in _sample(pool, MOST_SCANNED) if self._sizes.get(word, len(word)) == cells]
        words = [word for word in words if word not in self._strays]
        # Cells that have to be cut out of a word, as Korean's are, cost about three times as much.
        size = max(
            len("".join(words).encode()), len(words) * cells * (1 if self._sizes.keys().isdisjoint(words) else 3), 1
        )
        most = min(MOST_SEARCHED, len(words) * MOST_SEARCHED_BYTES // size)
        return _sample(words, most), len(pool) <= MOST_SCANNED and len(words) <= most


def _resolved(code: str) -> str:
    return known.code if (known := languages.get(code)) else code


def _may_be_set(word: str, alphabet: str, code: str) -> bool:
    """For a word that the usual keys do not cover. Nothing is known against one in a language without data."""
    if not (language := languages.get(code)):
        return bool(code) or letters.is_playable(word, alphabet)
    others = (char for char in word if not letters.is_playable(char, alphabet))
    return all(language.has_characters and keyboards.CHARACTER.match(char) for char in others)


def _chars(words: Iterable[str]) -> tuple[set[str], set[str]]:
    """The Chinese characters, which are their own keys and may be too many to look at one by one, and all the rest."""
    chars = set("".join(words))
    characters = set(keyboards.CHARACTER.findall("".join(chars)))
    return characters, chars - characters


def _checked(words: Iterable[str]) -> dict[str, str]:
    return dict.fromkeys(map(check_word, words), "")


def _sample(words: Sequence[str], most: int) -> list[str]:
    return list(words[:: len(words) // (most + 1) + 1])
