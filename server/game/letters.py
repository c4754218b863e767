"""Which key reveals which character."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from shared.text import is_letter

LATIN = "abcdefghijklmnopqrstuvwxyz"
BY_FREQUENCY = "eaitronslcupdmhgbyfvwkxzqj"
# A letter brings along the first of these that has it.
_ALPHABETS = (
    LATIN,
    "αβγδεζηθικλμνξοπρστυφχψω",
    "абвгдежзийклмнопрстуфхцчшщъыьэюя",
    "ґєії",
    "ђјљњћџѕ",
    "אבגדהוזחטיכלמנסעפצקרשת",
    "ابتثجحخدذرزسشصضطظعغفقكلمنهوي",
)
# Scripts with too many letters to offer them all.
_VAST = ("LATIN", "CYRILLIC", "ARABIC", "CJK")
_MOST_PADDED = 256
# Letters that Unicode does not take apart, though their readers do.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"} | dict(zip("øłđðħıəŋךםןףץ", "olddhienכמנפצ", strict=True)),
)


@lru_cache(maxsize=4096)
def _fold(char: str, alphabet: str) -> str:
    """The plain letters that a character stands for: `É` gives `e`, `ß` gives `ss`, and `-` nothing."""
    if not is_letter(char):
        return ""
    if char.lower() in alphabet:
        return char.lower()
    parts = "".join(filter(is_letter, unicodedata.normalize("NFKD", char)))
    return parts.casefold().translate(_PLAIN) or char


@lru_cache(maxsize=4096)
def key(char: str, alphabet: str) -> str:
    """The key that reveals a character, or "" if it is shown from the start."""
    return _fold(char, alphabet)[:1]


@lru_cache(maxsize=1)
def keys(text: str, alphabet: str) -> Sequence[str]:
    """Cached, since one move asks for the same word's keys several times."""
    if text.isascii() and text.isalpha():
        return tuple(text.lower())
    return tuple(key(char, alphabet) for char in text)


@lru_cache(maxsize=4096)
def _token(char: str, alphabet: str) -> str:
    return _fold(char, alphabet) or (char if unicodedata.category(char)[0] in "NM" else " ")


def spelling(text: str, alphabet: str) -> str:
    """What a solve must match. Case and accents do not count, and any punctuation is as good as a space."""
    if text.isascii() and text.isalpha():
        return text.lower()
    return " ".join("".join([_token(char, alphabet) for char in text]).split())


def shape(cells: Iterable[str | None], alphabet: str) -> str:
    """Like `spelling`, but one character for each cell, and `?` for a hidden one."""
    return " ".join("".join([_token(cell, alphabet)[0] if cell else "?" for cell in cells]).split())


def mentions(text: str, word: str) -> bool:
    """True if the word is in the text, however it is spaced, accented or capitalised."""
    return spelling(word, LATIN).replace(" ", "") in spelling(text, LATIN).replace(" ", "")


def letter_count(word: str) -> int:
    # The modifier letters begin at U+02B0. A million words need the short cut.
    return len(word) if word.isalpha() and (word.isascii() or max(word) < "\u02b0") else sum(map(is_letter, word))


def alphabet_for(words: Iterable[str], usual: str) -> str:
    """Whole alphabets that cover the words, so that the keys on offer give nothing away."""
    keys = {key(char, usual) for char in set("".join(words))} - {""}
    alphabet = dict.fromkeys(usual if keys & set(usual) else "")
    for letter in sorted(keys):
        if letter not in alphabet:
            alphabet |= dict.fromkeys((_alphabet_around(letter) if len(keys) <= _MOST_PADDED else "") + letter)
    return "".join(alphabet)


def _alphabet_around(letter: str) -> str:
    """Where no alphabet is known, the letter's neighbours in Unicode stand in for one."""
    if known := next((alphabet for alphabet in _ALPHABETS if letter in alphabet), None):
        return known
    script = _script(letter)
    size = 8 if script in _VAST else 128
    start = ord(letter) // size * size
    return "".join(
        char for char in map(chr, range(start, start + size)) if _script(char) == script and key(char, "") == char
    )


def _script(char: str) -> str:
    return unicodedata.name(char, "CJK").split()[0]
