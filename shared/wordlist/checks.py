"""What counts as a playable word and as a hint."""

import re
import unicodedata

from shared.limits import HINT_CHARS, WORD_CHARS
from shared.text import clean, is_letter

Entry = tuple[int, str, str]  # line, word, hint

# Far more than any word or hint needs. Normalising a tower of accents takes time in the square of its height.
MOST_RAW_CHARS = 2000

# The last four are the only letters that draw nothing.
_NEEDS_CLEANING = re.compile(r"[^\w -~‘’“”„–—…¡¿«»]|[\u115f\u1160\u3164\uffa0]")
_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_MARKUP = frozenset("[]{}_*\\@")
_WORD_SYMBOLS = frozenset("+´`°$€£")


def tidy(text: str) -> str:
    """Like `clean`, but quick on ordinary accented text and on endless text, which it cuts."""
    if len(text) > MOST_RAW_CHARS:
        text = " ".join(text.split())[:MOST_RAW_CHARS]
    text = unicodedata.normalize("NFC", text)
    return clean(text) if _NEEDS_CLEANING.search(text) else " ".join(text.split())


def check_word(text: str) -> str:
    """The cleaned word, or ValueError with a reason that never quotes it: a setter's word is secret."""
    word = text
    if not (text.isascii() and text.isalpha()):
        word = tidy(text)
        if not any(map(is_letter, word)):
            raise ValueError("it has no letters")
        if not (word.isalpha() or _PLAIN_WORD.fullmatch(word) or all(map(_fits_in_word, word))):
            raise ValueError("it has a symbol that is not a letter, a digit or ordinary punctuation")
    if len(word) > WORD_CHARS:
        raise ValueError(f"it is longer than {WORD_CHARS} characters")
    return word


def check_hint(text: str) -> str:
    """The cleaned hint, which may be empty, or ValueError with the reason."""
    hint = tidy(text)
    if len(hint) > HINT_CHARS:
        raise ValueError(f"it is longer than {HINT_CHARS} characters")
    return hint


def _fits_in_word(char: str) -> bool:
    return char in _WORD_SYMBOLS or (unicodedata.category(char)[0] in "LMNPZ" and char not in _MARKUP)
