"""Chooses the code page of a file from before Unicode, by which one gives the words of a known language."""

import re
from contextlib import suppress

from shared import languages
from shared.wordlist.report import WordFileError

_WESTERN = "Windows-1252"
ASIAN = ("CP874", "CP932", "CP949", "GBK", "Big5")
# Each with the logarithm of how much rarer it is than the first. Most are what Excel calls CSV.
_CODE_PAGES = {
    _WESTERN: 0,
    **dict.fromkeys((f"Windows-{number}" for number in (1250, 1251, 1253, 1254, 1255, 1256, 1257)), 3),
    **dict.fromkeys(("Mac Roman", "ISO-8859-2", "KOI8-R", "CP850", "CP866", *ASIAN), 6),
}
_MOST_WORDS = 100
# Natural logarithms: the least chance of a byte in real words, and the least lead over any other reading.
_LEAST_LIKELIHOOD = -6.0
_LEAST_LEAD = 2.0
_ODDITY = 8.0
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_OPENING, _CLOSING = "“‘„«¿¡•–—€£§\xa0", "”“’»…–—€°\xa0"


def choose(data: bytes, language: str | None) -> str:
    """Raises a WordFileError when unsure. A language narrows the choice to the code pages that can write it."""
    readings: dict[str, str] = {}
    for page in _able_to_write(language):
        with suppress(UnicodeDecodeError):
            readings.setdefault(data.decode(page), page)
    ranked = sorted(((*_judge(text, page), page) for text, page in readings.items()), reverse=True)
    close = [page for score, is_real, page in ranked if is_real and score > ranked[0][0] - _LEAST_LEAD]
    # Western lists are by far the commonest, and a few accents give no clear lead.
    if _WESTERN in close:
        return _WESTERN
    if len(close) == 1 or (ranked and languages.get(language or "")):
        return ranked[0][2]
    raise WordFileError("file.encoding")


def _able_to_write(language: str | None) -> list[str]:
    known = languages.get(language or "")
    letters = known.letters if known else ""
    written = {page: len(letters.encode(page, "ignore").decode(page)) for page in _CODE_PAGES}
    return [page for page, count in written.items() if count == max(written.values())]


def _judge(text: str, page: str) -> tuple[float, bool]:
    """The logarithm of this reading's chance, and whether it looks like words at all."""
    found = (word for word in _WORD.findall(text) if not word.isascii())
    words = [word.lstrip(_OPENING).rstrip(_CLOSING)[:16] for word in dict.fromkeys(found)][:_MOST_WORDS]
    chance = languages.likelihood(words)
    is_real = chance >= _LEAST_LIKELIHOOD * len("".join(words).encode(page))
    return chance - sum(map(_oddities, words)) * _ODDITY - _CODE_PAGES[page], is_real


def _oddities(word: str) -> int:
    """What a wrong code page makes of a word: a capital or a symbol inside it, or Latin mixed with another script."""
    letters = languages.without_symbols(word)
    scripts, symbols = set(map(languages.script, letters)), len(word.replace("’", "")) - len(letters)
    return (word[1:] != word[1:].lower() and not word.isupper()) + ("LATIN" in scripts and len(scripts) > 1) + symbols
