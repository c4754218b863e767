"""Rebuilds words.txt, the packs and their glossaries, or only the packs named. See docs/packs.md."""

import sys
from pathlib import Path

from server.words import daily, packs
from server.words.hints import GLOSSARIES, Entry
from shared import languages
from tools.packs import cldr, english, everyday, glossaries, sources
from tools.packs.foreign import Concepts
from tools.packs.hints import LONGEST_HINT, gives_away
from tools.packs.rating import easiest_first
from tools.packs.sources import read_list

ROOT = Path(__file__).parents[2]
PACKS = ROOT / "server" / "words" / "packs"
FROM_CLDR = {
    "arabic": "ar",
    "bulgarian": "bg",
    "catalan": "ca",
    "croatian": "hr",
    "czech": "cs",
    "danish": "da",
    "dutch": "nl",
    "estonian": "et",
    "filipino": "fil",
    "finnish": "fi",
    "greek": "el",
    "hebrew": "he",
    "hindi": "hi",
    "hungarian": "hu",
    "icelandic": "is",
    "indonesian": "id",
    "irish": "ga",
    "japanese": "ja",
    "korean": "ko",
    "latvian": "lv",
    "lithuanian": "lt",
    "malay": "ms",
    "norwegian": "no",
    "persian": "fa",
    "romanian": "ro",
    "russian": "ru",
    "serbian": "sr",
    "slovak": "sk",
    "slovenian": "sl",
    "swahili": "sw",
    "swedish": "sv",
    "turkish": "tr",
    "vietnamese": "vi",
    "welsh": "cy",
}
TOPICS = ("animals", "boys", "countries", "food", "girls", "phrases", "programming")
TITLES = {"everyday": "Everyday English"}
LANGUAGES = {"english": languages.ENGLISH} | everyday.PACKS | FROM_CLDR


def concepts() -> Concepts:
    fit = cldr.fit_emoji(read_list("emoji.deny"), read_list("emoji.names"))
    return Concepts(fit, read_list("keywords.allow"), _themed() | read_list("emoji.hints"))


def _themed() -> dict[str, str]:
    return read_list("animals.allow") | read_list("food.allow")


def candidates(name: str) -> dict[str, str]:
    """The words and hints that a pack's source gives, before its lists add and remove some."""
    if name in everyday.PACKS:
        return everyday.pack(everyday.PACKS[name])
    if name in FROM_CLDR:
        source = concepts()
        return {meaning.word: source.hint(meaning) for meaning in source.words(language_of(name))}
    match name:
        case "english":
            familiar = english.familiar(10, 20, 35)
            return english.words() | {word: hint for word, hint in _themed().items() if word in familiar}
        case "countries":
            return sources.countries()
        case "boys" | "girls":
            return sources.first_names("male" if name == "boys" else "female")
    return {}


def language_of(name: str) -> languages.Language:
    return languages.known()[LANGUAGES.get(name, languages.ENGLISH)]


def build(name: str) -> None:
    found, denied = candidates(name), read_list(f"{name}.deny")
    allowed = {word: hint or found.get(word, "") for word, hint in read_list(f"{name}.allow").items()}
    entries = {word: hint for word, hint in (found | allowed).items() if word not in denied}
    # The table has its own check, which lets a translation such as "friend" for Freund pass.
    checked = {} if name in everyday.PACKS else entries
    if bad := [
        f"{word}: {hint}" for word, hint in checked.items() if len(hint) > LONGEST_HINT or gives_away(word, hint)
    ]:
        sys.exit("\n".join([f"These {name} hints give their word away or pass {LONGEST_HINT} characters:", *bad]))
    language, is_language = language_of(name), name in LANGUAGES
    lines = [
        f"# title: {TITLES.get(name, language.name if is_language else name.title())}",
        f"# language: {language.code}",
        f"# kind: {'language' if is_language else 'topic'}",
        "# order: easiest first",
        "# built by: python -m tools.packs",
    ]
    lines += [f"{word}\t{entries[word]}".rstrip() for word in easiest_first(entries, language.letters)]
    write(PACKS / f"{name}.txt", lines)
    if name == "english":
        write(ROOT / "words.txt", sorted(entries))
    if not (order := PACKS / "daily" / f"{name}.txt").exists():
        write(order, daily.first_order(packs.load(name)))
    if is_language and name != "english":
        write(GLOSSARIES / f"{language.code}.tsv", ["\t".join(each).rstrip() for each in glossary(name, entries)])
    print(f"{name}: {len(entries):,} words, {sum(map(bool, entries.values())):,} hints")


def glossary(name: str, entries: dict[str, str]) -> list[Entry]:
    language = language_of(name)
    if name in everyday.PACKS:
        return glossaries.of_table(language.code, concepts().translations(language.code))
    return glossaries.of_pack(entries, concepts().words(language))


def write(path: Path, lines: list[str]) -> None:
    path.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - {*TOPICS, *LANGUAGES}:
        sys.exit(f"There is no pack called {', '.join(sorted(unknown))}.")
    try:
        for name in sys.argv[1:] or (*TOPICS, *LANGUAGES):
            build(name)
    except (FileNotFoundError, ModuleNotFoundError) as error:
        sys.exit(f"A source is missing; docs/packs.md says what to install. {error}")
