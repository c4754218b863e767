"""The rules, as one pure function from a room and a command to the next room."""

from msgspec import Struct

from server.game import clocks, flow, moves, seating, setup
from server.game.permissions import require
from server.game.room import Context, Room, Seat
from server.game.seating import Enter
from shared.protocol import (
    AddBot,
    Configure,
    Guess,
    Kick,
    Leave,
    Refusal,
    RoomCommand,
    SetWord,
    Skip,
    Solve,
    Start,
    Vote,
    Watch,
)


class Tick(Struct, frozen=True):
    """Time has passed."""


class Drop(Struct, frozen=True):
    """These connections are lost."""

    connections: frozenset[str]


Input = RoomCommand | Enter | Tick | Drop


def open_room(blank: Room, connection: str, who: Enter, wishes: Configure, context: Context) -> Room:
    room = blank.draft()
    setup.configure(room, wishes, context)
    seating.enter(room, connection, who, context)
    return room


def step(before: Room, connection: str, command: Input, context: Context) -> Room:
    """The next version of the room, or `before` itself if nothing happened. Raises a Refusal, and changes nothing."""
    room = before.draft()
    if isinstance(command, Drop):
        # Before any clock is looked at: the time that a dead server was away must cost nobody a turn.
        seating.drop(room, command.connections, context.now)
        if not room.events:
            return before
    else:
        if clocks.is_due(room, context.now):
            clocks.expire(room, context)
        elif isinstance(command, Tick):
            return before
        if isinstance(command, Enter):
            seating.enter(room, connection, command, context)
        elif not isinstance(command, Tick):
            _obey(room, seat_at(room, connection), command, context)
    flow.settle(room, context)
    return room


def seat_at(room: Room, connection: str) -> Seat:
    for seat in room.seats:
        if seat.connection == connection:
            return seat
    raise Refusal("not_joined", "You are not in a room.")


def _obey(room: Room, seat: Seat, command: RoomCommand, context: Context) -> None:
    match command:
        case Guess():
            moves.guess(room, seat, command, context)
        case Solve():
            moves.solve(room, seat, command, context)
        case SetWord():
            moves.set_word(room, seat, command)
        case Vote():
            require(room, seat, "vote")
            seat.vote = command.again
            room.tell("voted", seat, again=command.again)
        case Start():
            require(room, seat, "start")
            if not room.idle:
                flow.start_match(room, context)
            else:
                room.tell("resumed", seat)
            clocks.resume(room)
        case Skip():
            require(room, seat, "skip")
            clocks.end_wait(room, context)
        case Configure():
            require(room, seat, "configure")
            setup.configure(room, command, context)
            room.tell("configured", seat)
        case AddBot():
            seating.add_bot(room, seat, command.level)
        case Kick():
            seating.kick(room, seat, command.player)
        case Watch():
            seating.watch(room, seat, command.on)
        case Leave():
            seating.leave(room, seat)
        case _:
            raise Refusal("bad_message", "This server does not have that command.")
