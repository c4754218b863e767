"""A pack's hints in another language than English, worded from one glossary for each language."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import NamedTuple

from server.game.spelling.dictionary import Dictionary
from shared import languages

GLOSSARIES = Path(__file__).parent / "glossaries"
# Letters that often stand for one sound become one, so that taxi, таксі and taksi are seen to be the same word.
_SOUNDS = str.maketrans(
    dict(zip("абвгґдеєзиіїйклмнопрстуфхцыэ", "abvggdeeziiiiklmnoprstufhkie", strict=True))
    | {"ж": "j", "ч": "kh", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "ь": ""}
    | {"c": "k", "q": "k", "x": "ks", "y": "i", "w": "v", "ł": "l"}
)
_TELLING_START = 5
_MOST_ALIKE = 0.85


class Entry(NamedTuple):
    """A line of a glossary. `meaning` is in English, and joins the glossaries to each other."""

    meaning: str
    picture: str
    word: str
    description: str = ""


class Glossary:
    def __init__(self, language: str) -> None:
        lines = (GLOSSARIES / f"{language}.tsv").read_text("utf-8").splitlines()
        # Backwards, so that the first of two lines with one word or one meaning is kept.
        entries = [Entry(*line.split("\t")) for line in reversed(lines)]
        self.by_word = {entry.word: entry for entry in entries}
        self.by_meaning = {entry.meaning: entry for entry in entries}


_loaded: dict[str, Glossary] = {}


@cache
def glossary_languages() -> frozenset[str]:
    return frozenset(file.stem for file in GLOSSARIES.glob("*.tsv"))


def is_loaded(language: str) -> bool:
    return language in _loaded


def _glossary(language: str) -> Glossary:
    if language not in _loaded:
        # Two threads may both read it; they then share the first one's.
        _loaded.setdefault(language, Glossary(language))
    return _loaded[language]


class Translated(Mapping[str, str]):
    """Each hint is worded when it is looked up, so a pair of languages costs no more memory than its glossaries."""

    def __init__(self, pack: Dictionary, language: str, hint_language: str) -> None:
        self._pack = pack
        self._is_english = language == languages.ENGLISH
        self._own, self._wanted = _glossary(language), _glossary(hint_language)

    def __getitem__(self, word: str) -> str:
        in_english = self._pack.hint(word)
        fallback = in_english if self._is_english else ""
        # A word without a hint is a first name, and April is then no month.
        if not in_english or not (own := self._own.by_word.get(word)):
            return fallback
        wanted = self._wanted.by_meaning.get(own.meaning)
        return translated(own, wanted) or fallback or with_picture(own.picture, own.description) or own.picture

    def __iter__(self) -> Iterator[str]:
        return iter(self._pack.pool())

    def __len__(self) -> int:
        return len(self._pack)


def translated(own: Entry, wanted: Entry | None) -> str:
    """The other language's word, or else its description, or nothing if both would tell the word."""
    texts = (wanted.word, wanted.description) if wanted else ()
    return with_picture(own.picture, next((text for text in texts if text and not resembles(own.word, text)), ""))


def with_picture(picture: str, text: str) -> str:
    return f"{picture} {text}" if text and is_steady(picture) else text


def is_steady(picture: str) -> bool:
    """Terminals disagree on the width of joined emoji and of those that are also text, which would shift a line."""
    return len(picture) == 1 and unicodedata.east_asian_width(picture) == "W"


def resembles(word: str, text: str) -> bool:
    """True if the text holds the word, or a word that is spelled nearly like a part of it."""
    parts, others = _sounded(word), _sounded(text)
    if "".join(parts) in "".join(others):
        return True
    return any(_are_alike(part, other) for part in parts for other in others if min(len(part), len(other)) > 3)


def _sounded(text: str) -> list[str]:
    bare = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFD", text.casefold()))
    return re.sub(r"(.)\1", r"\1", bare.replace("ph", "f").translate(_SOUNDS)).replace("-", " ").split()


def _are_alike(part: str, other: str) -> bool:
    return (
        other.startswith(part[:-1][:_TELLING_START])
        or sorted(part) == sorted(other)
        or SequenceMatcher(None, part, other).ratio() >= _MOST_ALIKE
    )
