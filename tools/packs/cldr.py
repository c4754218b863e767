"""Everyday words in many languages from CLDR, each with what it means in English."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

from server.words.hints import is_steady
from tools.packs.sources import CLDR

BLANK = "…"
_CALENDAR = "dates/calendars/calendar[@type='gregorian']"
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_UNITS = "length-meter length-kilometer length-centimeter mass-gram mass-kilogram volume-liter duration-century"
_NUMBERS = [*range(21), *range(30, 101, 10)]
# How far two keywords must go with the same emoji to count as translations.
_LEAST_OVERLAP = 0.7


class Meaning(NamedTuple):
    word: str
    english: str
    picture: str = ""
    context: str = ""  # the rest of a name of which the word is a part
    kind: str = ""  # what to say where the English would give the word away
    related: str = ""  # a picture of something to do with it, for a hint that has nothing else


class Emoji(NamedTuple):
    name: str
    keywords: tuple[str, ...]


@cache
def emoji(code: str) -> dict[str, Emoji]:
    names, keywords = {}, {}
    for entry in ElementTree.parse(CLDR / f"annotations/{code}.xml").iter("annotation"):
        char, text = entry.attrib["cp"], _tidy(entry.text)
        if entry.get("type") == "tts":
            # Hindi names go on with synonyms. Elsewhere a comma starts a clause, as in "man, who runs".
            names[char] = text.partition(", ")[0] if code == "hi" else text
        else:
            keywords[char] = tuple(text.split(" | "))
    return {char: Emoji(name, keywords.get(char, ())) for char, name in names.items() if _is_picture(char[0])}


def _tidy(text: str | None) -> str:
    """Without soft hyphens and marks of direction."""
    return unicodedata.normalize("NFC", re.sub(r"[\xad\u200b\u200e\u200f\u202a-\u202e]", "", text or ""))


def _is_picture(char: str) -> bool:
    return unicodedata.category(char) == "So" and char >= "⌚" and not "■" <= char <= "◿"


def fit_emoji(denied: Collection[str], plainer: Mapping[str, str]) -> dict[str, str]:
    """Their English names, or plainer ones. A denied entry is a whole name, or any one word of a name."""
    return {
        char: plainer.get(name) or re.sub(r"^man (?!.*ing\b|in |with )", "", name)
        for char, (name, _) in emoji("en").items()
        if not any(part in denied for part in (name.lower(), *re.findall(r"\w+", name.lower())))
    }


def names(code: str, fit: dict[str, str]) -> Iterator[Meaning]:
    """Shorter English names come first, so that a word for two pictures gets the plainer one."""
    for char in sorted(fit.keys() & emoji(code).keys(), key=lambda char: (len(fit[char].split()), char)):
        yield Meaning(emoji(code)[char].name, fit[char], char)


def heads_of_names(code: str, fit: dict[str, str]) -> Iterator[Meaning]:
    """The noun of a name of two words, as `apple` is of `green apple`.

    It is the word that, as a keyword, goes with most nearly the same emoji as the last word of the English name.
    """
    for char in sorted(fit.keys() & emoji(code).keys()):
        parts, english = emoji(code)[char].name.lower().split(), emoji("en")[char].name.split()
        if len(parts) != 2 or len(english) > 2 or english[0] in ("man", "woman", "men", "women", "person", "people"):
            continue
        words = [word for word in emoji(code)[char].keywords if word.lower() in parts]
        overlaps = {word: _overlap(code, word, english[-1]) for word in words}
        best = [word for word in words if overlaps[word] == max(overlaps.values())]
        if len(best) == 1 and overlaps[best[0]] > (_overlap(code, best[0], english[0]) if english[1:] else 0):
            context = " ".join(BLANK if part == best[0].lower() else part for part in parts)
            yield Meaning(best[0], fit[char], char, context)


def _overlap(code: str, word: str, english: str) -> float:
    """Dice's coefficient of the emoji that two keywords go with."""
    theirs, ours = _uses(code)[word], _uses("en").get(english, [])
    return 2 * len(set(theirs) & set(ours)) / (len(theirs) + len(ours))


