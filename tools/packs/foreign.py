"""Chooses the words of a language other than English, and words their hints."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import chain

from server.game.spelling import letters
from shared.languages import Language
from shared.text import clean
from tools.packs import cldr
from tools.packs.cldr import Meaning
from tools.packs.hints import LONGEST_HINT, gives_away

_LONGEST_WORD = 14
# Vietnamese puts a space between the syllables of one word.
_MOST_SPACES = {"vi": 1}
# A key there is a whole syllable, or the vowels are not written.
_SHORT_WORDS = {"ar", "fa", "he", "hi", "ja", "ta", "th"}


class Concepts:
    """What is fit to be a word, decided once, in English, for every language."""

    def __init__(self, fit: dict[str, str], keywords: Collection[str], descriptions: Mapping[str, str]) -> None:
        self._fit = fit
        self._keywords = set(keywords)
        self._descriptions = descriptions

    def words(self, language: Language) -> dict[str, str]:
        code = language.code
        named = [each for each in cldr.names(code, self._fit) if _is_playable(each.word, language)]
        # A keyword is a less sure translation than a name, so it only fills a gap.
        unnamed = self._keywords - {each.english for each in named}
        meanings = chain(
            cldr.basics(code),
            named,
            cldr.translated_keywords(code, self._fit, unnamed),
            cldr.heads_of_names(code, self._fit),
        )
        return self._hinted(meaning for meaning in meanings if _is_playable(meaning.word, language))

    def loose_hints(self, language: Language) -> dict[str, str]:
        """For words that come from another source."""
        code, fit = language.code, self._fit
        return self._hinted(chain(cldr.translated_keywords(code, fit, self._keywords), cldr.keywords(code, fit)))

    def _hinted(self, meanings: Iterable[Meaning]) -> dict[str, str]:
        """A word's first meaning that makes a hint is the one used."""
        found: dict[str, tuple[str, str]] = {}
        for meaning in meanings:
            if hint := self._hint(meaning):
                found.setdefault(meaning.word.lower(), (meaning.word, hint))
        return dict(found.values())

    def _hint(self, meaning: Meaning) -> str:
        word, english, picture, context, kind = meaning
        description = kind or self._descriptions.get(english.lower(), "")
        for text in (f"{english} ({context})",) if context else (english, description):
            hint = f"{picture} {text}".strip()
            if text and len(hint) <= LONGEST_HINT and not gives_away(word, hint) and _plain(word) not in _plain(hint):
                return hint
        return ""


def _plain(text: str) -> str:
    return re.sub(r"[\u0300-\u036f \-]", "", unicodedata.normalize("NFD", text.lower()))


def _is_playable(word: str, language: Language) -> bool:
    shortest = 2 if language.code in _SHORT_WORDS else 3
    return (
        word == clean(word)
        and all(unicodedata.category(char)[0] in "LM" or char in " \u200c" for char in word)
        and letters.is_playable(word, language.letters)
        and word.count(" ") <= _MOST_SPACES.get(language.code, 0)
        and shortest <= letters.letter_count(word, language.letters) <= _LONGEST_WORD
        and word[1:] == word[1:].lower()  # no abbreviations
    )
