"""The rooms that this server has at hand. A room stays here while someone is connected to it on this server."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from server.faults import Health
from server.game.rules import clocks
from server.game.rules.room import Room
from server.rooms.cached_room import CachedRoom, Hold
from server.rooms.tasks import Tasks
from server.store import Store, StoreError, UnreadableRoom
from server.words.room_words import SHIPPED, Library, detected_language

RETRY_MS = 1_000


class Cache:
    """It is the store's Listener. `wake` is called with a room's code when something in that room may be due."""

    def __init__(
        self,
        store: Store,
        library: Library,
        now: Callable[[], int],
        health: Health,
        tasks: Tasks,
        wake: Callable[[str], None],
    ) -> None:
        self.rooms: dict[str, CachedRoom] = {}
        # By their id, the lists of the challenges that are being played, so that a class shares one copy.
        self.libraries = WeakValueDictionary[str, Library]()
        self._challenge_locks = WeakValueDictionary[str, asyncio.Lock]()
        self._store, self._library, self._now = store, library, now
        self._health, self._tasks, self._wake = health, tasks, wake

    def hold(self, code: str) -> Hold:
        cached = self.rooms.get(code) or self.rooms.setdefault(code, CachedRoom(code, self._library))
        return Hold(cached, self.load, self._release)

    def challenge_lock(self, code: str) -> asyncio.Lock:
        """Taken before any room's. Without it, all but one of a class that comes in at once would have to try again."""
        return self._challenge_locks.setdefault(code, asyncio.Lock())

    def _release(self, cached: CachedRoom) -> None:
        if cached.members and cached.room:
            self.set_timer(cached, self._now() + RETRY_MS if cached.is_stale else clocks.wake_at(cached.room))
        self._forget_if_unused(cached)

    def _forget_if_unused(self, cached: CachedRoom) -> None:
        if not cached.members and not cached.holders and self.rooms.get(cached.code) is cached:
            del self.rooms[cached.code]
            cached.cancel_timer()
            self._store.unsubscribe(cached.code)

    # Loading.

    async def load(self, cached: CachedRoom) -> None:
        # Cleared first, since news that is missed while the store answers calls for another load.
        cached.is_stale = False
        try:
            with self._health:
                # Subscribe first, or a change between the two calls would be missed.
                await self._store.subscribe(cached.code)
                room = await self._store.load(cached.code)
                if room != cached.room and not (room and cached.is_behind(room)):
                    cached.start_over()
                if room and room != cached.room:
                    await self._load_words(cached, room)
        except Exception as error:
            cached.is_stale = True
            if isinstance(error, UnreadableRoom):
                self.abandon(cached)
            raise
        if room and room != cached.room:
            cached.show(room, self._now())

    async def _load_words(self, cached: CachedRoom, room: Room) -> None:
        if not room.list_id:
            cached.library = self.packs_for(room)
        elif room.list_id != cached.list_id:
            try:
                words = await self._store.load_words(room.code)
            except UnreadableRoom:
                if await self._store.load(room.code) == room:
                    raise
                raise StoreError("A room's list was taken away while it was being read.") from None
            cached.library = Library(words, language=detected_language(room.settings, room.language))
        cached.list_id = room.list_id
        await cached.library.prepare_for(room)

    def packs_for(self, room: Room) -> Library:
        """The daily word is the same on every server, whatever list this one was given."""
        return SHIPPED if room.kind.is_run else self._library

    def abandon(self, cached: CachedRoom) -> None:
        """Treats a damaged room as the next start would, so that no timer and no janitor tries it every second."""
        cached.start_over()
        self._store.cards.pop(cached.code, None)

    # Timers.

    def set_timer(self, cached: CachedRoom, at: int | None) -> None:
        """An earlier timer stays. It finds nothing due and is set again, which costs less than moving it each move."""
        if at is not None and (cached.timer is None or at < cached.timer_at):
            cached.cancel_timer()
            cached.timer_at = at
            cached.timer = asyncio.get_running_loop().call_later((at - self._now() + 1) / 1000, self._ring, cached)

    def _ring(self, cached: CachedRoom) -> None:
        cached.timer = None
        self._wake(cached.code)

    # What other servers do.

    def room_changed(self, room: Room) -> None:
        self._tasks.spawn(self._catch_up(room))

    def chat_arrived(self, code: str, frame: bytes) -> None:
        if cached := self.rooms.get(code):
            cached.relay(frame)

    def news_missed(self) -> None:
        for cached in self.rooms.values():
            cached.is_stale = True
            self._wake(cached.code)

    async def _catch_up(self, room: Room) -> None:
        if cached := self.rooms.get(room.code):
            async with cached.lock:
                if cached.room and cached.is_behind(room) and not _has_same_words(cached.room, room):
                    cached.is_stale = True
                    self._wake(room.code)
                elif cached.is_behind(room):
                    cached.show(room, self._now())
                    self.set_timer(cached, clocks.wake_at(room))
            self._forget_if_unused(cached)


def _has_same_words(one: Room, other: Room) -> bool:
    """If not, the room is loaded, which reads its list or its pack beside the rooms, so that no step has to."""
    return one.list_id == other.list_id and one.settings == other.settings
