"""What is known of each language's letters, and which language a list of words is in. See docs/languages.md."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from math import log
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

Direction = Literal["ltr", "rtl"]
ENGLISH = "en"
UNKNOWN = "und"  # BCP 47 for "undetermined"
EDGE = "_"  # stands before and after a word in a pair of letters
PER = 100_000

_FOLDER = Path(__file__).parent
_ALIASES = {"nb": "no", "nn": "no", "tl": "fil", "iw": "he", "in": "id"}
_MOST_WORDS = 120
_MOST_CHARS = 16
# A list is English if fewer of its words than this go beyond a to z: they are strays.
_STRAY_SHARE = 0.02
# Up to this share, they count only if the other words bear them out.
_FEW_SHARE = 0.1
# The rest are natural logarithms of chances.
_UNSEEN_LETTER = -12.0
_OTHER_SCRIPT = -20.0
_LOAN_WORD = -12.0  # the most that one word can count against a language
# Each word in a to z speaks for English, and more so if all else is one accent that English keeps in its loan words.
_PLAIN_WORD = 0.7
_PLAIN_WORD_BESIDE_A_LOAN = 2.5
_ONE_LOAN = re.compile("[a-z]*[àâçèéêïñô][a-z]*")


class Language(Struct, frozen=True):
    code: str
    name: str  # its own name for itself
    letters: str  # its keys, in its own order
    direction: Direction = "ltr"
    folds: dict[str, str] = {}  # for a key, the characters that it reveals though Unicode does not say so
    has_characters: bool = False  # it also writes Chinese characters, which no keyboard can hold

    @property
    def frequency(self) -> dict[str, int]:
        """How many of 100,000 written characters are each one, commonest first. `é` is counted apart from `e`."""
        return _counts()[self.code].frequency


class _Counts(Struct):
    frequency: dict[str, int]
    pairs: dict[int, str]  # by the logarithm of how much commoner they are than chance


class _Model:
    """Gives the chance of a word in one language, each character depending on the one before."""

    def __init__(self, counts: _Counts) -> None:
        self.scripts = {script(char) for char in list(counts.frequency)[:60] if counts.frequency[char] >= PER // 500}
        self._chars = {char: log(count / PER) for char, count in counts.frequency.items()}
        self._pairs = {(pair[0], pair[1]): lift for lift, pairs in counts.pairs.items() for pair in pairs.split()}

    def score(self, word: str) -> float:
        alone = sum(self._chars.get(char) or self._unseen(char) for char in word)
        return alone + sum(self._pairs.get(pair, 0) for pair in pairwise(EDGE + word + EDGE))

    def _unseen(self, char: str) -> float:
        return _UNSEEN_LETTER if script(char) in self.scripts else _OTHER_SCRIPT


@cache
def known() -> dict[str, Language]:
    """By code. Where a list could be in either of two languages, the earlier is the likelier."""
    languages = msgspec.json.decode((_FOLDER / "languages.json").read_bytes(), type=list[Language])
    return {language.code: language for language in languages}


def codes() -> tuple[str, ...]:
    return tuple(known())


def get(code: str) -> Language | None:
    """For a code such as `pt`, `pt-BR` or `pt_BR.UTF-8`."""
    first = re.split(r"[^a-z]", code.lower(), maxsplit=1)[0]
    return known().get(_ALIASES.get(first, first))


def detect(words: Iterable[str]) -> str:
    """The code of the language that the list as a whole is in, or `und` if its script is that of no known language."""
    listed = list(words)
    if sum(not word.isascii() for word in listed) <= len(listed) * _STRAY_SHARE:
        return ENGLISH
    sample = list(filter(None, map(without_symbols, _sample(listed))))
    plain, marked = list(filter(str.isascii, sample)), [word for word in sample if not word.isascii()]
    if not marked:
        return ENGLISH
    totals = _totals(sample, _PLAIN_WORD_BESIDE_A_LOAN if _ONE_LOAN.fullmatch("".join(sample)) else _PLAIN_WORD)
    code = max(totals, key=totals.__getitem__, default=UNKNOWN)
    if len(marked) > len(sample) * _FEW_SHARE:
        return code
    totals = _totals(plain, 0)
    is_its_own = any(known()[code].frequency.keys() >= set(word) for word in marked)
    return code if is_its_own and totals[code] > totals[ENGLISH] else ENGLISH


def _totals(words: list[str], for_english: float) -> dict[str, float]:
    """The logarithm of the words' chance in each language of their usual script."""
    usual = Counter(name for word in words for name in sorted(set(map(script, word)))).most_common(1)[0][0]
    scores = {
        code: [model.score(word) + for_english * (code == ENGLISH and word.isascii()) for word in words]
        for code, model in _models().items()
        if usual in model.scripts
    }
    floors = [max(each) + _LOAN_WORD for each in zip(*scores.values(), strict=True)]
    return {code: sum(map(max, scores[code], floors)) - 2 * log(place) for place, code in enumerate(scores, 1)}


def written(word: str) -> str:
    """The characters of a word as they are counted: in lower case, with Korean as jamo, without ASCII's non-letters."""
    word = unicodedata.normalize("NFKC", word).replace("İ", "i").lower()
    word = re.sub("[가-힣]+", lambda syllables: unicodedata.normalize("NFD", syllables[0]), word)
    return re.sub(r"[\x00-`{-\x7f\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u200c’ʼ]", "", word)


def without_symbols(word: str) -> str:
    return "".join(char for char in word if unicodedata.category(char)[0] in "LM")


@lru_cache(maxsize=4096)
def script(char: str) -> str:
    return unicodedata.name(char, "CJK").split()[0]


def _sample(words: list[str]) -> list[str]:
    return [written(word[:_MOST_CHARS]) for word in words[:: len(words) // (_MOST_WORDS + 1) + 1]]


@cache
def _counts() -> dict[str, _Counts]:
    return msgspec.json.decode((_FOLDER / "languages.counts.json").read_bytes(), type=dict[str, _Counts])


@cache
def _models() -> dict[str, _Model]:
    return {code: _Model(_counts()[code]) for code in known()}
