"""The bots' models of spelling: one for each language, learned from its pack when a bot first needs it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from server.game.rules.room import Room
from server.game.spelling.model import SpellingModel
from server.words import packs

# None stands for a language without a pack.
_learned: dict[str, SpellingModel | None] = {}
# A thread of its own, so that no room's list waits behind the learning.
_worker = ThreadPoolExecutor(1, "spelling")


def ready(language: str) -> SpellingModel | None:
    """What a step may use. It never learns."""
    return _learned.get(language)


def is_missing(room: Room) -> bool:
    return _language_of(room) not in _learned and any(seat.level for seat in room.seats)


async def prepare(room: Room) -> None:
    """Learns the room's language beside the rooms."""
    language = _language_of(room)
    await asyncio.get_running_loop().run_in_executor(_worker, lambda: learn(language))


def learn(language: str) -> SpellingModel | None:
    if language not in _learned:
        described = ((name, packs.describe(name)) for name in packs.names())
        name = next((name for name, pack in described if pack.kind == "language" and pack.language == language), None)
        pack = packs.load(name) if name else None
        _learned[language] = SpellingModel(pack.pool(), pack.alphabet) if pack else None
    return _learned[language]


def _language_of(room: Room) -> str:
    return room.current.blank.language if room.phase == "guessing" else room.language
