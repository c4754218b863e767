"""What happens when time runs out. Deadlines are data in the room, so a timer only has to knock."""

from msgspec.structs import replace

from server.game.rules import flow, moves, people, results, teams
from server.game.rules.kinds import TEN_MINUTES_MS
from server.game.rules.room import Board, Context, Room, Seat

GRACE_MS = 10_000
SEAT_HOLD_MS = KEEP_UNPLAYED_MS = TEN_MINUTES_MS
TIMEOUTS_TO_BENCH = 2


def wake_at(room: Room) -> int | None:
    """When something next falls due."""
    if room.deserted_at is not None:
        return None
    due = None
    if room.held_at is None:
        due = room.deadline
        for board in room.round.boards if room.round else ():
            if board.deadline is not None and (due is None or board.deadline < due):
                due = board.deadline
    for seat in room.seats:
        if seat.dropped_at is not None and (wait_ms := _hold_ms(room, seat) if seat.away else GRACE_MS):
            due = seat.dropped_at + wait_ms if due is None else min(due, seat.dropped_at + wait_ms)
    return due


def _hold_ms(room: Room, seat: Seat) -> int | None:
    """None is for ever. Phones fall asleep in a long pause, which must not cost their seats."""
    if seat.number == room.owner:
        return room.kind.kept_ms if room.kind.needs_owner else None
    return SEAT_HOLD_MS if room.held_at is None else None


def kept_until(room: Room) -> int | None:
    """When a room that everyone has dropped out of is deleted."""
    if room.deserted_at is None:
        return None
    if room.kind.needs_owner and (owner := room.seat(room.owner)) and owner.dropped_at is not None:
        return owner.dropped_at + room.kind.kept_ms
    return room.deserted_at + (room.kind.kept_ms if room.round else KEEP_UNPLAYED_MS)


def closed(before: Room) -> Room:
    """The last version of a room, which deletes it. Letting it expire is walking away from its word."""
    room = before.draft()
    if room.phase == "guessing":
        results.count_unfinished(room, everyone=True)
        room.results = [replace(result, at=room.deserted_at or 0, is_late=True) for result in room.results]
    room.seats = []
    return room


def is_due(room: Room, now: int) -> bool:
    return (due := wake_at(room)) is not None and due <= now


def expire(room: Room, context: Context) -> None:
    now = context.now
    for seat in list(room.seats):
        if seat.dropped_at is not None:
            was_away, seat.away = seat.away, now >= seat.dropped_at + GRACE_MS
            if seat.away and not was_away:
                teams.note_lapse(room, seat)
            if (hold_ms := _hold_ms(room, seat)) and now >= seat.dropped_at + hold_ms:
                people.remove(room, seat)
    flow.settle(room, context)
    for board in room.current.boards if room.phase == "guessing" else ():
        mover = room.seat(board.turn)
        if mover and board.deadline is not None and board.deadline <= now and not room.paused:
            end_turn(room, board, mover, context)
            flow.settle(room, context)
    if room.deadline is not None and room.deadline <= now and not room.paused:
        end_phase(room, context)
        flow.settle(room, context)


def end_phase(room: Room, context: Context, is_skip: bool = False) -> None:
    if room.phase == "voting":
        flow.close_vote(room, context)
    elif room.phase == "reveal":
        flow.end_reveal(room, context)
    elif room.phase == "choosing":
        room.tell("skipped" if is_skip else "timed_out", room.seat(room.chooser))
        flow.pass_over_setter(room)
    elif is_skip and not room.current.play.is_shared:
        room.tell("word_skipped")
        flow.end_word(room, is_finished=False)
    elif room.current.play.has_turns or not room.current.rules.word_seconds:
        room.tell("abandoned")
        flow.end_word(room, is_finished=False)
    else:
        _time_up(room)


def _time_up(room: Room) -> None:
    stakes = [stake for stake in room.current.stakes.values() if not stake.is_bot]
    room.tell("time_up")
    flow.end_word(room)
    if stakes and not any(stake.has_moved for stake in stakes):
        _fall_idle(room)


def end_turn(room: Room, board: Board, mover: Seat, context: Context, is_skip: bool = False) -> None:
    if mover.level:
        moves.bot_move(room, board, mover, mover.level, context)
        return
    room.tell_board(board, "skipped" if is_skip else "timed_out", mover)
    board.end_turn()
    if is_skip:
        return
    if all(other is mover or other.away for other in room.seats):
        board.lives_left -= 1
    else:
        mover.timeouts += 1
        if all(other.timeouts for other in room.humans_playing):
            _fall_idle(room)
        elif mover.timeouts >= TIMEOUTS_TO_BENCH:
            mover.stand_up("why.benched")
            teams.sit_out(room, mover)
            room.tell("benched", mover)


def _fall_idle(room: Room) -> None:
    room.idle = True
    flow.stop_clocks(room)
    room.tell("paused")


def resume(room: Room, now: int) -> None:
    """After the host's pause, each clock has the time that it had left."""
    if room.held_at is not None:
        for clock in (room, *(room.round.boards if room.round else ())):
            if clock.deadline is not None:
                clock.deadline += now - room.held_at
        for seat in room.seats:
            if seat.away and seat.dropped_at is not None:
                seat.dropped_at = min(seat.dropped_at + now - room.held_at, now - GRACE_MS)
    room.idle, room.held_at = False, None
    for seat in room.seats:
        seat.timeouts = 0


def start_afresh(room: Room, now: int) -> None:
    """Someone is back in a deserted room, or the server from a stall: every clock, grace and seat hold begins again."""
    room.deserted_at = None
    flow.stop_clocks(room)
    for seat in room.seats:
        # Pupils who come and go must not stretch the day that a lesson waits for its owner.
        if seat.dropped_at is not None and not (seat.away and seat.number == room.owner):
            seat.dropped_at, seat.away = now, False
