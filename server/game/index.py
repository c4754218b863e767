"""Finds the words that fit a board in microseconds. A set of words is an integer, with one bit for each word."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from server.game import letters


class Index:
    """All words have the same number of cells. `complete` is false if they are only a sample of their list."""

    def __init__(self, words: Sequence[str], alphabet: str, complete: bool) -> None:
        self.words = words
        self.complete = complete
        self._alphabet = alphabet
        self._places = dict(zip(words, range(len(words)), strict=True))
        self._columns = _columns(words) if words else []
        self.containing: defaultdict[str, int] = defaultdict(int)
        for column in self._columns:
            for char, found in column.items():
                self.containing[letters.key(char, alphabet)] |= found

    def fitting(self, cells: Sequence[str | None], guessed: str) -> int:
        fit = (1 << len(self.words)) - 1
        for cell, column in zip(cells, self._columns, strict=False):
            if cell:
                fit &= column.get(cell, 0)
            else:
                fit &= sum(found for char, found in column.items() if letters.key(char, self._alphabet) not in guessed)
        return fit

    def families(self, words: int, letter: str) -> list[int]:
        """The words, split by the board that guessing the letter would give. Those that lack it come first."""
        families = [words]
        for column in self._columns:
            for char, found in column.items():
                if found & words and letters.key(char, self._alphabet) == letter:
                    families = _split(families, found)
        return families

    def unused(self, words: int, used: Iterable[str]) -> int:
        for word in self._places.keys() & used:
            words &= ~(1 << self._places[word])
        return words

    def without(self, words: int, attempts: Iterable[str]) -> int:
        """The words, less all that one of the attempts would solve."""
        for attempt in attempts:
            spelling = letters.spelling(attempt, self._alphabet)
            # Only the few words that use no other letters need a closer look.
            suspects = words
            for letter, found in self.containing.items():
                if letter not in spelling:
                    suspects &= ~found
            while suspects:
                place = suspects.bit_length() - 1
                suspects ^= 1 << place
                if letters.spelling(self.words[place], self._alphabet) == spelling:
                    words ^= 1 << place
        return words

    def any_of(self, words: int, rng: Random) -> str:
        # The first at or after a random place: not quite even, but it needs no list of them.
        start = rng.randrange(words.bit_length())
        rest = words >> start
        return self.words[start + (rest & -rest).bit_length() - 1]


def _columns(words: Sequence[str]) -> list[dict[str, int]]:
    """For each cell, the words that have each character there."""
    cells, count, text = len(words[0]), len(words), "".join(words)
    text = "".join(text[cell::cells] for cell in range(cells))
    # A Python loop over the text is too slow for a move. So number the characters, and sort all places at once by
    # each binary digit of that number.
    chars = set(text)
    groups = [(1 << len(text)) - 1]
    for digit in range(len(chars).bit_length()):
        digits = text.translate({ord(char): "01"[number >> digit & 1] for number, char in enumerate(chars)})
        groups = _split(groups, int(digits[::-1], 2))
    places = sorted((text[group.bit_length() - 1], group) for group in groups)
    everyone = (1 << count) - 1
    return [
        {char: found for char, group in places if (found := group >> cell * count & everyone)} for cell in range(cells)
    ]


def _split(groups: list[int], by: int) -> list[int]:
    others = ~by
    return [part for group in groups for part in (group & others, group & by) if part]
