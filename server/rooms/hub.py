"""Rooms in motion. Every change goes the same way: step, store, and only then show."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Mapping
from math import inf
from random import Random
from time import perf_counter

from server.faults import Health, as_refusal
from server.game import chat, clocks, daily, rules, setup
from server.game.room import Context, Room, Seat
from server.game.seating import Enter
from server.metrics import Metrics
from server.rooms import eager
from server.rooms.audience import Member
from server.rooms.cached_room import CachedRoom, Visit
from server.store import AttemptOutdated, Store, StoreError, UnreadableRoom, server_of
from server.words.room_words import AUTO, Library, detected_language, sent_words
from shared.limits import CODE_LENGTH, CODE_LETTERS, UNLISTED_CODE_LENGTH
from shared.protocol import Chatted, Configure, Joined, Leave, RoomCommand, Settings, encode, refusal

log = logging.getLogger("hangman")
RETRY_MS = 1_000
# The janitor beats every second. After a longer silence the server, or its store, has stood still.
STALL_MS = 3_000
_PACKS = Library()  # as they ship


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
        self.awake_at: float = inf  # of the last heartbeat
        self.health = Health()
        self.metrics = Metrics(
            lambda: len(store.cards), lambda: sum(len(live.members) for live in self._rooms.values())
        )
        self.living = frozenset([store.server_id])
        self._library = library
        self._rng = rng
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

    # What a connection asks for.

    async def create(self, member: Member, who: Enter, wishes: Configure) -> None:
        words = None if wishes.words is None else await sent_words(wishes.words)
        library = Library(words) if words else self._library
        await library.prepare(setup.wanted(Settings(), wishes))
        length = UNLISTED_CODE_LENGTH if wishes.settings.get("listed") is False else CODE_LENGTH
        while not member.room:
            code = "".join(self._rng.choices(CODE_LETTERS, k=length))
            if code in self.store.cards:
                continue
            room = self._open(code, member, who, wishes, library)
            async with self._visit(code) as live:
                if await self._commit(live, None, room, words):
                    live.library, library.list_id = library, room.list_id
                    self._welcome(live, room, member, who, wishes.id)

    async def create_daily(self, member: Member, who: Enter, asked: Configure, date: str) -> None:
        day, wishes = daily.checked_day(date, self.calendar()), daily.wishes(asked)
        await _PACKS.prepare(settings := setup.wanted(Settings(), wishes))
        while not member.room:
            async with self._visit(code := daily.code_for(who.key, settings.pack, day)) as live:
                # The attempt is the truth. A room that another device left may be behind it.
                if live.room:
                    await self._delete(live, live.room)
                    continue
                with self.health:
                    attempts = await self.store.attempts(who.key)
                room = self._open(code, member, Enter(who.key, who.name), wishes, _PACKS)
                daily.begin(room, day, attempts, Context(self.now(), self._rng, _PACKS.words))
                if await self._commit(live, None, room):
                    live.library = _PACKS
                    self._welcome(live, room, member, who, wishes.id)

    def _open(self, code: str, member: Member, who: Enter, wishes: Configure, library: Library) -> Room:
        blank = Room(code, self._rng.randbytes(8).hex(), Settings(), opened_from=member.address)
        return rules.open_room(blank, member.id, who, wishes, Context(self.now(), self._rng, library.words))

    async def join(self, member: Member, code: str, who: Enter, answer_id: int | None, may_be_new: bool) -> None:
        async with self._visit(code) as live:
            await self._drop_the_dead(live)
            if not live.room or not (may_be_new or live.room.seat_of(who.key)):
                raise refusal("no_such_room", "refused.no_such_room", room=code)
            self._welcome(live, await self._step(live, member.id, who), member, who, answer_id)

    async def play(self, member: Member, command: RoomCommand) -> None:
        async with self._visit(member.code) as live:
            room = await self._step(live, member.id, command)
            if type(command) is Leave:
                live.remove(member)
            live.show(room, self.now())

    async def configure(self, member: Member, command: Configure) -> None:
        # The words are made ready outside the room's lock, so that play goes on meanwhile.
        room, seat, library = await self.look(member)
        setup.check_rights(room, seat, command)
        words = None
        if command.words is not None:
            words = await sent_words(command.words) if command.words else {}
            # A part of the list, such as the missed words, may be too little to tell the language by.
            language = detected_language(room.settings, room.language) if words.keys() <= library.own.keys() else AUTO
            library = Library(words, language=language) if words else self._library
        await library.prepare(setup.wanted(room.settings, command))
        async with self._visit(member.code) as live:
            room = await self._step(live, member.id, command, None if words is None else (library, words))
            live.show(room, self.now())

    async def look(self, member: Member) -> tuple[Room, Seat, Library]:
        async with self._visit(member.code) as live:
            room = live.require_room()
            return room, rules.seat_at(room, member.id), live.library

    async def chat(self, member: Member, text: str) -> None:
        async with self._visit(member.code) as live:
            room = live.require_room()
            seat = rules.seat_at(room, member.id)
            frame = encode(Chatted(seat.id, seat.name, chat.checked(room, seat, text)))
            letter = " ".join(each.connection or "" for each in chat.audience(room, seat)).encode() + b"\n" + frame
            with self.health:
                await self.store.publish_chat(room.code, letter)
            live.relay(letter)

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
            async with self._visit(code) as live:
                await self._drop_the_dead(live)
                if not (room := live.room):
                    return
                if (kept_until := clocks.kept_until(room)) is not None and (evict or kept_until <= self.now()):
                    await self._delete(live, room)
                elif live.was_stalled or clocks.is_due(room, self.now()):
                    await self._happen(live, rules.Tick())
        except Exception as error:
            as_refusal(error)
            # A room with nobody here is left to the janitor.
            if code in self._rooms:
                self._rooms[code].disarm()
                self._arm(self._rooms[code], self.now() + RETRY_MS)

    async def heartbeat(self) -> None:
        self._notice_stall(now := self.now())
        self.awake_at = now
        with self.health:
            self.living = await self.store.heartbeat()
        self.health.recover(self.store.shortage)

    def _notice_stall(self, now: int) -> None:
        """Nobody could move meanwhile, so it is a pause, like a restart."""
        if now - self.awake_at > STALL_MS:
            self.awake_at = now
            for live in self._rooms.values():
                live.was_stalled = True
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

    async def _step(
        self,
        live: CachedRoom,
        connection: str,
        command: rules.Input,
        new_list: tuple[Library, Mapping[str, str]] | None = None,
    ) -> Room:
        while True:
            before, now = live.require_room(), self.now()
            library, words = new_list or (live.library, None)
            self._notice_stall(now)
            started, context = perf_counter(), Context(now, self._rng, library.words, live.was_stalled)
            # What time has brought is played with the old list.
            if new_list and not live.was_stalled and clocks.is_due(before, now):
                await self._happen(live, rules.Tick())
                continue
            try:
                after = rules.step(before, connection, command, context)
            except rules.TickFirst:
                await self._happen(live, rules.Tick())
                continue
            self.metrics.step.observe(perf_counter() - started)
            if after is before:
                return after
            if await self._commit(live, before, after, words):
                live.was_stalled = False
                live.library, library.list_id = library, after.list_id
                return after

    async def _commit(
        self, live: CachedRoom, before: Room | None, after: Room, words: Mapping[str, str] | None = None
    ) -> bool:
        """False if another server was quicker, whose room is then shown."""
        started = perf_counter()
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
        self.metrics.commit.observe(perf_counter() - started)
        _log(after)
        return True

    async def _happen(self, live: CachedRoom, what: rules.Tick | rules.Drop) -> None:
        if (room := await self._step(live, "", what)) is not live.room:
            live.show(room, self.now())

    async def _drop_the_dead(self, live: CachedRoom) -> None:
        """Mark the seats whose socket closed here, or whose server died."""
        others = (
            [s.connection for s in live.room.seats if s.connection and s.connection not in live.members]
            if live.room
            else []
        )
        if not self.living.issuperset(map(server_of, others)):
            await self.heartbeat()  # it may be a server that has only just started
        elsewhere = self.living - {self.store.server_id}
        if dead := frozenset(connection for connection in others if server_of(connection) not in elsewhere):
            await self._happen(live, rules.Drop(dead))

    async def _delete(self, live: CachedRoom, room: Room) -> None:
        emptied = clocks.closed(room)
        if await self._commit(live, room, emptied):
            live.show(emptied, self.now())

    def _welcome(self, live: CachedRoom, room: Room, member: Member, who: Enter, answer_id: int | None) -> None:
        seat = rules.seat_at(room, member.id)
        live.add(member, who.key, room.code)
        member.send(encode(Joined(room.code, seat.id, id=answer_id)))
        live.show(room, self.now(), to_all=True)

    # The cache. A room stays in it while someone is connected to it here.

    def _visit(self, code: str) -> Visit:
        live = self._rooms.get(code) or self._rooms.setdefault(code, CachedRoom(code, self._library))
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
            live.library = _PACKS if room.daily else self._library
        elif room.list_id != live.library.list_id:
            try:
                words = await self.store.load_words(room.code)
            except UnreadableRoom:
                if await self.store.load(room.code) == room:
                    raise
                raise StoreError("A room's list was taken away while it was being read.") from None
            live.library = Library(words, None, room.list_id, detected_language(room.settings, room.language))
        await live.library.prepare(room.settings)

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
    return one.list_id == other.list_id and one.settings == other.settings


def _log(room: Room) -> None:
    if room.version == 1:
        log.info("room %s opened from %s", room.code, room.opened_from)
    for event in room.events:
        if event.type in ("joined", "returned", "dropped", "left", "kicked"):
            log.info("room %s: %s %s", room.code, event.name, event.type)
    if room.is_empty:
        log.info("room %s closed", room.code)
