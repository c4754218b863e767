"""Answers to the commands that change nothing."""

import asyncio
from itertools import chain, islice

from msgspec.structs import replace

from server.store import Card
from server.words import packs
from shared.limits import ROWS
from shared.protocol import Info, Refusal, Rooms, SettingRow, Settings, Words
from shared.settings import OPTIONS
from shared.text import plural
from shared.wordlist import WordFileError, read_bytes


def rooms(cards: dict[str, Card]) -> Rooms:
    """Newest first, but rooms that can be joined and have someone in them before the others."""
    lively = (card.row for card in reversed(cards.values()) if card.listed and card.row.online and not card.row.locked)
    others = (card.row for card in reversed(cards.values()) if card.listed and (card.row.locked or not card.row.online))
    # The names in a room with a password are private.
    return Rooms([replace(row, host="") if row.has_password else row for row in islice(chain(lively, others), ROWS)])


def info() -> Info:
    rows = []
    for name, option in OPTIONS.items():
        (title, help_, values), kind = option, option.kind
        least, most = (values[0], values[-1]) if kind is int else (None, None)
        choices = list(map(str, values or packs.names())) if kind is str else []
        rows.append(SettingRow(name, title, help_, getattr(Settings(), name), choices, least, most))
    return Info(rows)


async def words(data: bytes) -> Words:
    try:
        # A full frame takes long enough to hold up other rooms.
        found = await asyncio.to_thread(read_bytes, data)
    except WordFileError as error:
        raise Refusal("bad_word", str(error)) from None
    unlisted = len(found.skipped) - ROWS
    more = [f"{plural(unlisted, 'more entry was', 'more entries were')} skipped."] if unlisted > 0 else []
    return Words(found.lines(), found.skipped[:ROWS], found.notes + more)
