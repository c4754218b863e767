"""Makes other people's text safe to show in a terminal, a page or a log."""

import unicodedata
from functools import lru_cache
from operator import eq

# Letters, marks and symbols that draw nothing, though their Unicode category says otherwise.
_BLANK = frozenset(
    "\u034f\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u180f\u2800\u3164\uffa0"
    + "".join(map(chr, (*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0))))
)
_MOST_STACKED_MARKS = 3
HALF_SPACE = "\u200c"  # part of Persian spelling: it keeps two letters of a word from joining
_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"
_WITHOUT_GLUE = dict.fromkeys(map(ord, (HALF_SPACE, _JOINER, _AS_EMOJI)))
_LOOK_ALIKES = str.maketrans(
    "АВЕЅІЈКМНОРСТУХаеѕіјорсухԁһԛԝӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧοναιɑɡı",
    "ABESIJKMHOPCTYXaesijopcyxdhqwlABEZHIKMNOPTYXovaiagi",
)


def clean(text: str) -> str:
    """One line in NFC, without escape codes, bidi controls, invisible characters or towers of accents."""
    if not (text.isascii() and text.isprintable()):
        # Before, since normalising takes quadratic time in a tower's height; after, since it can split a mark in two.
        text = _visible(unicodedata.normalize("NFC", _visible(text)))
    return " ".join(text.split())


def _visible(text: str) -> str:
    kept: list[str] = []
    marks = 0
    for place, char in enumerate(text):
        kind = unicodedata.category(char)[0]
        if kept and _is_glue(kept[-1], char, text[place + 1 : place + 2]):
            kept.append(char)
        elif char.isspace() or (kind != "C" and char not in _BLANK):
            marks = marks + 1 if kind == "M" else 0
            if marks <= _MOST_STACKED_MARKS:
                kept.append(char)
    return "".join(kept)


def _is_glue(before: str, char: str, after: str) -> bool:
    """An invisible character that changes how its neighbours look: in a Persian word, or in an emoji."""
    if char == HALF_SPACE:
        return _is_arabic(before, "LM") and _is_arabic(after, "L")
    if char == _JOINER:
        return (_is_emoji(before) or before == _AS_EMOJI) and _is_emoji(after)
    return char == _AS_EMOJI and _is_emoji(before)


def _is_emoji(char: str) -> bool:
    return not char.isascii() and unicodedata.category(char) in ("So", "Sk")


def _is_arabic(char: str, kinds: str) -> bool:
    return "\u0620" <= char <= "\u06d5" and unicodedata.category(char)[0] in kinds


def is_letter(char: str) -> bool:
    """Modifier letters, such as the ʻ of Hawaiʻi, are on no keyboard and count as punctuation."""
    return char.isalpha() and unicodedata.category(char) != "Lm"


def same_name(one: str, other: str) -> bool:
    """True if the names differ only by case, width, spacing, invisible characters or look-alike letters."""
    return any(map(eq, _skeletons(one), _skeletons(other)))


@lru_cache(maxsize=1024)
def _skeletons(name: str) -> tuple[str, str]:
    """Two, because a letter and its capital need not look like the same Latin letter."""
    bare = unicodedata.normalize("NFKC", clean(name.translate(_WITHOUT_GLUE))).replace(" ", "")
    return bare.casefold(), bare.translate(_LOOK_ALIKES).casefold()
