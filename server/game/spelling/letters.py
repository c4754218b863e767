"""How a word falls into cells, which key reveals each, and what spells it.

All of it follows from the alphabet in force: a character is revealed by its own key if there is one, and else by that
of the nearest plainer letter. So a round needs only its keys to be finished as it was dealt.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from shared import languages
from shared.text import HALF_SPACE, is_letter

BLANK = "___"
LATIN = "abcdefghijklmnopqrstuvwxyz"
BY_FREQUENCY = "eaitronslcupdmhgbyfvwkxzqj"
# Each of these is one cell, but is spelled as two letters where it has no key of its own.
_PAIRS = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
# Letters that Unicode does not take apart, though their readers do.
_PLAIN = str.maketrans(_PAIRS | dict(zip("øłđðħıəŋךםןףץ", "olddhienכמנפצ", strict=True)))
_FOLDS = {char: key for each in languages.known().values() for key, chars in each.folds.items() for char in chars}
# Unicode files the last two as letters, but Thai and Lao write them onto a consonant.
_CLINGING = HALF_SPACE + "\u0e33\u0eb3"
_JAMO_KEY = re.compile("[ㄱ-ㅣ]")
# Turkish has the keys i and ı. Someone who types capitals on another keyboard means either by I.
_EITHER_I = "I"
_NO_LETTER = re.compile("[^a-z]+")
# With these keys every accent folds, as do katakana and Arabic's forms of Persian letters.
_LOOSE = LATIN + languages.known()["ja"].letters + languages.known()["fa"].letters
# Apostrophes, Hebrew's and Arabic's vowel marks, Arabic's stretching stroke, and the stress mark of a Cyrillic vowel.
_OPTIONAL = re.compile("['`´‘’ʻʼ׳＇\u0591-\u05bd\u05bf-\u05c2\u05c7\u0640\u064b-\u0652\u0670]|(?<=[а-ї])[\u0300\u0301]")
_HYPHEN = re.compile(f" ?[-‐–—־{HALF_SPACE}][- ]*")
# Keyboards differ in which of two characters they give for one letter or quotation mark.
_SAME_SIGN = str.maketrans("كيşţ“”„«»״", 'کیșț""""""')
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")


def cells(text: str, alphabet: str) -> Sequence[str]:
    """A cell is a letter with its marks. The letters of a ligature, and Korean's jamo, get one each."""
    if text.isascii():
        return text
    found: list[str] = []
    for char in text:
        if parts := _parts(char, alphabet):
            found += parts
        elif found:
            found[-1] += char
        else:
            found.append(char)
    return found


@lru_cache(maxsize=16384)
def _parts(char: str, alphabet: str) -> tuple[str, ...]:
    """The cells that a character begins: none if it belongs to the one before."""
    if char in _CLINGING or unicodedata.category(char)[0] == "M":
        return ()
    if "가" <= char <= "힣" and _JAMO_KEY.search(alphabet):
        return tuple(_FOLDS[jamo] for jamo in unicodedata.normalize("NFD", char))
    parts = unicodedata.normalize("NFKC", char)
    return tuple(parts) if len(parts) <= 3 and all(map(is_letter, char + parts)) and parts[1:] else (char,)


@lru_cache(maxsize=16384)
def _fold(char: str, alphabet: str) -> str:
    """The plain letters that a character stands for: `É` gives `e`, `ß` gives `ss`, and `-` nothing."""
    if not is_letter(char):
        return ""
    if char in alphabet:
        return char
    parts = unicodedata.normalize("NFKD", char)
    bare = "".join(filter(is_letter, parts)).casefold() or char
    # Vietnamese ệ loses its tone and keeps its hat.
    with_one_mark = (unicodedata.normalize("NFC", bare + mark) for mark in parts[1:] if unicodedata.combining(mark))
    for form in (char, char.lower(), *with_one_mark, bare):
        for letter in (form, _FOLDS.get(form, "")):
            if len(letter) == 1 and letter in alphabet:
                return letter
    return bare.translate(_PLAIN)


def key(cell: str, alphabet: str) -> str:
    """The key that reveals a cell, or "" if it is shown from the start."""
    return _fold(cell[0], alphabet)[:1]


@lru_cache(maxsize=256)
def keys(text: str, alphabet: str) -> Sequence[str]:
    """The key of each cell. Cached, since one move asks for the same word's keys several times."""
    if _is_simple(text, alphabet):
        return tuple(text.lower())
    return tuple(key(cell, alphabet) for cell in cells(text, alphabet))


def _is_simple(text: str, alphabet: str) -> bool:
    return text.isascii() and text.isalpha() and "ı" not in alphabet


def is_playable(word: str, alphabet: str) -> bool:
    return all(letter in alphabet for letter in keys(word, alphabet))


def letter_count(word: str, alphabet: str = LATIN) -> int:
    """How many cells start hidden."""
    # Below U+0132, the first ligature, each letter is one cell. A list of a million words needs this short cut.
    if word.isalpha() and (word.isascii() or max(word) < "\u0132"):
        return len(word)
    return sum(is_letter(cell[0]) for cell in cells(word, alphabet))


