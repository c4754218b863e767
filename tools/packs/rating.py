"""Rates words by the misses of a seeded, noisy solver."""

import random
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection

from shared.languages import Language

GAMES = 30
# People mostly try a common letter, and only now and then think of the words that fit.
THINKS = 0.3
_FINAL_FORMS = dict(zip("ךםןףץ", "כמנפצ", strict=True))


def keys_for(word: str, language: Language) -> str:
    """The key that reveals each cell. A character that no key reveals stays as it is."""
    folds = {char: key for key, chars in language.folds.items() for char in chars}
    # Korean is played by jamo. Marks, joiners and the Japanese long vowel take no key.
    word = re.sub("[가-힣]+", lambda syllables: unicodedata.normalize("NFD", syllables[0]), word)
    cells = (char for char in word if unicodedata.category(char) not in ("Mn", "Mc", "Cf", "Lm"))
    return "".join(_key(char, language.letters, folds) for char in cells)


def _key(char: str, letters: str, folds: dict[str, str]) -> str:
    parts = unicodedata.normalize("NFD", char.casefold())
    forms = [char, *(unicodedata.normalize("NFC", parts[:end]) for end in range(len(parts), 0, -1))]
    forms += [form for mark in parts[1:] if len(form := unicodedata.normalize("NFC", parts[0] + mark)) == 1]
    forms.sort(key=lambda form: form == parts[0] != char)
    keys = (folds.get(form) or _FINAL_FORMS.get(form, form) for form in forms)
    return next((key for key in keys if len(key) == 1 and key in letters), char)


def easiest_first(words: Collection[str], language: Language) -> list[str]:
    alphabet = language.letters
    spelled = {word: keys_for(word, language) for word in words}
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
