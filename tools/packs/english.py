"""Familiar English base forms from SCOWL, each with the WordNet gloss of its commonest sense."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tools.packs.hints import LONGEST_HINT, gives_away

SCOWL = Path("/usr/share/dict/scowl")
WORDNET = Path("/usr/share/wordnet")
_PARTS_OF_SPEECH = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# Where a long gloss can stop and still be a definition.
_BREAK = re.compile(
    r",? (?:especially|usually|typically|often|such as|as in|as by|as if|esp\.|e\.g\.|i\.e\.|including|characterized"
    r"|consisting|having|but|so that|in order)\b|: | ?--"
)


class Sense(NamedTuple):
    uses: int
    number: int
    part_of_speech: str
    gloss: str


def familiar(*levels: int) -> set[str]:
    return {
        word
        for level in levels
        for spelling in ("english", "american")
        for word in (SCOWL / f"{spelling}-words.{level}").read_text("utf-8", "replace").split()
        if re.fullmatch("[a-z]{4,12}", word)
    }


def words() -> dict[str, str]:
    """Only those with a usable gloss: the others are mostly dull derivatives, and the good ones are in the lists."""
    senses = _senses()
    irregular = {line.split()[0] for part in ("noun", "verb", "adj") for line in _lines(f"{part}.exc")}
    often_used = {word for word in familiar(35) if sum(sense.uses for sense in senses.get(word, ())) >= 3}
    return {
        word: hint
        for word in (familiar(10, 20) | often_used) & senses.keys() - irregular
        if not any(base in senses for base in _bases(word)) and (hint := _hint(word, senses[word]))
    }


def _bases(word: str) -> Iterator[str]:
    """What the word would be an inflection or a mere adverb of."""
    if match := re.fullmatch(r"(.{2,}[^e])(ed)|(.{3,})(ing|est|ly)|(.{2,}[^su])(s)", word):
        stem, ending = filter(None, match.groups())
        yield from (stem, re.sub("ie?$", "y", stem), re.sub(r"(.)\1$|al$", r"\1", stem))
        if ending != "s":
            yield stem + ("le" if ending == "ly" else "e")


def _lines(name: str) -> list[str]:
    return [line for line in (WORDNET / name).read_text("utf-8").splitlines() if not line.startswith(" ")]


def _senses() -> dict[str, list[Sense]]:
    synsets = {(part, line[:8]): line for part in set(_PARTS_OF_SPEECH.values()) for line in _lines(f"data.{part}")}
    senses = defaultdict(list)
    for line in _lines("index.sense"):
        key, offset, number, uses = line.split()
        word, kind = key.split("%")
        part = _PARTS_OF_SPEECH[kind[0]]
        members, gloss = synsets[part, offset].split(" | ", 1)
        # The index is in lower case; the synset tells "turkey" from "Turkey".
        if f" {word} " in members or f" {word}(" in members:
            senses[word].append(Sense(int(uses), int(number), part, gloss))
    return senses


def _hint(word: str, senses: list[Sense]) -> str:
    """From the commonest sense alone: no hint is better than one for a sense that nobody thinks of."""
    sense = min(senses, key=lambda sense: (-sense.uses, sense.number, sense.part_of_speech != "noun"))
    gloss = re.sub(r" ?\([^)]*\)", "", sense.gloss.split('"')[0])
    for clause in gloss.split(";")[:2]:
        clause = clause.strip(" :,.")
        if sense.part_of_speech == "verb" and not clause.startswith("to "):
            clause = f"to {clause}"
        for end in (len(clause), *reversed([match.start() for match in _BREAK.finditer(clause)])):
            hint = clause[:end]
            if " " in hint.removeprefix("to ") and len(hint) <= LONGEST_HINT and not gives_away(word, hint):
                return hint
    return ""
