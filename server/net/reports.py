"""Answers `report`. A long one is made on a thread, so that the rooms play on."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from server.game.records.history import Record
from server.game.records.report import Person, report
from server.game.rules import people
from server.game.rules.permissions import require
from server.game.rules.room import Room
from server.game.runs import challenges, daily
from server.rooms.audience import Member
from server.rooms.challenges import first_tries, load_own
from server.rooms.hub import Hub
from server.rooms.requests import look
from server.rooms.runs import room_code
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

    def make() -> Report:
        answer = _report(records, known, asked, _name_of_list(room, asked.locale), hub.calendar())
        return replace(answer, removed=len(room.kicked), merge_offers=people.merge_offers(room))

    return await _soon(make, asked, rows=sum(len(record.rows) for record in records))


async def of_challenge(hub: Hub, code: str, asked: GetReport, may_know: bool) -> Report:
    challenge = await load_own(hub, code, asked.token, may_know)
    runs = challenge.reported
    tries = await first_tries(hub, challenge, runs)
    offline = [run for run in runs if room_code(code, run.identity) not in hub.store.cards]

    def make() -> Report:
        answer = _report(*challenges.reported(challenge, tries), asked, challenge.title, hub.calendar())
        removed = sum(run.is_kicked for run in challenge.runs.values())
        return replace(answer, removed=removed, merge_offers=challenges.merge_offers(runs, offline))

    return await _soon(make, asked, rows=len(runs) * len(runs) + sum(map(len, tries.values())))


async def _soon(make: Callable[[], Report], asked: GetReport, rows: int) -> Report:
    if asked.format != "xlsx" and rows <= FEW_ROWS:
        return make()
    return await asyncio.get_running_loop().run_in_executor(_worker, make)


def _name_of_list(room: Room, locale: str) -> str:
    t, pack = catalogue(locale), room.settings.pack
    if room.own_words or pack not in packs.names():
        return ""
    return t(key) if t.has(key := f"pack.{pack}") else packs.describe(pack).title


def _report(
    records: Sequence[Record], known: Mapping[str, Person], asked: GetReport, title: str, calendar_ms: int
) -> Report:
    answer = report(records, known)
    if asked.format != "xlsx":
        return answer
    from server.game.records.workbook import workbook  # slow to import, and seldom needed

    t, day = catalogue(asked.locale), daily.today(calendar_ms)
    with suppress(ValueError):
        day = date.fromisoformat(asked.date or "")
    heading = clean(asked.title) or title or t("report.title")
    return replace(answer, xlsx=workbook(records, known, t, heading, day.isoformat()))
