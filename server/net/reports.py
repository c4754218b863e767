"""Answers `report`. A long one is made on a thread, so that the rooms play on."""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from server.game.records.history import Record
from server.game.records.report import Person, report
from server.game.rules import people
from server.game.rules.permissions import require
from server.game.rules.room import Room
from server.game.runs import daily
from server.rooms.audience import Member
from server.rooms.hub import Hub
from server.rooms.requests import look
from server.words import packs
from shared.protocol import GetReport, Report
from shared.sentences import catalogue
from shared.text import clean

# A report this short is ready sooner than a thread would be.
FEW_ROWS = 200
# A thread of its own, since a large workbook takes seconds, and no room's list should wait behind it.
_worker = ThreadPoolExecutor(1, "reports")


async def of_room(hub: Hub, member: Member, asked: GetReport) -> Report:
    room, seat, _ = await look(hub, member)
    require(room, seat, "report")
    with hub.health:
        records, known = people.reported(room, await hub.store.history(room.code))
    answer = await _make(hub, records, known, asked, _name_of_list(room, asked.locale))
    return replace(answer, removed=len(room.kicked), merge_offers=people.merge_offers(room))


def _name_of_list(room: Room, locale: str) -> str:
    t, pack = catalogue(locale), room.settings.pack
    if room.own_words or pack not in packs.names():
        return ""
    return t(key) if t.has(key := f"pack.{pack}") else packs.describe(pack).title


async def _make(
    hub: Hub, records: Sequence[Record], known: Mapping[str, Person], asked: GetReport, title: str
) -> Report:
    day = daily.today(hub.calendar())
    with suppress(ValueError):
        day = date.fromisoformat(asked.date or "")

    def make() -> Report:
        if asked.format != "xlsx":
            return report(records, known)
        from server.game.records.workbook import workbook  # slow to import, and seldom needed

        t = catalogue(asked.locale)
        heading = clean(asked.title) or title or t("report.title")
        return replace(report(records, known), xlsx=workbook(records, known, t, heading, day.isoformat()))

    if asked.format != "xlsx" and sum(len(record.rows) for record in records) <= FEW_ROWS:
        return make()
    return await asyncio.get_running_loop().run_in_executor(_worker, make)
