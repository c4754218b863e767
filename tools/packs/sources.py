"""Candidate words from lists/, from CLDR and from Faker, which only this build needs."""

from importlib import import_module
from pathlib import Path
from xml.etree import ElementTree

LISTS = Path(__file__).parent / "lists"
CLDR = Path("/usr/share/unicode/cldr/common")
_REGIONS_AS_SAID = {
    "Caribbean": "the Caribbean",
    "Middle Africa": "Central Africa",
    **dict.fromkeys(["Australasia", "Melanesia", "Micronesian Region", "Polynesia"], "the Pacific"),
}


def read_list(name: str) -> dict[str, str]:
    """A line is `entry: hint`, `entry:` for no hint, or single words with spaces between them."""
    path = LISTS / name
    entries: dict[str, str] = {}
    for line in path.read_text("utf-8").splitlines() if path.exists() else ():
        word, colon, hint = line.partition("#")[0].partition(":")
        entries |= {word: hint.strip()} if colon else dict.fromkeys(word.split(), "")
    return entries


def countries() -> dict[str, str]:
    return {name: f"a country in {_REGIONS_AS_SAID.get(region, region)}" for name, region in places("en").values()}


def places(language: str) -> dict[str, tuple[str, str]]:
    """Each country's name and region, by its code."""
    names = {
        territory.attrib["type"]: (territory.text or "").replace("&", "and").replace("St. ", "Saint ")
        if language == "en"
        else territory.text or ""
        for territory in ElementTree.parse(CLDR / f"main/{language}.xml").iter("territory")
        if not territory.get("alt")
    }
    groups = ElementTree.parse(CLDR / "supplemental/supplementalData.xml").iterfind("territoryContainment/*")
    return {
        code: (names[code], names[group.attrib["type"]])
        for group in groups
        if not group.get("status") and not group.get("grouping")
        # A region's code is a number, and a country's is two letters.
        for code in filter(str.isalpha, group.attrib["contains"].split())
    }


def first_names(sex: str) -> dict[str, str]:
    return dict.fromkeys(getattr(import_module("faker.providers.person.en_US").Provider, f"first_names_{sex}"), "")
