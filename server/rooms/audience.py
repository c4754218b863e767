"""The people who are connected to one room on this server, and what each of them is sent."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from server.game import view
from server.game.rules.room import Room
from shared.protocol import CLOSE_KICKED, CLOSE_REPLACED, CLOSE_ROOM_CLOSED, Friend, Progress, State, encode, refusal

CLOSE_TRY_AGAIN = 1012
# A little over a quarter of a second, so that no second holds five even when the network bunches them.
PROGRESS_EVERY_S = 0.28


@dataclass(slots=True, eq=False)
class Member:
    """One connection. `identity` and `room` say who it is and where, once it has joined."""

    id: str
    address: str
    send: Callable[[bytes], None]
    close: Callable[[int, str], None]
    identity: str | None = None
    room: str | None = None
    version: int = 0  # of the last state that it got from a room with several boards

    @property
    def code(self) -> str:
        if not self.room:
            raise refusal("not_joined", "refused.not_joined")
        return self.room


class Audience:
    __slots__ = ("_progress", "_progress_at", "friends", "members", "room")

    def __init__(self) -> None:
        self.room: Room | None = None  # as last shown
        self.members: dict[str, Member] = {}
        self.friends: list[Friend] = []  # for the end of a run; they are stored in their own runs and not in this room
        self._progress: asyncio.TimerHandle | None = None
        self._progress_at = 0.0  # the earliest time for the next, on the loop's clock

    def add(self, member: Member, identity: str, code: str) -> None:
        member.identity, member.room = identity, code
        self.members[member.id] = member

    def remove(self, member: Member) -> None:
        member.room = None
        self.members.pop(member.id, None)

    def show(self, room: Room, now: int, to_all: bool = False) -> None:
        """Send a committed room to all who still have a seat in it, and let the others go."""
        before, self.room = self.room, None if room.is_empty else room
        seated = {seat.connection for seat in room.seats}
        for member in [member for member in self.members.values() if member.id not in seated]:
            self._dismiss(member, room)
        if not self.members:
            return
        state = view.view(room, now)
        if state.challenge and room.shows_friends:
            state = replace(state, challenge=replace(state.challenge, friends=self.friends))
        if room.round and not room.round.play.is_shared:
            self._show_boards(state, None if to_all else before, room, now)
        else:
            frame = encode(state)
            for member in self.members.values():
                member.send(frame)

    def relay(self, addressed: bytes) -> None:
        """Passes on a chat message, given as the connections that it is for, a new line, and its frame."""
        addressees, _, frame = addressed.partition(b"\n")
        for connection in addressees.decode().split():
            if member := self.members.get(connection):
                member.send(frame)

    def start_over(self) -> None:
        """The stored room is not the one that was shown. Joining again makes clients forget its version."""
        self.room = None
        for member in list(self.members.values()):
            self.remove(member)
            member.close(CLOSE_TRY_AGAIN, "Join again.")

    def _show_boards(self, state: State, before: Room | None, room: Room, now: int) -> None:
        round_, moved = room.current, view.moved_boards(before, room)
        by_board: defaultdict[int, list[Member]] = defaultdict(list)
        for seat in room.seats:
            if member := self.members.get(seat.connection or ""):
                number = board.id if (board := round_.board_of(seat)) else 0
                if moved is None or number in moved:
                    by_board[number].append(member)
        for number, members in by_board.items():
            frame = encode(view.from_board(state, room, round_.boards[number - 1], now) if number else state)
            for member in members:
                member.version = room.version
                member.send(frame)
        if moved is not None and not self._progress:
            loop = asyncio.get_running_loop()
            self._progress = loop.call_later(max(0, self._progress_at - loop.time()), self._tell_progress)

    def _tell_progress(self) -> None:
        self._progress, room = None, self.room
        if room and room.phase == "guessing" and not room.current.play.is_shared:
            frame = encode(Progress(room.version, view.boards(room)))
            for member in self.members.values():
                if member.version < room.version:
                    member.send(frame)
            # From now and not from when it was due, or a late one would be followed too closely.
            self._progress_at = asyncio.get_running_loop().time() + PROGRESS_EVERY_S

    def _dismiss(self, member: Member, room: Room) -> None:
        self.remove(member)
        seat = room.seat_of(member.identity or "")
        if room.aliases.get(member.identity or "", member.identity) in room.kicked:
            member.close(CLOSE_KICKED, "The host removed you from the room.")
        elif room.is_empty:
            member.close(CLOSE_ROOM_CLOSED, "The room has closed.")
        elif seat and seat.connection:
            member.close(CLOSE_REPLACED, "You joined from somewhere else.")
        else:
            member.close(CLOSE_TRY_AGAIN, "Join again.")
