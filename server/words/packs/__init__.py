"""The word packs: one file each in this folder, read when first used. docs/packs.md gives the format."""

from functools import cache
from pathlib import Path

from server.game.dictionary import Dictionary
from server.game.letters import LATIN
from shared.wordlist import read_file

DEFAULT = "english"
_FOLDER = Path(__file__).parent


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted((file.stem for file in _FOLDER.glob("*.txt")), key=lambda name: (name != DEFAULT, name)))


@cache
def load(name: str) -> Dictionary:
    file = _FOLDER / f"{name}.txt"
    header, hints = _header(name), read_file(file).entries
    if name == DEFAULT:
        # words.txt says which words there are. The pack adds their hints and order, and others count as hard.
        words = read_file(_words_txt()).entries
        hints = {word: hint for word, hint in hints.items() if word in words} | {
            word: hint for word, hint in words.items() if word not in hints
        }
    rated = header.get("order") == "easiest first"
    return Dictionary(hints, alphabet(name), rated=rated, title=header.get("title", name))


def alphabet(name: str) -> str:
    return _header(name).get("alphabet", LATIN)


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
