"""What happens when time runs out. Deadlines are data in the room, so a timer only has to knock."""

from server.game import flow, moves
from server.game.room import Context, Room, Seat

GRACE_MS = 10_000
SEAT_HOLD_MS = 600_000
KEEP_PLAYED_MS = 24 * 3_600_000
KEEP_UNPLAYED_MS = 600_000
TIMEOUTS_TO_BENCH = 2


def wake_at(room: Room) -> int | None:
    """When something next falls due."""
    if room.deserted_at is not None:
        return None
    due = room.deadline
    for seat in room.seats:
        if seat.dropped_at is not None:
            ends = seat.dropped_at + (SEAT_HOLD_MS if seat.away else GRACE_MS)
            due = ends if due is None else min(due, ends)
    return due


def kept_until(room: Room) -> int | None:
    """When a room that everyone has dropped out of is deleted."""
    if room.deserted_at is None:
        return None
    return room.deserted_at + (KEEP_PLAYED_MS if room.round else KEEP_UNPLAYED_MS)


def is_due(room: Room, now: int) -> bool:
    return (due := wake_at(room)) is not None and due <= now


def expire(room: Room, context: Context) -> None:
    for seat in list(room.seats):
        if seat.dropped_at is not None:
            seat.away = context.now >= seat.dropped_at + GRACE_MS
            if context.now >= seat.dropped_at + SEAT_HOLD_MS:
                room.seats.remove(seat)
                room.tell("left", seat)
    flow.settle(room, context)
    if room.deadline is not None and room.deadline <= context.now:
        end_wait(room, context)
        flow.settle(room, context)


def end_wait(room: Room, context: Context) -> None:
    mover = room.seat(room.turn)
    if room.phase == "voting":
        flow.close_vote(room, context)
    elif room.phase == "reveal":
        flow.continue_match(room, context)
    elif not mover:
        room.tell("abandoned")
        flow.end_round(room, "lost", counts=False)
    elif mover.level:
        moves.bot_move(room, mover, mover.level, context)
    else:
        room.tell("timed_out", mover)
        flow.end_turn(room)
        if room.phase == "guessing":
            _time_out(room, mover)


def _time_out(room: Room, seat: Seat) -> None:
    if all(other is seat or other.away for other in room.seats):
        room.current.lives_left -= 1
        return
    seat.timeouts += 1
    if all(other.timeouts for other in room.seats if other.is_playing and not other.level):
        room.idle = True
        room.tell("paused")
    elif seat.timeouts >= TIMEOUTS_TO_BENCH:
        seat.role, seat.timeouts = "watcher", 0
        room.tell("benched", seat)


def resume(room: Room) -> None:
    room.idle = False
    for seat in room.seats:
        seat.timeouts = 0


def start_afresh(room: Room, now: int) -> None:
    """Someone is back in a deserted room: every grace and seat hold begins again."""
    room.deserted_at = None
    for seat in room.seats:
        if seat.dropped_at is not None:
            seat.dropped_at, seat.away = now, False
