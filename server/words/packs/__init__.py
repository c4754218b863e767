"""The word packs: one file each in this folder, read when first used. docs/packs.md gives the format."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from string import ascii_lowercase
from typing import Literal

from server.game.spelling.dictionary import AUTO, Dictionary
from server.words import daily, hints
from shared import languages
from shared.limits import WORD_CHARS

DEFAULT = "english"
_FOLDER = Path(__file__).parent
_loaded: dict[str, Dictionary] = {}


@dataclass(frozen=True)
class Description:
    title: str
    language: str
    kind: Literal["topic", "language"]


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted((file.stem for file in _FOLDER.glob("*.txt")), key=lambda name: (name != DEFAULT, name)))


def describe(name: str) -> Description:
    """Reads only the header, and only once."""
    header = _header(name)
    kind: Literal["topic", "language"] = "language" if header.get("kind") == "language" else "topic"
    return Description(header.get("title", name), header.get("language", languages.ENGLISH), kind)


def is_loaded(name: str, hint_language: str = languages.ENGLISH) -> bool:
    return name in _loaded and all(map(hints.is_loaded, _glossaries(name, hint_language)))


def load(name: str, hint_language: str = languages.ENGLISH) -> Dictionary:
    if name not in _loaded:
        # Two threads may both read it; they then share the first one's.
        _loaded.setdefault(name, _read(name))
    glossaries = _glossaries(name, hint_language)
    return _translated(_loaded[name], *glossaries) if glossaries else _loaded[name]


def _glossaries(name: str, hint_language: str) -> tuple[str, ...]:
    """The languages of the words and of their hints, or none if the pack's file has the right hints already.

    A built pack's file has them in English. Nothing is known of those in a pack that somebody typed.
    """
    own, asked = describe(name).language, languages.get(hint_language)
    wanted = asked.code if asked and asked.code in hints.glossary_languages() else own
    return (own, wanted) if wanted != languages.ENGLISH and "built by" in _header(name) else ()


@lru_cache(maxsize=64)
def _translated(pack: Dictionary, language: str, hint_language: str) -> Dictionary:
    return pack.with_hints(hints.Translated(pack, language, hint_language))


def daily_word(name: str, day: date) -> str:
    """By the order that ships with the pack. One that somebody added has none, so its order follows from its words."""
    pack, file = load(name), _FOLDER / "daily" / f"{name}.txt"
    shipped = file.read_text("utf-8").splitlines() if file.exists() else []
    if word := daily.word_on(day, shipped, pack.pool()):
        return word
    order = daily.first_order(pack)
    return order[day.toordinal() % len(order)]


def _alphabet(name: str) -> str:
    language = languages.get(describe(name).language)
    return _header(name).get("alphabet", language.letters if language else ascii_lowercase)


def _read(name: str) -> Dictionary:
    header, entries = _header(name), _entries(name)
    if name == DEFAULT:
        # words.txt says which words there are. The pack adds their hints and order, and others count as hard.
        words = _typed_entries(_words_txt())
        entries = {word: hint for word, hint in entries.items() if word in words} | {
            word: hint for word, hint in words.items() if word not in entries
        }
    rated = header.get("order") == "easiest first"
    language = None if "alphabet" in header else header.get("language", AUTO)
    return Dictionary(entries, _alphabet(name), language=language, rated=rated, title=describe(name).title)


def _typed_entries(file: Path) -> dict[str, str]:
    """The word-file reader is slow to import, and words.txt as it ships has no need of it."""
    if re.fullmatch(rb"(?:[a-z]{1,%d}\r?\n){100,}" % WORD_CHARS, data := file.read_bytes()):
        return dict.fromkeys(data.decode().split(), "")
    from shared.wordlist import read_file

    return read_file(file).entries


def _entries(name: str) -> dict[str, str]:
    """A built pack is known to be clean. One that somebody typed is read as any word file is."""
    file = _FOLDER / f"{name}.txt"
    if "built by" not in _header(name):
        return _typed_entries(file)
    lines = file.read_text("utf-8-sig").splitlines()
    rows = (line.partition("\t") for line in lines if line.strip() and not line.startswith("#"))
    return {word: hint for word, _, hint in rows}


@cache
def _header(name: str) -> dict[str, str]:
    header = {}
    with (_FOLDER / f"{name}.txt").open(encoding="utf-8-sig") as lines:
        while (line := lines.readline()).startswith("#"):
            field, _, value = line[1:].partition(":")
            header[field.strip()] = value.strip()
    return header


def _words_txt() -> Path:
    in_wheel, in_checkout = (folder / "words.txt" for folder in _FOLDER.parents[1:3])
    return in_wheel if in_wheel.exists() else in_checkout
