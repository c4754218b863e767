"""A model of how a language spells, which tells what letters an unknown word is likely to hide."""

from array import array
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from server.game.spelling import letters

_EDGE = " "  # It stands before and after each word.
_BLANK = "?"
# What smoothing takes from the count of a key that followed a context once, twice, or more often.
_DISCOUNTS = (0.75, 1.15, 1.5)
# The beam's width times the board's blanks times the language's keys. A move's time is in proportion to it.
_EFFORT = 8_500
# The chance of a longer word could be too small for a float. Only its start is looked at.
_MOST_CELLS = 30

# Spellings of a word, or of its start, each with its weight.
Beam = list[tuple[str, float]]


class Estimate(NamedTuple):
    chances: dict[str, float]  # For each untried key of the language, the chance that a blank hides it.
    likelihood: float  # The chance that a word of the language fits the board.


class SpellingModel:
    """Learns runs of up to `order` keys, in a time that is in proportion to the words.

    It reads them from both ends, since the two readings go wrong in different places.
    """

    def __init__(self, words: Iterable[str], alphabet: str, order: int = 5) -> None:
        self._alphabet = alphabet
        parts = [part for word in words for part in self._parts(letters.cells(word, alphabet))]
        self._forwards = _NGrams(parts, alphabet, order)
        self._backwards = _NGrams([part[::-1] for part in parts], alphabet, order)

    def _parts(self, cells: Iterable[str | None]) -> list[str]:
        """The words of a phrase, as keys and blanks. Whatever is no key of the language parts them as a space does."""
        keys = (letters.key(cell, self._alphabet) if cell else _BLANK for cell in cells)
        return "".join(key if key and key in self._alphabet + _BLANK else _EDGE for key in keys).split()

    def estimate(self, cells: Sequence[str | None], untried: Collection[str]) -> Estimate:
        """Fills the blanks in many likely ways. A key's chance is the share of their weight that holds it."""
        absent = {key: 1.0 for key in self._alphabet if key in untried}
        if not absent:
            return Estimate({}, 0)
        likelihood, width = 1.0, max(1, _EFFORT // (cells.count(None) * len(self._alphabet)))
        unfinished = [part[:_MOST_CELLS] for part in self._parts(cells) if _BLANK in part]
        for part in unfinished:
            beams = self._forwards.fill(part, absent, width), self._backwards.fill(part[::-1], absent, width)
            totals = [sum(weight for _, weight in beam) for beam in beams]
            held: defaultdict[str, float] = defaultdict(float)
            for beam, total in zip(beams, totals, strict=True):
                for text, weight in beam:
                    for key in set(text):
                        held[key] += weight / total / 2
            absent = {key: chance * (1 - held[key]) for key, chance in absent.items()}
            likelihood *= sum(totals) / 2
        return Estimate({key: 1 - chance for key, chance in absent.items()}, likelihood)


class _NGrams:
    """The chance of each key to follow the few before it, which are its context, with Kneser-Ney smoothing."""

    def __init__(self, words: Iterable[str], alphabet: str, order: int) -> None:
        self._order = order
        self._keys = alphabet + _EDGE
        self._rows: dict[str, Sequence[float]] = {}
        followers = _followers(words, order)
        for context in sorted(followers, key=len):
            self._rows[context] = self._smoothed(context, followers[context])

    def _smoothed(self, context: str, counts: dict[str, int]) -> Sequence[float]:
        """Some of each count is held back, and shared out as it is after a context that is one key shorter."""
        shorter = self._rows[context[1:]] if context else [1 / len(self._keys)] * len(self._keys)
        total = sum(counts.values())
        kept = {key: (count - _DISCOUNTS[min(count, 3) - 1]) / total for key, count in counts.items()}
        held_back = 1 - sum(kept.values())
        row = array("f", [held_back * chance for chance in shorter])
        for key, chance in kept.items():
            row[self._keys.index(key)] += chance
        return row

    def _after(self, text: str) -> Sequence[float]:
        """The chance of each key to come next, by the longest end of the text that was ever seen."""
        context = text[1 - self._order :]
        while context not in self._rows:
            context = context[1:]
        return self._rows[context]

    def fill(self, word: str, untried: Collection[str], width: int) -> Beam:
        """Likely ways to fill the word's blanks, from left to right. Their weights add up to about its chance."""
        beam, pattern = [(_EDGE, 1.0)], word + _EDGE
        for shown, outlook in zip(pattern, self._outlooks(pattern, untried), strict=True):
            if shown == _BLANK:
                beam = self._branch(beam, outlook, width)
            else:
                place = self._keys.index(shown)
                beam = [(text + shown, weight * self._after(text)[place]) for text, weight in beam]
        return beam

    def _outlooks(self, pattern: str, untried: Collection[str]) -> list[list[float]]:
        """For each cell and key, how well the rest of the pattern could follow, judged by pairs of keys alone."""
        rows = {key: self._after(key) for key in self._keys}
        outlooks = []
        ahead = [1.0] * len(rows)
        for shown in reversed(pattern):
            allowed = untried if shown == _BLANK else shown
            ahead = [sum(map(mul, row, ahead)) if key in allowed else 0 for key, row in rows.items()]
            outlooks.append(ahead)
        return outlooks[::-1]

    def _branch(self, beam: Beam, outlook: list[float], width: int) -> Beam:
        """Adds a key to each spelling, and keeps at most `width` of the results.

        They are picked at even steps of their running score, so that a few unlikely ones stand in for all the rest.
        Keeping only the likeliest would overrate the common letters.
        """
        scores = [weight * chance for text, weight in beam for chance in map(mul, self._after(text), outlook)]
        running = list(accumulate(scores))
        step = running[-1] / width
        branched = []
        for picked in dict.fromkeys(bisect(running, (count + 0.5) * step) for count in range(width)):
            parent, place = divmod(picked, len(outlook))
            branched.append((beam[parent][0] + self._keys[place], max(scores[picked], step) / outlook[place]))
        return branched


def _followers(words: Iterable[str], order: int) -> dict[str, dict[str, int]]:
    """For each context, how often each key follows it.

    A shorter context is used only where a longer one was not seen, so there a key counts once for each longer context
    that it follows, however often it does.
    """
    padded = (_EDGE + word + _EDGE for word in words)
    counts = Counter(word[max(0, end - order) : end] for word in padded for end in range(2, len(word) + 1))
    for length in range(order, 1, -1):
        counts.update(run[1:] for run in list(counts) if len(run) == length)
    followers: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for run, count in counts.items():
        followers[run[:-1]][run[-1]] = count
    return followers
