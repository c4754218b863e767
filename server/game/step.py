"""The rules, as one pure function from a room and a command to the next room."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from server.game.records.history import Record
from server.game.records.runs import DailyRun, ListRun
from server.game.rules import clocks, flow, hosting, merging, moves, people, seating, setup, teams
from server.game.rules.permissions import require
from server.game.rules.room import Context, Room, Seat
from server.game.rules.seating import Enter
from server.game.runs import daily, lists
from shared.protocol import (
    AddBot,
    Configure,
    Guess,
    Kick,
    Leave,
    Merge,
    Pause,
    Readmit,
    Rename,
    RoomCommand,
    SetWord,
    Shuffle,
    Skip,
    Solve,
    Start,
    Stop,
    Team,
    Vote,
    Watch,
    refusal,
)


class Tick(Struct, frozen=True):
    """Time has passed."""


class Drop(Struct, frozen=True):
    """These connections are lost."""

    connections: frozenset[str]


class MergeSeats(Struct, frozen=True):
    """`merge`, with the room's history, which is stored outside it."""

    asked: Merge
    history: Sequence[Record]


class Replay(Struct, frozen=True):
    """`replay_missed`, once the missed words have been looked up."""

    wishes: Configure


class TickFirst(Exception):
    """Time has ended a word, or the room. That needs a step of its own, since a step stores one word at most."""


FromASeat = RoomCommand | MergeSeats | Replay
Input = FromASeat | Enter | Tick | Drop
_FROM_THE_SERVER = (Tick, Drop)


def open_room(blank: Room, connection: str, who: Enter, wishes: Configure, context: Context) -> Room:
    room = blank.draft()
    setup.apply(room, wishes, context)
    seating.enter(room, connection, who, context)
    return room


def step(before: Room, connection: str, command: Input, context: Context) -> Room:
    """The next version of the room, or `before` itself if nothing happened. Raises a Refusal, and changes nothing."""
    room = before.draft()
    if context.was_stalled and room.deserted_at is None:
        clocks.start_afresh(room, context.now)
    elif isinstance(command, Tick) and not clocks.is_due(room, context.now):
        return before
    if isinstance(command, Drop):
        # Before any clock is looked at: the time that a dead server was away must cost nobody a turn.
        seating.drop(room, command.connections, context.now)
        if not room.events:
            return before
    elif clocks.is_due(room, context.now):
        clocks.expire(room, context)
        if (room.record or room.is_empty) and not isinstance(command, Tick):
            raise TickFirst
    if isinstance(command, Enter):
        seating.enter(room, connection, command, context)
    elif not isinstance(command, _FROM_THE_SERVER):
        _obey(room, seat_at(room, connection), command, context)
    if not isinstance(command, Tick) or context.was_stalled:
        flow.settle(room, context)
    if room.results:
        room.results = [replace(result, at=context.now) for result in room.results]
    if isinstance(room.run, DailyRun):
        daily.keep(room, room.run)
    elif room.run:
        lists.keep(room, room.run, context)
    return room


def seat_at(room: Room, connection: str) -> Seat:
    for seat in room.seats:
        if seat.connection == connection:
            return seat
    raise refusal("not_joined", "refused.not_joined")


def _obey(room: Room, seat: Seat, command: FromASeat, context: Context) -> None:
    match command:
        case Guess():
            moves.guess(room, seat, command, context)
        case Solve():
            moves.solve(room, seat, command, context)
        case SetWord():
            moves.set_word(room, seat, command, context)
        case Vote():
            require(room, seat, "vote")
            seat.vote, room.idle = command.again, False
            room.tell("voted", seat, again=command.again)
        case Start() if isinstance(room.run, ListRun):
            lists.start(room, seat, room.run, context)
        case Start():
            hosting.start(room, seat, context)
        case Skip():
            hosting.skip(room, seat, command, context)
        case Pause():
            hosting.pause(room, seat, command.on, context)
        case Stop():
            hosting.stop(room, seat, context)
        case Configure():
            setup.configure(room, seat, command, context)
        case AddBot():
            seating.add_bot(room, seat, command.level)
        case Kick():
            people.kick(room, seat, command.player)
        case Readmit():
            people.readmit(room, seat)
        case Rename():
            people.rename(room, seat, command)
        case MergeSeats():
            merging.merge(room, seat, command.asked, command.history)
        case Replay():
            hosting.replay_missed(room, seat, command.wishes, context)
        case Shuffle():
            teams.shuffle(room, seat, context.rng)
        case Watch():
            seating.watch(room, seat, command.on)
        case Team():
            teams.change(room, seat, command)
        case Leave():
            seating.leave(room, seat)
        case _:  # pragma: no cover
            assert_never(command)
