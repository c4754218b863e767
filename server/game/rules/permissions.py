"""Who may do what now. `allowed` alone decides, for the state's `can` and for the commands alike."""

from server.game.records.runs import ListRun
from server.game.rules.room import Room, Seat
from shared.protocol import Refusal, refusal

_HOST_ONLY = ("configure", "start", "skip", "pause", "stop", "add_bot", "kick", "rename", "shuffle")
_OWNER_ONLY = ("words", "report", "merge", "replay_missed")
_PHASE_OF = {"guess": "guessing", "solve": "guessing", "vote": "voting", "set_word": "choosing"}


def allowed(room: Room, seat: Seat) -> list[str]:
    can = _moves(room, seat)
    if not seat.level and not room.kind.is_run:
        if seat.number == room.host:
            can += _host_commands(room)
        if seat.role == "player" or has_free_seat(room):
            can.append("watch")
        if seat.number == room.owner:
            can += _OWNER_ONLY
        if room.phase != "guessing" and room.play.has_teams and _may_change_teams(room, seat):
            can += ("team", "shuffle") if seat.number == room.host else ("team",)
    if room.phase == "reveal" and isinstance(room.run, ListRun) and (room.run.missed or not room.run.is_finished):
        can.append("start")
    if room.can_review and not seat.level:
        can.append("review")
    if _is_spoken(room) and (room.kind.is_run or (seat.number == room.owner and seat.role == "watcher")):
        can.append("pronounce")
    return can


def _is_spoken(room: Room) -> bool:
    return room.round is not None and room.round.rules.speak


def _moves(room: Room, seat: Seat) -> list[str]:
    if room.held_at is not None:
        return ["start"] if seat.number == room.host else []
    if room.idle or room.deserted_at is not None:
        return ["start", "vote"] if room.phase == "voting" and seat.role == "player" and not seat.level else ["start"]
    if seat.role != "player":
        return []
    if room.phase == "guessing" and (round_ := room.round):
        if not (stake := round_.stakes.get(seat.identity)) or stake.is_out or stake.sits_out or seat.away:
            return []
        board = round_.boards[stake.board - 1]
        if board.turn == seat.number:
            return ["guess"] if stake.is_late else ["guess", "solve"]
        return [] if board.outcome or stake.is_late or round_.rules.solving == "turn" else ["solve"]
    if room.phase == "voting":
        return [] if seat.level else ["vote"]
    return ["set_word"] if room.chooser == seat.number else []


def _host_commands(room: Room) -> list[str]:
    if room.phase == "lobby":
        can = [] if room.paused else ["start"]
    else:
        can = ["pause", "stop"] if room.paused else ["skip", "pause", "stop"]
    can += ("configure", "add_bot", "kick", "rename") if has_free_seat(room) else ("configure", "kick", "rename")
    if room.kicked:
        can.append("readmit")
    return can


def _may_change_teams(room: Room, seat: Seat) -> bool:
    return seat.number == room.host or (room.phase == "lobby" and seat.role == "player")


def has_free_seat(room: Room) -> bool:
    # Counting the seated is slow in a large room, where each watcher asks.
    return len(room.seats) < room.settings.max_players or len(room.seated) < room.settings.max_players


def why_not_playing(room: Room, seat: Seat) -> str | None:
    """The key of a sentence, if they watch or cannot do all that the others can."""
    if seat.role == "watcher" or room.phase != "guessing" or not (round_ := room.round):
        return seat.why_watching
    if not (stake := round_.stakes.get(seat.identity)):
        return "why.setter" if seat.identity == round_.setter_identity else "why.next_word"
    board = round_.boards[stake.board - 1]
    if stake.is_out or board.outcome:
        return "why.found" if board.outcome == "won" else "why.out"
    if stake.sits_out:
        return "why.stood_up"
    if stake.is_late:
        return "why.late"
    return "why.solve_on_turn" if round_.rules.solving == "turn" and board.turn != seat.number else None


def is_in_line(seat: Seat, why: str | None) -> bool:
    """Whether the turn comes to them, given `why_not_playing`."""
    return why in (None, "why.late", "why.solve_on_turn") and seat.role == "player" and not seat.away


def require(room: Room, seat: Seat, command: str) -> None:
    if command not in (_moves if command in _PHASE_OF else allowed)(room, seat):
        raise _refusal(room, seat, command)


def require_host(room: Room, seat: Seat) -> None:
    require(room, seat, "configure")  # which a host may do at any time


def _refusal(room: Room, seat: Seat, command: str) -> Refusal:
    if command == "review":
        return refusal("wrong_phase", "refused.no_review")
    if command == "pronounce" and not _is_spoken(room):
        return refusal("wrong_phase", "refused.not_spoken")
    if command == "pronounce":
        return refusal("not_host", "refused.pronounce_owner")
    if room.kind.is_run:
        return refusal("wrong_phase", _why_not_in_a_run(room, command))
    if command in _OWNER_ONLY:
        return refusal("not_host", "refused.not_owner", name=_name(room, room.owner))
    if seat.number != room.host and command in _HOST_ONLY:
        return refusal("not_host", "refused.not_host", name=_name(room, room.host))
    if command in ("watch", "add_bot"):
        return refusal("room_full", "refused.no_seat", count=room.settings.max_players)
    if command in ("team", "shuffle"):
        return refusal("wrong_phase", "refused.team_now" if room.play.has_teams else "refused.no_teams")
    if room.paused:
        return refusal("wrong_phase", "refused.paused")
    if room.phase != _PHASE_OF.get(command):
        return refusal("wrong_phase", f"refused.phase.{room.phase}")
    return _not_your_turn(room, seat, command)


def _why_not_in_a_run(room: Room, command: str) -> str:
    if command in ("guess", "solve"):
        return "refused.run_word_over" if room.challenge else "refused.daily_over"
    if command == "start" and room.challenge:
        return "refused.run_over" if room.challenge.done else "refused.phase.guessing"
    return "refused.run_command" if room.challenge else "refused.daily_command"


def _not_your_turn(room: Room, seat: Seat, command: str) -> Refusal:
    if command == "set_word":
        return refusal("not_your_turn", "refused.not_chooser", name=_name(room, room.chooser))
    if seat.role == "watcher":
        return refusal("not_your_turn", "refused.watching")
    board, why = room.current.board_of(seat), why_not_playing(room, seat)
    if command == "guess" and board and board.turn and is_in_line(seat, why):
        return refusal("not_your_turn", "refused.turn_of", name=_name(room, board.turn))
    return refusal("not_your_turn", why or "")


def _name(room: Room, number: int | None) -> str:
    seat = room.seat(number)
    assert seat
    return seat.name
