"""Rebuilds words.txt and the packs from the sources and lists/, or only the packs named. See docs/packs.md."""

import sys
from collections.abc import Iterator
from pathlib import Path

from shared import languages
from tools.packs import cldr, english, sources
from tools.packs.foreign import Concepts
from tools.packs.hints import LONGEST_HINT, gives_away
from tools.packs.rating import easiest_first

LISTS = Path(__file__).parent / "lists"
ROOT = Path(__file__).parents[2]
LANGUAGES = {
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
    "french": "fr",
    "german": "de",
    "greek": "el",
    "hebrew": "he",
    "hindi": "hi",
    "hungarian": "hu",
    "icelandic": "is",
    "indonesian": "id",
    "irish": "ga",
    "italian": "it",
    "japanese": "ja",
    "korean": "ko",
    "latvian": "lv",
    "lithuanian": "lt",
    "malay": "ms",
    "norwegian": "no",
    "persian": "fa",
    "polish": "pl",
    "portuguese": "pt",
    "romanian": "ro",
    "russian": "ru",
    "serbian": "sr",
    "slovak": "sk",
    "slovenian": "sl",
    "spanish": "es",
    "swahili": "sw",
    "swedish": "sv",
    "turkish": "tr",
    "ukrainian": "uk",
    "vietnamese": "vi",
    "welsh": "cy",
}


def read_list(name: str) -> dict[str, str]:
    """A line is `entry: hint`, `entry:` for no hint, or single words with spaces between them."""
    path = LISTS / name
    entries: dict[str, str] = {}
    for line in path.read_text("utf-8").splitlines() if path.exists() else ():
        word, colon, hint = line.partition("#")[0].partition(":")
        entries |= {word: hint.strip()} if colon else dict.fromkeys(word.split(), "")
    return entries


def candidates() -> Iterator[tuple[str, dict[str, str]]]:
    familiar = english.familiar(10, 20, 35)
    themed = read_list("animals.allow") | read_list("food.allow")
    everyday = english.words() | {word: hint for word, hint in themed.items() if word in familiar}
    yield "english", everyday
    yield "animals", {}
    yield "food", {}
    yield "programming", {}
    yield "countries", sources.countries()
    yield "boys", sources.first_names("male")
    yield "girls", sources.first_names("female")
    fit = cldr.fit_emoji(read_list("emoji.deny"), read_list("emoji.names"))
    concepts = Concepts(fit, read_list("keywords.allow"), themed | read_list("emoji.hints"))
    larger = {name: sources.bip39(name) for name in ("spanish", "french", "italian", "portuguese")}
    larger["german"] = sources.german(not_nouns=set(read_list("german.allow")))
    for name in LANGUAGES:
        words = concepts.words(language_of(name))
        if name in larger:
            hints = {word.lower(): hint for word, hint in (concepts.loose_hints(language_of(name)) | words).items()}
            # Where the two sources differ in a capital, the list that was read through is right.
            known = {word.lower(): word for word in (*words, *larger[name], *read_list(f"{name}.allow"))}
            words = {word: hints.get(lower, "") for lower, word in known.items()}
        yield name, words


def language_of(name: str) -> languages.Language:
    return languages.known()[LANGUAGES.get(name, languages.ENGLISH)]


def build(name: str, found: dict[str, str]) -> None:
    denied = read_list(f"{name}.deny")
    allowed = {word: hint or found.get(word, "") for word, hint in read_list(f"{name}.allow").items()}
    entries = {word: hint for word, hint in (found | allowed).items() if word not in denied}
    if bad := [
        f"{word}: {hint}" for word, hint in entries.items() if len(hint) > LONGEST_HINT or gives_away(word, hint)
    ]:
        sys.exit("\n".join([f"These {name} hints give their word away or pass {LONGEST_HINT} characters:", *bad]))
    language, is_language = language_of(name), name == "english" or name in LANGUAGES
    lines = [
        f"# title: {language.name if is_language else name.title()}",
        f"# language: {language.code}",
        f"# kind: {'language' if is_language else 'topic'}",
        "# order: easiest first",
        "# built by: python -m tools.packs",
    ]
    lines += [f"{word}\t{entries[word]}".rstrip() for word in easiest_first(entries, language.letters)]
    write(ROOT / "server" / "words" / "packs" / f"{name}.txt", lines)
    if name == "english":
        write(ROOT / "words.txt", sorted(entries))
    print(f"{name}: {len(entries):,} words, {sum(map(bool, entries.values())):,} hints")


def write(path: Path, lines: list[str]) -> None:
    path.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    try:
        for name, found in candidates():
            if name in sys.argv[1:] or not sys.argv[1:]:
                build(name, found)
    except (FileNotFoundError, ModuleNotFoundError) as error:
        sys.exit(f"A source is missing; docs/packs.md says what to install. {error}")
