"""Finds the words that fit a board in microseconds. A set of words is an integer, with one bit for each word."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

from server.game.spelling import letters


class Index:
    """All words have the same number of cells. `complete` is false if they are only a sample of their list.

    No call takes more steps than the words have cells, however many different letters those hold.
    """

    def __init__(
        self, words: Sequence[str], alphabet: str, complete: bool, language: str = "", pool_size: int = 0
    ) -> None:
        self.words = words
        self.language = language
        self.complete = complete
        self.pool_size = pool_size  # It counts the words of every length.
        self._alphabet = alphabet
        self._places = dict(zip(words, range(len(words)), strict=True))
        bits = [1 << place for place in range(len(words))]
        self._columns = [
            _Column(cells, bits, alphabet)
            for cells in zip(*(letters.cells(word, alphabet) for word in words), strict=True)
        ]
        self.containing: defaultdict[str, int] = defaultdict(int)
        for column in self._columns:
            for key, found in column.by_key.items():
                self.containing[key] |= found

    def fitting(self, cells: Sequence[str | None], guessed: str) -> int:
        fit = (1 << len(self.words)) - 1
        for cell, column in zip(cells, self._columns, strict=False):
            if cell:
                fit &= column.by_cell.get(cell, 0)
            else:
                fit &= ~sum(column.by_key.get(key, 0) for key in {"", *guessed})
        return fit

    def families(self, words: int, letter: str) -> list[int]:
        """The words, split by the board that guessing the letter would give. Those that lack it come first."""
        families = [words]
        for column in self._columns:
            if found := column.by_key.get(letter, 0) & words:
                families = column.split(families, found)
        return families

    def unused(self, words: int, used: Iterable[str]) -> int:
        for word in self._places.keys() & used:
            words &= ~(1 << self._places[word])
        return words

    def without(self, words: int, attempts: Iterable[str], strict: bool = False) -> int:
        """The words, less all that one of the attempts would solve."""
        for attempt in attempts:
            read = letters.readings(attempt, self._alphabet)
            for spelled, found in self._by_spelling.get(_with_dotted_i(sounds[0] for sounds in read), {}).items():
                if letters.spells(read, spelled):
                    words &= ~(self._spelled_exactly(found & words, attempt) if strict else found)
        return words

    def _spelled_exactly(self, words: int, attempt: str) -> int:
        places = (place for place, bit in enumerate(f"{words:b}"[::-1]) if bit == "1")
        return sum(1 << place for place in places if letters.spells_exactly(attempt, self.words[place], self._alphabet))

    @cached_property
    def _by_spelling(self) -> dict[str, dict[tuple[str, ...], int]]:
        found: dict[str, dict[tuple[str, ...], int]] = {}
        for place, word in enumerate(self.words):
            spelled = letters.spelling(word, self._alphabet)
            alike = found.setdefault(_with_dotted_i(spelled), {})
            alike[spelled] = alike.get(spelled, 0) | 1 << place
        return found

    def any_of(self, words: int, rng: Random) -> str:
        # It takes the first word at or after a random place. That is not quite even, but needs no list of the words.
        start = rng.randrange(words.bit_length())
        rest = words >> start
        return self.words[start + (rest & -rest).bit_length() - 1]


class _Column:
    """What each word has in one place, as sets of words by cell and by key."""

    def __init__(self, cells: Sequence[str], bits: Sequence[int], alphabet: str) -> None:
        self._cells = cells
        self.by_cell = by_cell = dict.fromkeys(cells, 0)
        for cell, bit in zip(cells, bits, strict=True):
            by_cell[cell] |= bit
        self.by_key: defaultdict[str, int] = defaultdict(int)
        for cell, found in by_cell.items():
            self.by_key[letters.key(cell, alphabet)] |= found

    def split(self, families: list[int], shown: int) -> list[int]:
        """Each family's words that stay hidden here, and then those that show, by what they show."""
        parts = []
        for family in families:
            rest = family & shown
            if rest != family:
                parts.append(family ^ rest)
            while rest:
                parts.append(rest & self.by_cell[self._cells[rest.bit_length() - 1]])
                rest ^= parts[-1]
        return parts


def _with_dotted_i(spelled: Iterable[str]) -> str:
    """Turkish ı counts as i here, since an attempt's I may stand for either."""
    return "".join(spelled).replace("ı", "i")
