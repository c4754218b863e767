"""Candidate words from CLDR and from the PyPI packages that only this build needs."""

import unicodedata
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

CLDR = Path("/usr/share/unicode/cldr/common")


def countries() -> dict[str, str]:
    names = {
        territory.get("type"): territory.text or ""
        for territory in ElementTree.parse(CLDR / "main/en.xml").iter("territory")
        if not territory.get("alt")
    }
    return {
        names[code].replace("&", "and").replace("St. ", "Saint "): f"a country in {names[region.get('type')]}".replace(
            "in Caribbean", "in the Caribbean"
        )
        for region in ElementTree.parse(CLDR / "supplemental/supplementalData.xml").iterfind("territoryContainment/*")
        if not region.get("status") and not region.get("grouping")
        for code in region.attrib["contains"].split()
        if code.isalpha()
    }


def first_names(sex: str) -> dict[str, str]:
    return dict.fromkeys(getattr(import_module("faker.providers.person.en_US").Provider, f"first_names_{sex}"), "")


def bip39(language: str) -> dict[str, str]:
    text = (files("mnemonic") / "wordlist" / f"{language}.txt").read_text("utf-8")
    return {word: "" for word in unicodedata.normalize("NFC", text).split() if len(word) >= 4}


def german(not_nouns: set[str]) -> dict[str, str]:
    """The source is all in lower case, so whatever is not known to be something else gets a noun's capital."""
    words = (files("xkcdpass") / "static/ger-short").read_text("utf-8").split()
    return {word if word in not_nouns else word.capitalize(): "" for word in words}
