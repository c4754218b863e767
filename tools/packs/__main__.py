"""Rebuilds words.txt and server/words/packs/ from the sources and lists/. See docs/packs.md."""

import sys
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

from tools.packs import english, sources
from tools.packs.hints import LONGEST_HINT, gives_away
from tools.packs.rating import easiest_first

LISTS = Path(__file__).parent / "lists"
ROOT = Path(__file__).parents[2]
OWN_LETTERS = {"spanish": ascii_lowercase.replace("n", "nñ"), "german": ascii_lowercase + "äöü"}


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
    yield "english", english.words() | {word: hint for word, hint in themed.items() if word in familiar}
    yield "animals", {}
    yield "food", {}
    yield "countries", sources.countries()
    yield "boys", sources.first_names("male")
    yield "girls", sources.first_names("female")
    yield "german", sources.german(not_nouns=set(read_list("german.allow")))
    for language in ("spanish", "french", "italian", "portuguese"):
        yield language, sources.bip39(language)


def build(name: str, found: dict[str, str]) -> None:
    denied = read_list(f"{name}.deny")
    entries = {word: hint for word, hint in (found | read_list(f"{name}.allow")).items() if word not in denied}
    if bad := [
        f"{word}: {hint}" for word, hint in entries.items() if len(hint) > LONGEST_HINT or gives_away(word, hint)
    ]:
        sys.exit("\n".join([f"These {name} hints give their word away or pass {LONGEST_HINT} characters:", *bad]))
    alphabet = OWN_LETTERS.get(name, ascii_lowercase)
    lines = [f"# title: {name.title()}", f"# alphabet: {alphabet}", "# order: easiest first"]
    lines += [f"{word}\t{entries[word]}".rstrip() for word in easiest_first(entries, alphabet)]
    write(ROOT / "server" / "words" / "packs" / f"{name}.txt", lines)
    if name == "english":
        write(ROOT / "words.txt", sorted(entries))
    print(f"{name}: {len(entries):,} words, {sum(map(bool, entries.values())):,} hints")


def write(path: Path, lines: list[str]) -> None:
    path.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    try:
        for name, found in candidates():
            build(name, found)
    except (FileNotFoundError, ModuleNotFoundError) as error:
        sys.exit(f"A source is missing; docs/packs.md says what to install. {error}")
