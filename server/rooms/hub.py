"""Keeps this server's rooms current. Every change goes the same way: step, store, and only then show."""

import logging
from collections.abc import Callable
from math import inf
from random import Random
from time import perf_counter

from server.faults import Health, as_refusal
from server.game.rules import clocks
from server.game.rules.room import Context, Room
from server.game.step import Drop, Input, Tick, TickFirst, step
from server.metrics import Metrics
from server.rooms.audience import Member
from server.rooms.cache import RETRY_MS, Cache
from server.rooms.cached_room import CachedRoom
from server.rooms.tasks import Tasks
from server.store import Store, StoreError, UnreadableRoom
from server.store.cards import server_of
from server.words import spelling_models
from server.words.room_words import Library

log = logging.getLogger("hangman")
# The janitor beats every second. After a longer silence the server, or its store, has stood still.
STALL_MS = 3_000


class Hub:
    """`now` gives milliseconds on the store's steady clock, and `calendar` since 1970, for the date."""

    def __init__(
        self,
        store: Store,
        library: Library,
        now: Callable[[], int],
        rng: Random,
        calendar: Callable[[], int] | None = None,
    ) -> None:
        self.store = store
        self.now, self.calendar = now, calendar or now
        self.awake_at: float = inf  # when it could last have taken a move
        self.health = Health()
        self.living = frozenset([store.server_id])
        self.library, self.rng = library, rng
        self.tasks = Tasks()
        self.cache = Cache(store, library, now, self.health, self.tasks, self._tend_soon)
        cached_rooms = self.cache.rooms.values()
        self.metrics = Metrics(lambda: len(store.cards), lambda: sum(len(each.members) for each in cached_rooms))

    def context(self, library: Library) -> Context:
        """For opening or rebuilding a room."""
        return Context(self.now(), self.rng, library.words)

    def disconnect(self, member: Member) -> None:
        if member.room:
            cached = self.cache.rooms[member.room]
            cached.remove(member)
            self._tend_soon(cached.code)

    # What time brings.

    def _tend_soon(self, code: str) -> None:
        self.tasks.spawn(self.tend(code))

    async def tend(self, code: str, evict: bool = False) -> None:
        """Do all that is due in a room. `evict` deletes a deserted one before its time."""
        try:
            async with self.cache.hold(code) as cached:
                await self.drop_lost_connections(cached)
                if not (room := cached.room):
                    return
                if (kept_until := clocks.kept_until(room)) is not None and (evict or kept_until <= self.now()):
                    await self.delete(cached, room)
                elif cached.stalls or clocks.is_due(room, self.now()):
                    await self._step_and_show(cached, Tick())
        except Exception as error:
            as_refusal(error)
            # A room with nobody here is left to the janitor.
            if waiting := self.cache.rooms.get(code):
                waiting.cancel_timer()
                self.cache.set_timer(waiting, self.now() + RETRY_MS)

    async def heartbeat(self) -> None:
        self._notice_stall(self.now())
        with self.health:
            self.living = await self.store.heartbeat()
        self.health.recover(self.store.shortage)
        self._notice_stall(now := self.now())
        if self.health.is_good:
            self.awake_at = now

    def _notice_stall(self, now: int) -> None:
        """Nobody could move while the server stood still, so every room's clocks begin again, as after a restart."""
        if now - self.awake_at > STALL_MS:
            self.awake_at = now
            for cached in self.cache.rooms.values():
                cached.stalls += 1
                cached.cancel_timer()  # the loop's own clock may not have counted a sleep
                self.cache.set_timer(cached, now)

    # The one way in which a room changes.

    async def step(self, cached: CachedRoom, connection: str, command: Input, new_list: Library | None = None) -> Room:
        """Returns the room as stored. The caller shows it."""
        while True:
            before = cached.require_room()
            if clocks.is_due(before, self.now()) and spelling_models.is_missing(before):
                await spelling_models.prepare(before)  # a bot may be about to move
            now = self.now()
            self._notice_stall(now)
            started, stalls = perf_counter(), cached.stalls
            try:
                if new_list and not stalls and clocks.is_due(before, now):
                    raise TickFirst  # what time has brought is played with the old list
                context = Context(now, self.rng, (new_list or cached.library).words, stalls > 0, spelling_models.ready)
                after = step(before, connection, command, context)
            except TickFirst:
                await self._step_and_show(cached, Tick())
                continue
            self.metrics.step.observe(perf_counter() - started)
            if after is before:
                return after
            if await self.commit(cached, before, after, new_list):
                cached.stalls -= stalls  # one may have come during the commit
                return after

    async def commit(
        self, cached: CachedRoom, before: Room | None, after: Room, new_list: Library | None = None
    ) -> bool:
        """False if another server was quicker, whose room is then shown."""
        started, words = perf_counter(), None
        if new_list and (after.list_id or before):
            words = new_list.own if after.list_id else {}
        try:
            with self.health:
                done = await self.store.commit(before, after, words)
        except StoreError:
            cached.is_stale = True  # the write may have happened all the same
            raise
        if not done:
            await self.cache.load(cached)
            if before and cached.room is before:
                # The store's label disagrees with the room itself. Stepping again would never end.
                self.cache.abandon(cached)
                raise UnreadableRoom(cached.code)
            return False
        if new_list:
            cached.library, cached.list_id = new_list, after.list_id
        self.metrics.commit.observe(perf_counter() - started)
        if not (before and after.is_small_step_from(before)):
            if spelling_models.is_missing(after):
                self.tasks.spawn(spelling_models.prepare(after))
            _log(after)
        return True

    async def _step_and_show(self, cached: CachedRoom, what: Tick | Drop) -> None:
        if (room := await self.step(cached, "", what)) is not cached.room:
            cached.show(room, self.now())

    async def drop_lost_connections(self, cached: CachedRoom) -> None:
        """Mark the seats whose socket closed here, or whose server died."""
        seats = cached.room.seats if cached.room else []
        others = [seat.connection for seat in seats if seat.connection and seat.connection not in cached.members]
        if not self.living.issuperset(map(server_of, others)):
            await self.heartbeat()  # it may be a server that has only just started
        elsewhere = self.living - {self.store.server_id}
        if dead := frozenset(connection for connection in others if server_of(connection) not in elsewhere):
            await self._step_and_show(cached, Drop(dead))

    async def delete(self, cached: CachedRoom, room: Room) -> None:
        emptied = clocks.closed(room)
        if await self.commit(cached, room, emptied):
            cached.show(emptied, self.now())


def _log(room: Room) -> None:
    if room.version == 1:
        log.info("room %s opened from %s", room.code, room.opened_from)
    for event in room.events:
        if event.type in ("joined", "returned", "dropped", "left", "kicked"):
            log.info("room %s: %s %s", room.code, event.name, event.type)
    if room.is_empty:
        log.info("room %s closed", room.code)
