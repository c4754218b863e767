"""A room as one server has it at hand: the cached copy, its words, its lock and its timer."""

import asyncio
from collections.abc import Awaitable, Callable

from msgspec import Struct

from server.game.rules.room import Room
from server.rooms.audience import Audience
from server.words.room_words import Library
from shared.protocol import refusal


class CachedRoom(Audience):
    __slots__ = ("code", "is_stale", "library", "list_id", "lock", "stalls", "timer", "timer_at", "visitors")

    def __init__(self, code: str, library: Library) -> None:
        super().__init__()
        self.code, self.library = code, library
        self.list_id = ""  # of the sent list that `library` holds
        # One step at a time. `visitors` hold the lock or wait for it.
        self.lock, self.visitors = asyncio.Lock(), 0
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

    def disarm(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = None


class Visit(Struct):
    """Holds a room's lock, with the room up to date. A class, since every move would pay for an async generator."""

    live: CachedRoom
    load: Callable[[CachedRoom], Awaitable[None]]
    afterwards: Callable[[CachedRoom], None]
    has_lock: bool = False

    async def __aenter__(self) -> CachedRoom:
        self.live.visitors += 1
        try:
            self.has_lock = await self.live.lock.acquire()
            if self.live.is_stale:
                await self.load(self.live)
        except BaseException:
            await self.__aexit__()
            raise
        return self.live

    async def __aexit__(self, *_: object) -> None:
        if self.has_lock:
            self.live.lock.release()
        self.live.visitors -= 1
        self.afterwards(self.live)
