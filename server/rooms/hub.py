"""Keeps this server's rooms current. Every change goes the same way: step, store, and only then show."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from math import inf
from random import Random
from time import perf_counter

from server.faults import Health, as_refusal
from server.game.rules import clocks
from server.game.rules.room import Context, Room
from server.game.step import Drop, Input, Tick, TickFirst, step
from server.metrics import Metrics
from server.rooms import eager
from server.rooms.audience import Member
from server.rooms.cached_room import CachedRoom, Visit
from server.store import AttemptOutdated, Store, StoreError, UnreadableRoom, server_of
from server.words.room_words import SHIPPED, Library, detected_language
from shared.protocol import refusal

log = logging.getLogger("hangman")
RETRY_MS = 1_000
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
        self.metrics = Metrics(
            lambda: len(store.cards), lambda: sum(len(live.members) for live in self._rooms.values())
        )
        self.living = frozenset([store.server_id])
        self.library, self.rng = library, rng
        self._rooms: dict[str, CachedRoom] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_stopping = False

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        if self._is_stopping:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def begin(self, work: Coroutine[None, None, None]) -> None:
        """Like `spawn`, but it starts before this returns."""
        if self._is_stopping:
            work.close()
        elif rest := eager.begin(work):
            self.spawn(rest)

    async def stop(self) -> None:
        """Rooms stay in the store as they are, and the next server finds their connections dead."""
        self._is_stopping = True
        await asyncio.sleep(0)  # a task cancelled before its first step would not tell the work that `begin` started
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def holds(self, code: str) -> bool:
        return code in self._rooms

    def packs_for(self, room: Room) -> Library:
        """The daily word is the same on every server, whatever list this one was given."""
        return SHIPPED if room.daily else self.library

    def crowd_round(self, member: Member) -> int:
        return len(self._rooms[member.code].members)

    def disconnect(self, member: Member) -> None:
        if member.room:
            live = self._rooms[member.room]
            live.remove(member)
            self.spawn(self.tend(live.code))

    # What time brings.

    async def tend(self, code: str, evict: bool = False) -> None:
        """Do all that is due in a room. `evict` deletes a deserted one before its time."""
        try:
            async with self.visit(code) as live:
                await self.drop_the_dead(live)
                if not (room := live.room):
                    return
                if (kept_until := clocks.kept_until(room)) is not None and (evict or kept_until <= self.now()):
                    await self.delete(live, room)
                elif live.stalls or clocks.is_due(room, self.now()):
                    await self._happen(live, Tick())
        except Exception as error:
            as_refusal(error)
            # A room with nobody here is left to the janitor.
            if code in self._rooms:
                self._rooms[code].disarm()
                self._arm(self._rooms[code], self.now() + RETRY_MS)

    async def heartbeat(self) -> None:
        self._notice_stall(self.now())
        with self.health:
            self.living = await self.store.heartbeat()
        self.health.recover(self.store.shortage)
        self._notice_stall(now := self.now())
        if self.health.is_good:
            self.awake_at = now

    def _notice_stall(self, now: int) -> None:
        """Nobody could move meanwhile, so it is a pause, like a restart."""
        if now - self.awake_at > STALL_MS:
            self.awake_at = now
            for live in self._rooms.values():
                live.stalls += 1
                live.disarm()  # the loop's own clock may not have counted a sleep
                self._arm(live, now)

    # What other servers do: the store's Listener.

    def room_changed(self, room: Room) -> None:
        self.spawn(self._hear(room))

    def chat_arrived(self, code: str, frame: bytes) -> None:
        if live := self._rooms.get(code):
            live.relay(frame)

    def news_missed(self) -> None:
        for live in self._rooms.values():
            live.is_stale = True
            self.spawn(self.tend(live.code))

    async def _hear(self, room: Room) -> None:
        if live := self._rooms.get(room.code):
            async with live.lock:
                if live.room and live.is_behind(room) and not _has_same_words(live.room, room):
                    live.is_stale = True
                    self.spawn(self.tend(room.code))
                elif live.is_behind(room):
                    live.show(room, self.now())
                    self._arm(live, clocks.wake_at(room))
            self._forget_if_unused(live)

    # The one way in which a room changes.

    async def step(self, live: CachedRoom, connection: str, command: Input, new_list: Library | None = None) -> Room:
        """Returns the room as stored. The caller shows it."""
        while True:
            before, now = live.require_room(), self.now()
            self._notice_stall(now)
            started, stalls = perf_counter(), live.stalls
            try:
                if new_list and not stalls and clocks.is_due(before, now):
                    raise TickFirst  # what time has brought is played with the old list
                context = Context(now, self.rng, (new_list or live.library).words, stalls > 0)
                after = step(before, connection, command, context)
            except TickFirst:
                await self._happen(live, Tick())
                continue
            self.metrics.step.observe(perf_counter() - started)
            if after is before:
                return after
            if await self.commit(live, before, after, new_list):
                live.stalls -= stalls  # one may have come during the commit
                return after

    async def commit(self, live: CachedRoom, before: Room | None, after: Room, new_list: Library | None = None) -> bool:
        """False if another server was quicker, whose room is then shown."""
        started, words = perf_counter(), None
        if new_list and (after.list_id or before):
            words = new_list.own if after.list_id else {}
        try:
            with self.health:
                done = await self.store.commit(before, after, words)
        except StoreError:
            live.is_stale = True  # the write may have happened all the same
            raise
        except AttemptOutdated:
            raise refusal("stale_turn", "refused.daily_elsewhere") from None
        if not done:
            await self._load(live)
            if before and live.room is before:
                # The store's label disagrees with the room itself. Stepping again would never end.
                self._abandon(live)
                raise UnreadableRoom(live.code)
            return False
        if new_list:
            live.library, live.list_id = new_list, after.list_id
        self.metrics.commit.observe(perf_counter() - started)
        _log(after)
        return True

    async def _happen(self, live: CachedRoom, what: Tick | Drop) -> None:
        if (room := await self.step(live, "", what)) is not live.room:
            live.show(room, self.now())

    async def drop_the_dead(self, live: CachedRoom) -> None:
        """Mark the seats whose socket closed here, or whose server died."""
        seats = live.room.seats if live.room else []
        others = [seat.connection for seat in seats if seat.connection and seat.connection not in live.members]
        if not self.living.issuperset(map(server_of, others)):
            await self.heartbeat()  # it may be a server that has only just started
        elsewhere = self.living - {self.store.server_id}
        if dead := frozenset(connection for connection in others if server_of(connection) not in elsewhere):
            await self._happen(live, Drop(dead))

    async def delete(self, live: CachedRoom, room: Room) -> None:
        emptied = clocks.closed(room)
        if await self.commit(live, room, emptied):
            live.show(emptied, self.now())

    # The cache. A room stays in it while someone is connected to it here.

    def visit(self, code: str) -> Visit:
        live = self._rooms.get(code) or self._rooms.setdefault(code, CachedRoom(code, self.library))
        return Visit(live, self._load, self._after_visit)

    def _after_visit(self, live: CachedRoom) -> None:
        if live.members and live.room:
            self._arm(live, self.now() + RETRY_MS if live.is_stale else clocks.wake_at(live.room))
        self._forget_if_unused(live)

    async def _load(self, live: CachedRoom) -> None:
        # Cleared first, since news that is missed while the store answers calls for another load.
        live.is_stale = False
        try:
            with self.health:
                # Subscribe first, or a change between the two calls would be missed.
                await self.store.subscribe(live.code)
                room = await self.store.load(live.code)
                if room != live.room and not (room and live.is_behind(room)):
                    live.start_over()
                if room and room != live.room:
                    await self._fetch_words(live, room)
        except Exception as error:
            live.is_stale = True
            if isinstance(error, UnreadableRoom):
                self._abandon(live)
            raise
        if room and room != live.room:
            live.show(room, self.now())

    async def _fetch_words(self, live: CachedRoom, room: Room) -> None:
        if not room.list_id:
            live.library = self.packs_for(room)
        elif room.list_id != live.list_id:
            try:
                words = await self.store.load_words(room.code)
            except UnreadableRoom:
                if await self.store.load(room.code) == room:
                    raise
                raise StoreError("A room's list was taken away while it was being read.") from None
            live.library = Library(words, language=detected_language(room.settings, room.language))
        live.list_id = room.list_id
        await live.library.prepare_for(room)

    def _abandon(self, live: CachedRoom) -> None:
        """Treat a damaged room as the next start would, so that no timer and no janitor tries it every second."""
        live.start_over()
        self.store.cards.pop(live.code, None)

    def _forget_if_unused(self, live: CachedRoom) -> None:
        if not live.members and not live.visitors and self._rooms.get(live.code) is live:
            del self._rooms[live.code]
            live.disarm()
            self.store.unsubscribe(live.code)

    def _arm(self, live: CachedRoom, at: int | None) -> None:
        # A timer that rings early finds nothing due and is set again, which is cheaper than moving it at every move.
        if at is not None and (live.timer is None or at < live.timer_at):
            live.disarm()
            live.timer_at = at
            live.timer = asyncio.get_running_loop().call_later((at - self.now() + 1) / 1000, self._ring, live)

    def _ring(self, live: CachedRoom) -> None:
        live.timer = None
        self.spawn(self.tend(live.code))


def _has_same_words(one: Room, other: Room) -> bool:
    """Otherwise some have to be fetched or read first."""
    return one.list_id == other.list_id and one.settings == other.settings


def _log(room: Room) -> None:
    if room.version == 1:
        log.info("room %s opened from %s", room.code, room.opened_from)
    for event in room.events:
        if event.type in ("joined", "returned", "dropped", "left", "kicked"):
            log.info("room %s: %s %s", room.code, event.name, event.type)
    if room.is_empty:
        log.info("room %s closed", room.code)
