"""A room as one server has it at hand: the cached copy, its words, its lock and its timer."""

import asyncio
from collections.abc import Awaitable, Callable

from msgspec import Struct

from server.game.rules.room import Room
from server.rooms.audience import Audience
from server.words.room_words import Library
from shared.protocol import refusal


class CachedRoom(Audience):
    __slots__ = ("code", "holders", "is_stale", "library", "list_id", "lock", "stalls", "timer", "timer_at")

    def __init__(self, code: str, library: Library) -> None:
        super().__init__()
        self.code, self.library = code, library
        self.list_id = ""  # of the sent list that `library` holds
        # One step at a time. `holders` hold the lock or wait for it.
        self.lock, self.holders = asyncio.Lock(), 0
        self.is_stale = True  # the store may know better
        self.stalls = 0  # of the server, since the room's last step
        self.timer: asyncio.TimerHandle | None = None
        self.timer_at = 0

    def require_room(self) -> Room:
        if not self.room:
            raise refusal("no_such_room", "refused.room_gone")
        return self.room

    def is_behind(self, room: Room) -> bool:
        return self.room is not None and self.room.uid == room.uid and self.room.version < room.version

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = None


class Hold(Struct):
    """Holds a room's lock, with the room up to date. It is a class since an async generator would slow every move."""

    cached: CachedRoom
    load: Callable[[CachedRoom], Awaitable[None]]
    afterwards: Callable[[CachedRoom], None]
    has_lock: bool = False

    async def __aenter__(self) -> CachedRoom:
        self.cached.holders += 1
        try:
            self.has_lock = await self.cached.lock.acquire()
            if self.cached.is_stale:
                await self.load(self.cached)
        except BaseException:
            await self.__aexit__()
            raise
        return self.cached

    async def __aexit__(self, *_: object) -> None:
        if self.has_lock:
            self.cached.lock.release()
        self.cached.holders -= 1
        self.afterwards(self.cached)
