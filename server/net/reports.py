"""Gathers what a room's or a challenge's report is made from, and has it made beside the rooms."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from server.game.records.runs import UNPLAYED, StoredChallenge
from server.game.rules import people
from server.game.rules.permissions import require
from server.game.rules.room import Room
from server.game.runs import challenges, daily
from server.net.report_order import Order, make, make_in_a_child
from server.rooms.audience import Member
from server.rooms.challenges import first_tries, load_own
from server.rooms.hub import Hub
from server.rooms.requests import look
from server.rooms.runs import room_code
from server.words import packs
from shared.protocol import GetReport
from shared.sentences import catalogue

# A report this short is ready on a thread sooner than a process would have started.
FEW_ROWS = 1_000
# A thread of its own, so that no room's list waits behind a report.
_worker = ThreadPoolExecutor(1, "reports")
T = TypeVar("T")


class Reports:
    """Each method returns the answer, encoded."""

    def __init__(self) -> None:
        self._long_one = asyncio.Lock()  # one is made at a time, which bounds the memory

    async def of_room(self, hub: Hub, member: Member, asked: GetReport) -> bytes:
        room, seat, _ = await look(hub, member)
        require(room, seat, "report")
        rows = (room.round.number if room.round else 0) * len(room.everyone())
        return await self._make(partial(_order_for_room, hub, room, asked), rows)

    async def of_challenge(self, hub: Hub, asked: GetReport, code: str, may_know: bool) -> bytes:
        challenge = await load_own(hub, code, asked.token, may_know)
        rows = sum(len(run.lives_left) - run.lives_left.count(UNPLAYED) for run in challenge.players)
        return await self._make(partial(_order_for_challenge, hub, challenge, asked), rows)

    async def _make(self, gather: Callable[[], Awaitable[Order]], about_rows: int) -> bytes:
        if about_rows <= FEW_ROWS:
            return await _on_the_thread(partial(make, await gather()))
        async with self._long_one:
            return await make_in_a_child(await gather())


async def _on_the_thread(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_worker, work)


async def _order_for_room(hub: Hub, room: Room, asked: GetReport) -> Order:
    with hub.health:
        reported = people.reported(room, await hub.store.history(room.code))
    title, today = _name_of_pack(room, asked.locale), daily.today(hub.calendar())
    return Order(asked, title, today, len(room.kicked), people.merge_offers(room), *reported)


def _name_of_pack(room: Room, locale: str) -> str:
    t, pack = catalogue(locale), room.settings.pack
    if room.own_words or pack not in packs.names():
        return ""
    return t.get(f"pack.{pack}") or packs.describe(pack).title


async def _order_for_challenge(hub: Hub, challenge: StoredChallenge, asked: GetReport) -> Order:
    runs, today = challenge.players, daily.today(hub.calendar())
    tries = await first_tries(hub, challenge, runs)
    offline = [run for run in runs if room_code(challenge.code, run.identity) not in hub.store.cards]
    removed = sum(run.is_kicked for run in challenge.runs.values())
    offers = await _on_the_thread(partial(challenges.merge_offers, runs, offline))
    return Order(
        asked,
        challenge.title,
        today,
        removed,
        offers,
        *await _on_the_thread(partial(challenges.reported, challenge, tries)),
    )
