"""The host's hold on the game: starting, skipping, pausing and stopping."""

from server.game.rules import clocks, flow
from server.game.rules.permissions import require
from server.game.rules.room import Context, Room, Seat
from shared.protocol import Skip, refusal


def start(room: Room, seat: Seat, context: Context) -> None:
    require(room, seat, "start")
    if room.paused:
        room.tell("resumed", seat)
    else:
        flow.start_match(room, context)
    clocks.resume(room, context.now)


def skip(room: Room, host: Seat, seen: Skip, context: Context) -> None:
    require(room, host, "skip")
    is_one_board = room.phase == "guessing" and room.current.play.is_shared
    board = room.current.boards[0] if is_one_board else None
    if (
        seen.phase not in (None, room.phase)
        or seen.round not in (None, room.round.number if room.round else 0)
        or (board and seen.turn not in (None, board.turn_number))
        or (room.phase == "choosing" and seen.player not in (None, f"p{room.chooser}"))
        # Only a word has turns.
        or (room.phase != "guessing" and seen.turn is not None and seen.phase is None)
    ):
        raise refusal("stale_turn", "refused.stale_skip")
    if board and (mover := room.seat(board.turn)):
        clocks.end_turn(room, board, mover, context, is_skip=True)
    else:
        clocks.end_phase(room, context, is_skip=True)


def pause(room: Room, host: Seat, on: bool, context: Context) -> None:
    require(room, host, "pause")
    if on and room.held_at is None:
        room.held_at = context.now
        room.tell("host_paused", host)
    elif not on and room.paused:
        start(room, host, context)


def stop(room: Room, host: Seat, context: Context) -> None:
    require(room, host, "stop")
    clocks.resume(room, context.now)
    has_played = room.phase != "choosing" or room.match_round > 1
    if room.phase == "guessing":
        room.current.restake(host.identity, has_walked_away=True)
        flow.end_word(room, is_finished=False)
    room.enter("lobby")
    if has_played:
        flow.show_podium(room)
    room.tell("stopped", host, key="event.stopped_by")
