"""Every sentence that a player reads, in their language. The catalogues are in `locales/`, in i18next's format."""

import re
from functools import cache
from pathlib import Path
from typing import Protocol

import msgspec
from msgspec import Struct

Params = dict[str, str | int]
ENGLISH = "en"
_FOLDER = Path(__file__).parent / "locales"
# `$t({{why}})` stands for the sentence whose key is in the parameter `why`.
_SLOT = re.compile(r"\$t\(\{\{(\w+)\}\}\)|\{\{(\w+)\}\}")


class Worded(Protocol):
    """A sentence as the server sends it. The released server sends only the English."""

    @property
    def key(self) -> str: ...
    @property
    def params(self) -> Params: ...
    @property
    def message(self) -> str: ...


class Sentence(Struct, frozen=True):
    message: str
    key: str = ""
    params: Params = {}


class Catalogue:
    """Call it with a key and its parameters. What a language lacks is said in English."""

    def __init__(self, locale: str, sentences: dict[str, str]) -> None:
        self.locale = locale
        self.sentences = sentences

    def __call__(self, key: str, /, **params: object) -> str:
        def fill(slot: re.Match[str]) -> str:
            if slot[1]:
                return self(str(params.get(slot[1], "")), **params | {slot[1]: ""})
            value = params.get(slot[2], "")
            return f"{value:,}" if type(value) is int and self.locale == ENGLISH else str(value)

        return _SLOT.sub(fill, self._template(key, params.get("count")))

    def has(self, key: str) -> bool:
        return key in self.sentences or f"{key}_other" in self.sentences

    def get(self, key: str, default: str = "") -> str:
        """For a sentence without parameters whose key is made from what a server sent."""
        return self(key) if self.has(key) else default

    def word(self, said: Worded) -> str:
        """A newer server may have sentences that this catalogue lacks."""
        return self(said.key, **said.params) if self.has(said.key) else said.message

    def _template(self, key: str, count: object) -> str:
        if isinstance(count, int):
            for form in ("zero",) * (count == 0) + (plural_form(self.locale, count), "other"):
                if template := self.sentences.get(f"{key}_{form}"):
                    return template
        return self.sentences.get(key) or self.sentences.get(f"{key}_other", key)


class Problem(ValueError):
    """Something that a person can put right. `str` gives it in English."""

    def __init__(self, key: str, /, **params: str | int) -> None:
        self.key, self.params, self.message = key, params, english(key, **params)
        super().__init__(self.message)


def plural_form(locale: str, count: int) -> str:
    """CLDR's category for a whole number. For Portuguese it is Portugal's, since "0 pontos" suits Brazil too."""
    if locale in ("pl", "uk"):
        ones, is_teen = count % 10, 11 <= count % 100 <= 14
        if count == 1 or (locale == "uk" and ones == 1 and not is_teen):
            return "one"
        return "few" if 2 <= ones <= 4 and not is_teen else "many"
    return "one" if count == 1 or (count == 0 and locale == "fr") else "other"


@cache
def locales() -> dict[str, str]:
    """Each language's code, and its own name for itself."""
    return {file.stem: _read(file.stem)["locale.name"] for file in sorted(_FOLDER.glob("*.json"))}


def catalogue(wanted: str = ENGLISH) -> Catalogue:
    """For a code such as `pt`, `pt-BR` or `pt_BR.UTF-8`. English if there is none for it."""
    code = re.split(r"[^a-z]", wanted.lower())[0]
    return _catalogue(code if 0 < len(code) <= 3 and (_FOLDER / f"{code}.json").exists() else ENGLISH)


def english(key: str, /, **params: object) -> str:
    return _catalogue(ENGLISH)(key, **params)


def sentence(key: str, /, **params: str | int) -> Sentence:
    return Sentence(english(key, **params), key, params)


@cache
def _catalogue(code: str) -> Catalogue:
    return Catalogue(code, _read(ENGLISH) | _read(code))


def _read(code: str) -> dict[str, str]:
    return msgspec.json.decode((_FOLDER / f"{code}.json").read_bytes(), type=dict[str, str])
