"""The table of everyday words, each with a description, in the eight languages of the interface."""

import sys
from functools import cache
from pathlib import Path

from server.game.spelling import letters
from server.words.hints import Entry, translated, with_picture
from shared import languages
from tools.packs.hints import gives_away

TABLE = Path(__file__).parent / "table"
# In the order of the table's columns.
PACKS = {
    "everyday": "en",
    "spanish": "es",
    "french": "fr",
    "german": "de",
    "italian": "it",
    "portuguese": "pt",
    "polish": "pl",
    "ukrainian": "uk",
}
_FEWEST_LETTERS = 3

Row = dict[str, Entry]


@cache
def rows() -> list[Row]:
    """Verbs come last, so that a word with two meanings, such as fly, is played as the thing."""
    lines = (line for file in sorted(TABLE.glob("*.txt")) for line in file.read_text("utf-8").splitlines())
    return sorted(map(_row, lines), key=lambda row: row["en"].meaning.startswith("to "))


def _row(line: str) -> Row:
    picture, *cells = line.split("|")
    pairs = [cell.split(": ") for cell in cells]
    if [len(pair) for pair in pairs] != [2] * len(PACKS):
        sys.exit(f"This row needs a picture or nothing, and then `word: description` {len(PACKS)} times:\n{line}")
    if telling := [f"{word}: {text}" for word, text in pairs if gives_away(word, text)]:
        sys.exit("\n".join(["These descriptions give their word away:", *telling]))
    meaning = pairs[0][0]
    pairs[0][0] = meaning.removeprefix("to ")
    return {code: Entry(meaning, picture, *pair) for code, pair in zip(PACKS.values(), pairs, strict=True)}


def pack(code: str) -> dict[str, str]:
    """Each word with its English hint. One that is too short to play still serves as a translation."""
    alphabet = languages.known()[code].letters
    found: dict[str, tuple[str, str]] = {}
    for row in rows():
        own, english = row[code], row["en"]._replace(word=row["en"].meaning)
        if letters.letter_count(own.word, alphabet) >= _FEWEST_LETTERS:
            hint = translated(own, english) or with_picture(own.picture, own.description)
            found.setdefault(own.word.lower(), (own.word, hint))
    return dict(found.values())
