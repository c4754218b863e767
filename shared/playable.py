"""What counts as a playable word and as a hint."""

import re
import unicodedata

from shared.limits import HINT_CHARS, WORD_CHARS
from shared.sentences import Problem
from shared.text import clean, is_letter

# Far more than any word or hint needs. Normalising a tower of accents takes time in the square of its height.
MOST_RAW_CHARS = 2000

# The last four are the only letters that draw nothing.
_NEEDS_CLEANING = re.compile(r"[^\w -~‘’“”„–—…¡¿«»]|[\u115f\u1160\u3164\uffa0]")
_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_MARKUP = frozenset("[]{}_*\\@")
# The last two part and join letters, as Persian and Indic spelling need.
_WORD_SYMBOLS = frozenset("+´`°$€£\u200c\u200d")


def tidy(text: str) -> str:
    """Like `clean`, but quick on ordinary accented text and on endless text, which it cuts."""
    if len(text) > MOST_RAW_CHARS:
        text = " ".join(text.split())[:MOST_RAW_CHARS]
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = unicodedata.normalize("NFC", text)
    return clean(text) if _NEEDS_CLEANING.search(text) else " ".join(text.split())


def check_word(text: str) -> str:
    """The cleaned word, or a Problem that never quotes it: a setter's word is secret."""
    word = tidy(text)
    if fault := fault_of(word):
        raise Problem(f"word.{fault}", most=WORD_CHARS)
    return word


def check_hint(text: str) -> str:
    """The cleaned hint, which may be empty, or a Problem."""
    hint = tidy(text)
    if len(hint) > HINT_CHARS:
        raise Problem("hint.too_long", most=HINT_CHARS)
    return hint


def fault_of(word: str) -> str | None:
    """What keeps a tidy word from being played."""
    if not any(map(is_letter, word)):
        return "no_letters"
    if not (word.isalpha() or _PLAIN_WORD.fullmatch(word) or all(map(_fits_in_word, word))):
        return "symbol"
    return "too_long" if len(word) > WORD_CHARS else None


def _fits_in_word(char: str) -> bool:
    return char in _WORD_SYMBOLS or (unicodedata.category(char)[0] in "LMNPZ" and char not in _MARKUP)
