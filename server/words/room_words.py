"""Which words a room plays."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from server.game import Dictionary
from server.game.rules.room import Room
from server.words import packs
from shared import languages
from shared.limits import LIST_ENTRIES
from shared.playable import check_hint, check_word
from shared.protocol import refusal
from shared.sentences import Problem
from shared.settings import Settings

T = TypeVar("T")
AUTO = "auto"
# A list this short is ready sooner than a thread would be.
_FEW_WORDS = 50
# For the word in play, the next, and a wanted change. A host who tries every language must not fill the memory.
_MOST_KEPT = 3
# One thread, since each busy one takes its share of the interpreter from the rooms.
_worker = ThreadPoolExecutor(1, "words")


class Library:
    """The packs, with an own list in place of those named in `replaces`. These then only lend it their language.

    `language` is what the own list has been found to be in.
    """

    def __init__(
        self, own: Mapping[str, str] | None = None, replaces: Collection[str] | None = None, language: str = AUTO
    ) -> None:
        self.own = own or {}
        self._replaces = (packs.names() if replaces is None else replaces) if own else ()
        self._language = language if languages.get(language) else AUTO
        self._by_language: dict[str, Dictionary] = {}

    def words(self, settings: Settings) -> Dictionary | None:
        if settings.pack not in packs.names():
            return None
        if settings.pack not in self._replaces:
            return packs.load(settings.pack, settings.hint_language)
        language = self._language_for(settings)
        dictionary = self._by_language.get(language) or Dictionary(self.own, language=language)
        # A new dict, since the worker may be here too.
        others = [entry for entry in self._by_language.items() if entry[0] != language]
        self._by_language = dict([*others, (language, dictionary)][-_MOST_KEPT:])
        return dictionary

    async def prepare(self, settings: Settings) -> None:
        """Reads and rates the words beside the rooms, so that no step has to."""
        if settings.pack in self._replaces:
            is_quick = len(self.own) <= _FEW_WORDS or self._language_for(settings) in self._by_language
        else:
            is_quick = settings.pack not in packs.names() or packs.is_loaded(settings.pack, settings.hint_language)
        if is_quick:
            self.words(settings)
        else:
            await aside(lambda: self.words(settings))

    async def prepare_for(self, room: Room, wanted: Settings | None = None) -> None:
        """The word in play goes by the rules that it was dealt with, and a wanted change may be refused."""
        in_play = room.current.rules if room.phase == "guessing" else None
        for settings in filter(None, (in_play, room.settings, wanted)):
            await self.prepare(settings)

    def stop_standing_in(self) -> None:
        """Gives the packs back their own words."""
        self.own, self._replaces = {}, ()

    def _language_for(self, settings: Settings) -> str:
        if language := languages.get(settings.language):
            return language.code
        of_pack = packs.describe(settings.pack).language
        return self._language if of_pack == languages.ENGLISH else of_pack


SHIPPED = Library()


def detected_language(settings: Settings, in_force: str) -> str:
    """What a room's own list was found to be in, unless its settings said."""
    is_left_open = settings.language == AUTO and settings.pack in packs.names()
    return in_force if is_left_open and packs.describe(settings.pack).language == languages.ENGLISH else AUTO


async def sent_words(lines: list[str]) -> dict[str, str]:
    """The list that came with `create` or `configure`, checked."""
    if not 0 < len(lines) <= LIST_ENTRIES:
        raise refusal("bad_settings", "refused.list_size", most=LIST_ENTRIES)
    return _checked(lines) if len(lines) <= _FEW_WORDS else await aside(lambda: _checked(lines))


def _checked(lines: list[str]) -> dict[str, str]:
    entries: dict[str, tuple[str, str]] = {}
    for number, line in enumerate(lines, 1):
        word, _, hint = line.partition("\t")
        try:
            word = check_word(word)
            # Not casefold, to which Maße and Masse are one word.
            entries.setdefault(word.lower(), (word, check_hint(hint)))
        except Problem as problem:
            raise refusal("bad_word", "refused.list_entry", number=number, why=problem.key, **problem.params) from None
    return dict(entries.values())


async def aside(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_worker, work)
