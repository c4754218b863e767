"""Chooses the words of a language that the everyday table lacks, and words their English hints."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from itertools import chain

from server.game.spelling import letters
from server.words.hints import with_picture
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

    def words(self, language: Language) -> list[Meaning]:
        """A word's first meaning that makes a hint is the one used."""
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
        found: dict[str, Meaning] = {}
        for meaning in meanings:
            if _is_playable(meaning.word, language) and self.hint(meaning):
                found.setdefault(meaning.word.lower(), meaning)
        return list(found.values())

    def translations(self, code: str) -> list[Meaning]:
        """What the words of the other languages mean in this one. These need not be playable."""
        meanings = chain(
            cldr.basics(code), cldr.names(code, self._fit), cldr.translated_keywords(code, self._fit, self._keywords)
        )
        return [meaning for meaning in meanings if meaning.word]

    def hint(self, meaning: Meaning) -> str:
        word, english, context = meaning.word, meaning.english, meaning.context
        description = meaning.kind or self._descriptions.get(english.lower(), "")
        for text in (f"{english} ({context})",) if context else (english, description):
            hint = with_picture(meaning.picture, text)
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
