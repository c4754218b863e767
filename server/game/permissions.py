"""Who may do what now. `allowed` alone decides, for the state's `can` and for the commands alike."""

from server.game.room import Room, Seat
from shared.protocol import Refusal

_HOST_ONLY = ("configure", "start", "skip", "add_bot", "kick")
_PHASE_OF = {"guess": "guessing", "solve": "guessing", "vote": "voting", "set_word": "choosing"}
_GOING_ON = {
    "lobby": "the game has not started",
    "choosing": "a word is being chosen",
    "guessing": "a word is being played",
    "reveal": "the next word is about to start",
    "voting": "the round is over and the vote is open",
}


def can_guess(room: Room, seat: Seat) -> bool:
    round_ = room.current
    return seat.is_playing and seat.key not in round_.out and seat.key != round_.setter_key


def allowed(room: Room, seat: Seat) -> list[str]:
    can, paused = [], room.paused
    if paused:
        can.append("start")
    elif room.phase == "guessing":
        if room.turn == seat.number:
            can.append("guess")
        if seat.key in room.current.dealt_to and can_guess(room, seat):
            can.append("solve")
    elif room.phase == "choosing" and room.turn == seat.number:
        can.append("set_word")
    elif room.phase == "voting" and seat.role == "player" and not seat.level:
        can.append("vote")
    if seat.number == room.host:
        if not paused:
            can.append("start" if room.phase == "lobby" else "skip")
        if room.phase not in ("guessing", "choosing"):
            can.append("configure")
        if has_free_seat(room):
            can.append("add_bot")
        can.append("kick")
    if not seat.level and (seat.role == "player" or has_free_seat(room)):
        can.append("watch")
    return can


def has_free_seat(room: Room) -> bool:
    # Counting the seated is slow in a large room, where each watcher asks.
    return len(room.seats) < room.settings.max_players or len(room.seated) < room.settings.max_players


def require(room: Room, seat: Seat, command: str) -> None:
    if command not in allowed(room, seat):
        raise _refusal(room, seat, command)


def _refusal(room: Room, seat: Seat, command: str) -> Refusal:
    if seat.number != room.host and command in _HOST_ONLY:
        return Refusal("not_host", f"Only the host, {_name(room, room.host)}, can do that.")
    if command in ("watch", "add_bot"):
        return Refusal("room_full", f"All {room.settings.max_players} seats are taken.")
    if room.paused:
        return Refusal("wrong_phase", "Not now: the game is paused.")
    if room.phase != _PHASE_OF.get(command):
        return Refusal("wrong_phase", f"Not now: {_GOING_ON[room.phase]}.")
    return Refusal("not_your_turn", _why_not_you(room, seat, command))


def _why_not_you(room: Room, seat: Seat, command: str) -> str:
    if command == "set_word":
        return f"{_name(room, room.turn)} is choosing the word."
    if seat.role == "watcher":
        return "You are watching. Take a seat to play."
    if seat.key == room.current.setter_key:
        return "You chose this word, so the others guess."
    if seat.key in room.current.out:
        return "You are out until the next word."
    if command == "solve":
        return "You joined during this word, so you may guess letters but not solve it."
    return f"It is {_name(room, room.turn)}'s turn."


def _name(room: Room, number: int | None) -> str:
    seat = room.seat(number)
    assert seat
    return seat.name