def translated_keywords(code: str, fit: dict[str, str], everyday: Collection[str]) -> Iterator[Meaning]:
    """Pairs a keyword with the English one that goes with the same emoji, where each is the other's one best match."""
    theirs = _uses(code)
    overlaps = {}
    for word, chars in theirs.items():
        shared = Counter(english for char in chars for english in emoji("en")[char].keywords)
        for english, count in shared.items():
            if count > 1 and (overlap := _overlap(code, word, english)) >= _LEAST_OVERLAP:
                overlaps[word, english] = overlap
    rivals: defaultdict[tuple[int, str], list[float]] = defaultdict(list)
    for pair, overlap in overlaps.items():
        for side in enumerate(pair):
            rivals[side].append(overlap)
    for (word, english), overlap in overlaps.items():
        is_best = all(sum(rival >= overlap for rival in rivals[side]) == 1 for side in enumerate((word, english)))
        if is_best and english in everyday:
            # Only a picture of the thing itself: an umbrella has the keyword "clothing".
            pictures = (char for char in theirs[word] if fit.get(char, "").split()[-1:] == [english])
            related = next((char for char in theirs[word] if char in fit), "")
            yield Meaning(word, english, next(filter(is_steady, pictures), ""), related=related)


@cache
def _uses(code: str) -> dict[str, list[str]]:
    uses = defaultdict(list)
    for char, (_, words) in emoji(code).items():
        for word in words if char in emoji("en") else ():
            uses[word].append(char)
    return dict(uses)


def basics(code: str) -> Iterator[Meaning]:
    """Months, days, times, units and numbers."""
    theirs, ours = (ElementTree.parse(CLDR / f"main/{each}.xml").getroot() for each in (code, "en"))

    def text(tree: ElementTree.Element, path: str) -> str:
        return next((_tidy(entry.text) for entry in tree.iterfind(path) if not entry.get("alt")), "")

    def date(part: str, key: object) -> str:
        path = f"{_CALENDAR}/{part}s/{part}Context[@type='%s']/{part}Width[@type='wide']/{part}[@type='{key}']"
        # In a date it may be inflected, and alone it may have a heading's capital.
        alone, in_date = text(theirs, path % "stand-alone"), text(theirs, path % "format")
        return in_date if alone.lower() in ("", in_date.lower()) else alone

    for number, month in enumerate(_MONTHS.split(), 1):
        yield Meaning(date("month", number), month, "📅", kind=f"month {number} of the year")
    for day in _DAYS.split():
        yield Meaning(date("day", day[:3].lower()), day, "📅", kind="a day of the week")
    fields = ("year", "month", "week", "day", "hour", "minute", "second")
    paths = [f"dates/fields/field[@type='{field}']/displayName" for field in fields]
    paths += [f"dates/fields/field[@type='day']/relative[@type='{days}']" for days in (-1, 0, 1)]
    for path in paths:
        word = text(theirs, path)
        yield Meaning(word if code == "de" else word.lower(), text(ours, path), "🕒", kind="a unit of time")
    for unit in _UNITS.split():
        path = f"units/unitLength[@type='long']/unit[@type='{unit}']/unitPattern[@count='one']"
        measure, english = unit.replace("duration", "time").split("-")
        yield Meaning(text(theirs, path).replace("{0}", "").strip(), english, kind=f"a unit of {measure}", related="📏")
    yield from _numbers(code)


def _numbers(code: str) -> Iterator[Meaning]:
    path = CLDR / f"rbnf/{code}.xml"
    rules = {
        ruleset.attrib["type"]: {rule.get("value"): _tidy(rule.text) for rule in ruleset}
        for ruleset in (ElementTree.parse(path).iter("ruleset") if path.exists() else ())
    }

    def spell(number: int, ruleset: str) -> str:
        own = rules.get(ruleset, {})
        rule = own[str(max(int(key) for key in own if key and key.isdigit() and int(key) <= number))] if own else ""
        if other := re.fullmatch(r"=%+([\w-]+)=;", rule):
            return spell(number, other[1])
        return re.sub(r"\[.*|;", "", rule) if str(number) in own else ""

    for number in _NUMBERS:
        yield Meaning(spell(number, "spellout-numbering"), f"the number {number}", str(number))
