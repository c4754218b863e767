"""Rates words by the misses of a seeded, noisy solver."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection

from server.game.spelling import letters

GAMES = 30
# People mostly try a common letter, and only now and then think of the words that fit.
THINKS = 0.3


def easiest_first(words: Collection[str], alphabet: str) -> list[str]:
    spelled = {word: "".join(key or " " for key in letters.keys(word, alphabet)) for word in words}
    counts = Counter(key for keys in spelled.values() for key in set(keys))
    weights = {key: (counts[key] + 1) ** 2 for key in alphabet}
    by_length = defaultdict(list)
    for keys in spelled.values():
        by_length[len(keys)].append(keys)
    solvers = {length: _Solver(same, weights) for length, same in by_length.items()}

    def rating(word: str) -> tuple[int, str]:
        # Seeded by the word, so that editing a list barely moves the other words.
        rng, keys = random.Random(word), spelled[word]
        return sum(solvers[len(keys)].misses(keys, rng) for _ in range(GAMES)), word

    return sorted(words, key=rating)


def _places(keys: str, key: str) -> tuple[int, ...]:
    return tuple(place for place, cell in enumerate(keys) if cell == key)


class _Solver:
    """Plays words of one length. A set of words is an integer with one bit for each."""

    def __init__(self, words: list[str], weights: dict[str, int]) -> None:
        self.weights = weights
        self.everything = (1 << len(words)) - 1
        self.showing: defaultdict[tuple[str, tuple[int, ...]], int] = defaultdict(int)
        for number, keys in enumerate(words):
            for key in weights:
                self.showing[key, _places(keys, key)] |= 1 << number

    def misses(self, keys: str, rng: random.Random) -> int:
        untried = sorted(self.weights, key=lambda key: rng.expovariate(self.weights[key]))
        hidden, fitting, misses = set(keys) & set(untried), self.everything, 0
        while hidden:
            guess = untried[0]
            if rng.random() < THINKS:
                guess = min(untried, key=lambda key: (fitting & self.showing[key, ()]).bit_count())
            untried.remove(guess)
            fitting &= self.showing[guess, _places(keys, guess)]
            misses += guess not in hidden
            hidden.discard(guess)
        return misses
