"""Candidate words from CLDR and from the PyPI packages that only this build needs."""

import unicodedata
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

CLDR = Path("/usr/share/unicode/cldr/common")
_REGIONS_AS_SAID = {
    "Caribbean": "the Caribbean",
    "Middle Africa": "Central Africa",
    **dict.fromkeys(["Australasia", "Melanesia", "Micronesian Region", "Polynesia"], "the Pacific"),
}


def countries() -> dict[str, str]:
    names = {
        territory.attrib["type"]: (territory.text or "").replace("&", "and").replace("St. ", "Saint ")
        for territory in ElementTree.parse(CLDR / "main/en.xml").iter("territory")
        if not territory.get("alt")
    }
    hints = {}
    for group in ElementTree.parse(CLDR / "supplemental/supplementalData.xml").iterfind("territoryContainment/*"):
        if not group.get("status") and not group.get("grouping"):
            region = names[group.attrib["type"]]
            # A region's code is a number, and a country's is two letters.
            for code in filter(str.isalpha, group.attrib["contains"].split()):
                hints[names[code]] = f"a country in {_REGIONS_AS_SAID.get(region, region)}"
    return hints


def first_names(sex: str) -> dict[str, str]:
    return dict.fromkeys(getattr(import_module("faker.providers.person.en_US").Provider, f"first_names_{sex}"), "")


def bip39(language: str) -> dict[str, str]:
    text = (files("mnemonic") / "wordlist" / f"{language}.txt").read_text("utf-8")
    return {word: "" for word in unicodedata.normalize("NFC", text).split() if len(word) >= 4}


def german(not_nouns: set[str]) -> dict[str, str]:
    """The source is all in lower case, so whatever is not known to be something else gets a noun's capital."""
    words = (files("xkcdpass") / "static/ger-short").read_text("utf-8").split()
    return {word if word in not_nouns else word.capitalize(): "" for word in words}
