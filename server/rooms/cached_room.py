"""A room as one server has it at hand: the cached copy, and the people who are connected to it here."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from msgspec import Struct

from server.game.room import Room
from server.game.view import view
from server.words.room_words import Library
from shared.protocol import CLOSE_KICKED, CLOSE_REPLACED, Refusal, encode

CLOSE_TRY_AGAIN = 1012


@dataclass(slots=True, eq=False)
class Member:
    """One connection. `key` and `live` say who it is and where, once it has joined."""

    id: str
    address: str
    send: Callable[[bytes], None]
    close: Callable[[int, str], None]
    key: str | None = None
    live: "LiveRoom | None" = None

    @property
    def code(self) -> str:
        if not self.live:
            raise Refusal("not_joined", "Join a room first.")
        return self.live.code


@dataclass(slots=True, eq=False)
class LiveRoom:
    code: str
    library: Library
    room: Room | None = None
    members: dict[str, Member] = field(default_factory=dict)
    # One step at a time. `visitors` hold the lock or wait for it.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    visitors: int = 0
    is_stale: bool = True  # the store may know better
    timer: asyncio.TimerHandle | None = None
    timer_at: int = 0

    def require_room(self) -> Room:
        if not self.room:
            raise Refusal("no_such_room", "The room is gone.")
        return self.room

    def is_behind(self, room: Room) -> bool:
        return self.room is not None and self.room.uid == room.uid and self.room.version < room.version

    def disarm(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = None

    def add(self, member: Member, key: str) -> None:
        member.key, member.live = key, self
        self.members[member.id] = member

    def remove(self, member: Member) -> None:
        member.live = None
        self.members.pop(member.id, None)

    def show(self, room: Room, now: int) -> None:
        """Send a committed room to all who still have a seat in it, and let the others go."""
        self.room = None if room.is_empty else room
        seated = {seat.connection for seat in room.seats}
        if not seated.issuperset(self.members):
            for member in [member for member in self.members.values() if member.id not in seated]:
                self._dismiss(member, room)
        if self.members:
            self.broadcast(encode(view(room, now)))

    def broadcast(self, frame: bytes) -> None:
        for member in self.members.values():
            member.send(frame)

    def start_over(self) -> None:
        """The stored room is not the one that was shown. Joining again makes clients forget its version."""
        self.room = None
        for member in list(self.members.values()):
            self.remove(member)
            member.close(CLOSE_TRY_AGAIN, "Join again.")

    def _dismiss(self, member: Member, room: Room) -> None:
        self.remove(member)
        seat = room.seat_of(member.key or "")
        if member.key in room.kicked:
            member.close(CLOSE_KICKED, "The host removed you from the room.")
        elif seat and seat.connection:
            member.close(CLOSE_REPLACED, "You joined from somewhere else.")
        else:
            member.close(CLOSE_TRY_AGAIN, "Join again.")


class Visit(Struct):
    """Holds a room's lock, with the room up to date. A class, since every move would pay for an async generator."""

    live: LiveRoom
    load: Callable[[LiveRoom], Awaitable[None]]
    afterwards: Callable[[LiveRoom], None]
    has_lock: bool = False

    async def __aenter__(self) -> LiveRoom:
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
