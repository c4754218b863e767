"""The host's hold on the game: starting, skipping, pausing, stopping, and playing the missed words."""

from server.game.rules import clocks, flow, setup
from server.game.rules.permissions import require
from server.game.rules.room import Context, Room, Seat
from shared.protocol import Configure, Skip, refusal
from shared.settings import MOST_ROUNDS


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


def replay_missed(room: Room, owner: Seat, wishes: Configure, context: Context) -> None:
    """The context has the missed words already."""
    require(room, owner, "replay_missed")
    if room.phase != "lobby":
        stop(room, owner, context)
    setup.configure(room, owner, wishes, context)
    flow.start_match(room, context)
    clocks.resume(room, context.now)


def wishes_for(missed: list[str]) -> Configure:
    """What makes a match of just those words."""
    if not missed:
        raise refusal("wrong_phase", "report.nothing_missed")
    all_of_them = {"mode": "classic", "length": 0, "difficulty": "any", "rounds": min(len(missed), MOST_ROUNDS)}
    return Configure(all_of_them, words=missed)
