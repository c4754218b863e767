"""The glossaries, which join the words of all languages by what they mean in English."""

from collections.abc import Iterable, Mapping
from functools import cache

from server.words.hints import Entry
from tools.packs import everyday, sources
from tools.packs.cldr import Meaning


def of_table(code: str, translations: Iterable[Meaning]) -> list[Entry]:
    """The table's words, and for other packs' hints the countries and what else has an emoji."""
    entries = {row[code].meaning: row[code] for row in everyday.rows()}
    places = sources.places(code)
    countries = (Entry(name, "", *places[country]) for country, (name, _) in sources.places("en").items())
    for entry in (*map(_entry, translations), *countries):
        entries.setdefault(entry.meaning, entry)
    return list(entries.values())


def of_pack(hints: Mapping[str, str], meanings: Iterable[Meaning]) -> list[Entry]:
    """A word that was added to those from CLDR has its meaning as its hint.

    A word that was cut from a longer name comes last, since it is the looser translation.
    """
    found = {meaning.word: meaning for meaning in meanings}
    played = (found.get(word, Meaning(word, hint)) for word, hint in sorted(hints.items()))
    return [_entry(meaning) for meaning in sorted(played, key=lambda meaning: bool(meaning.context))]


def _entry(meaning: Meaning) -> Entry:
    english = _in_the_table().get(meaning.english, meaning.english)
    return Entry(english, meaning.picture or _pictures().get(english) or meaning.related, meaning.word)


@cache
def _pictures() -> dict[str, str]:
    return {row["en"].meaning: row["en"].picture for row in everyday.rows()}


@cache
def _in_the_table() -> dict[str, str]:
    numbers = {f"the number {picture}": meaning for meaning, picture in _pictures().items() if picture.isdigit()}
    return numbers | sources.read_list("meanings.same")