def direction(word: str) -> languages.Direction:
    first = next(filter(is_letter, word))
    return "rtl" if unicodedata.bidirectional(first) in ("R", "AL") else "ltr"


@lru_cache(maxsize=16384)
def sounds(cell: str, alphabet: str) -> tuple[str, ...]:
    """What a solve must have for a cell: nothing for punctuation, two letters for ß, a consonant with its signs."""
    if not (letters := _fold(cell[0], alphabet)):
        return (cell[0],) if unicodedata.category(cell[0])[0] == "N" else ()
    signs = "".join(filter(_is_sign, cell[1:]))
    return (letters[0], letters[1] + signs) if letters in _PAIRS.values() else (letters + signs,)


def _is_sign(mark: str) -> bool:
    """Vowel signs, viramas and Thai tones belong to the spelling. Accents, stress and vowel points do not."""
    kind = unicodedata.combining(mark)
    return mark != HALF_SPACE and (kind in (0, 9) or 84 <= kind < 200)


def spelling(text: str, alphabet: str) -> tuple[str, ...]:
    """What a solve must match. Case, accents, spaces and punctuation do not count."""
    if _is_simple(text, alphabet):
        return tuple(text.lower())
    return tuple(sound for cell in cells(text, alphabet) for sound in sounds(cell, alphabet))


def readings(attempt: str, alphabet: str) -> list[tuple[str, ...]]:
    """Like `spelling`, but with all that each place may stand for."""
    found: list[tuple[str, ...]] = []
    for cell in cells(attempt, alphabet):
        either = [("ı", "i")] if cell == _EITHER_I and "ı" in alphabet else []
        found += either or [(sound,) for sound in sounds(cell, alphabet)]
    return found


def spells(read: Sequence[tuple[str, ...]], spelled: Sequence[str]) -> bool:
    return len(read) == len(spelled) and all(map(tuple.__contains__, read, spelled))


def exact_spelling(text: str, alphabet: str) -> str:
    """What a strict answer is judged by: all but case, apostrophes and optional vowel marks."""
    text = "".join(cells(text, alphabet))
    lower = text.replace("I", "ı").lower().replace("i\u0307", "i") if "ı" in alphabet else text.lower()
    plain = unicodedata.normalize("NFKC", _OPTIONAL.sub("", lower)).translate(_SAME_SIGN)
    return _HYPHEN.sub("-", " ".join(plain.split())).strip("-")


def spells_exactly(attempt: str, word: str, alphabet: str) -> bool:
    """A hyphen may stand for a space or for nothing, but `alot` does not spell `a lot`."""
    typed, wanted = (re.findall("([- ]?)(.)", exact_spelling(text, alphabet)) for text in (attempt, word))
    return len(typed) == len(wanted) and all(
        char == wanted_char and {gap, wanted_gap} != {"", " "}
        for (gap, char), (wanted_gap, wanted_char) in zip(typed, wanted, strict=True)
    )


def pairs(alphabet: str) -> list[str]:
    """The pairs of letters that one cell may stand for, as ß does for ss."""
    return [pair for char, pair in _PAIRS.items() if char not in alphabet]


def plain(text: str) -> str:
    """The text without case, accents, spaces or punctuation, whatever its language."""
    return "".join(spelling(text, _LOOSE))


def mentions(text: str, word: str) -> bool:
    """True if the word or its plural in -s is in the text, however it is spaced, accented or capitalised."""
    return any(_mentions(cells(text, _LOOSE), word))


def blanked(text: str, word: str) -> str:
    """The text with a blank wherever it mentions the word."""
    if text.isascii() and word.isascii() and _NO_LETTER.sub("", word.lower()) not in _NO_LETTER.sub("", text.lower()):
        return text  # This is nearly every hint, and it is asked at each deal.
    while span := next(_mentions(found := cells(text, _LOOSE), word), None):
        text = "".join((*found[: span[0]], BLANK, *found[span[1] :]))
    return text


def _mentions(text: Sequence[str], word: str) -> Iterator[tuple[int, int]]:
    """The runs of cells that spell the word, and begin and end where words do."""
    wanted = plain(word)
    spelled = ["".join(sounds(cell, _LOOSE)) for cell in text]
    if not wanted or wanted not in "".join(spelled):
        return

    def is_gap(place: int) -> bool:
        return place in (0, len(text)) or not (_is_spaced(text[place - 1]) and _is_spaced(text[place]))

    def ends_word(end: int) -> bool:
        endings = ("", "s", "es" if wanted[-1] in "sxzho" else "s") if len(wanted) > 2 else ("",)
        return any("".join(spelled[end : end + len(each)]) == each and is_gap(end + len(each)) for each in endings)

    for start in filter(is_gap, range(len(text))):
        so_far, end = spelled[start], start + 1
        while so_far and so_far != wanted and wanted.startswith(so_far) and end < len(text):
            so_far, end = so_far + spelled[end], end + 1
        if so_far == wanted and ends_word(end):
            yield start, end


def _is_spaced(cell: str) -> bool:
    """True for a letter of a script that puts spaces around its words."""
    return is_letter(cell[0]) and languages.script(cell[0]) not in _UNSPACED
