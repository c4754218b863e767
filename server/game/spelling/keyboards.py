"""Which keys a list or a word is played with, and how common each key is."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from random import Random

from server.game.spelling import letters
from shared import languages
from shared.text import clean

MOST_KEYS = 64
LEAST_IN_TRAY = 30
CHARACTER = re.compile("[\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0002f7ff\U00030000-\U0003ffff]")
# Scripts with too many letters to offer them all.
_VAST_SCRIPTS = ("LATIN", "CYRILLIC", "ARABIC")


def widened(alphabet: str, words: Collection[str]) -> str:
    """The alphabet with the whole of each other one that the words need, so that the keys give nothing away.

    It may come to more keys than can be offered, and never gains a Chinese character.
    """
    likeliest = languages.get(languages.detect(words))
    alphabets = [each.letters for each in (likeliest, *languages.known().values()) if each]
    for char in sorted(set(CHARACTER.sub("", "".join(words)))):
        if len(alphabet) <= 4 * MOST_KEYS and not letters.is_playable(char, alphabet):
            whole = next((each for each in alphabets if letters.is_playable(char, each)), "") or _unicode_neighbours(
                char
            )
            alphabet = "".join(dict.fromkeys(alphabet + whole))
    return alphabet


def for_word(word: str, alphabet: str, rng: Random) -> str:
    """Keys for a word that is on its own: whole alphabets if they will do, or else a tray."""
    whole = widened(alphabet, [word])
    if len(whole) <= MOST_KEYS and letters.is_playable(word, whole):
        return whole
    return tray(letters.keys(word, whole), (), whole, rng)


def _unicode_neighbours(char: str) -> str:
    """Where no alphabet is known, the letter's neighbours in Unicode stand in for one."""
    own = "".join(letters.keys(char, ""))
    script = languages.script(own[0])
    size = 8 if script in _VAST_SCRIPTS else 128
    start = ord(own[0]) // size * size
    block = filter(clean, map(chr, range(start, start + size)))  # A few letters draw nothing.
    return "".join(each for each in block if languages.script(each) == script and letters.key(each, "") == each) + own


def tray(own: Iterable[str], decoys: Sequence[str], alphabet: str, rng: Random) -> str:
    """The keys that are needed, among as many decoys as there is room for, in an order that tells nothing.

    If the decoys run out, the alphabet fills up, mixed with common Chinese characters if there are any to hide.
    """
    keys = set(own) - {""}
    size = min(MOST_KEYS, max(LEAST_IN_TRAY, 2 * len(keys)))
    characters = _common_characters() if any(map(CHARACTER.match, keys)) else ""
    for more in (decoys, [*alphabet, *rng.sample(characters, min(len(characters), 2 * MOST_KEYS))]):
        for key in rng.sample(more, min(len(more), 2 * MOST_KEYS)):
            if len(keys) < size:
                keys.add(key)
    return "".join(sorted(keys))


@cache
def _common_characters() -> str:
    return "".join(filter(CHARACTER.match, languages.known()["zh"].frequency))


def commonest_first(code: str) -> str:
    """The keys of a language. Where it is not known, English stands in."""
    language = languages.get(code)
    return _commonest_first(language.code) if language and language.code != languages.ENGLISH else letters.BY_FREQUENCY


@cache
def _commonest_first(code: str) -> str:
    language = languages.known()[code]
    counts = Counter(dict.fromkeys(language.letters, 0))
    for char, count in language.frequency.items():
        counts.update(dict.fromkeys(counts.keys() & letters.keys(char, language.letters), count))
    return "".join(key for key, _ in counts.most_common())
