"""Who comes, who goes, and who sits."""

from hmac import compare_digest
from itertools import count

from msgspec import Struct

from server.game import clocks
from server.game.permissions import require
from server.game.room import Context, Room, Seat
from server.game.setup import hash_password
from shared.limits import NAME_CHARS, PEOPLE_IN_ROOM
from shared.protocol import Level, Refusal
from shared.text import clean, same_name

MOST_KICKED = 256


class Enter(Struct, frozen=True):
    """`create` or `join`, with the token already hashed."""

    key: str
    name: str
    password: str | None = None
    watch: bool = False


def enter(room: Room, connection: str, who: Enter, context: Context) -> None:
    if seat := room.seat_of(who.key):
        if seat.dropped_at is not None:
            room.tell("returned", seat)
    else:
        seat = _admit(room, who)
    seat.connection, seat.dropped_at, seat.away = connection, None, False
    if room.deserted_at is not None:
        clocks.start_afresh(room, context.now)


def _admit(room: Room, who: Enter) -> Seat:
    if who.key in room.kicked:
        raise Refusal("kicked", "The host removed you from this room.")
    if room.settings.locked and room.seats:
        raise Refusal("locked", "The host has locked this room.")
    if room.password and room.seats:
        if not who.password:
            raise Refusal("wrong_password", "This room needs a password.")
        if not compare_digest(room.password, hash_password(who.password, room)):
            raise Refusal("wrong_password", "That is not the room's password.")
    name = clean(who.name[: NAME_CHARS * 8])
    if not 0 < len(name) <= NAME_CHARS:
        raise Refusal("bad_name", f"A name has 1 to {NAME_CHARS} visible characters.")
    if _is_taken(room, name):
        raise Refusal("name_taken", f"Someone in this room is already called {name}.")
    seat = _add(room, who.key, name)
    if who.watch or len(room.seated) > room.settings.max_players:
        seat.role = "watcher"
    room.host = room.host or seat.number
    room.tell("joined", seat)
    return seat


def _is_taken(room: Room, name: str) -> bool:
    return any(same_name(name, seat.name) for seat in room.seats)


def _add(room: Room, key: str, name: str) -> Seat:
    if len(room.seats) >= PEOPLE_IN_ROOM:
        gone = next((seat for seat in room.seats if seat.away and seat.role == "watcher"), None)
        if not gone:
            raise Refusal("room_full", f"This room is full: it holds {PEOPLE_IN_ROOM} people.")
        leave(room, gone)
    room.seats_made += 1
    room.seats.append(Seat(room.seats_made, key, name))
    return room.seats[-1]


def add_bot(room: Room, host: Seat, level: Level) -> None:
    require(room, host, "add_bot")
    name = next(name for number in count(1) if not _is_taken(room, name := f"Bot {number}"))
    bot = _add(room, f"bot{room.seats_made}", name)
    bot.level = level
    room.tell("joined", bot)


def watch(room: Room, seat: Seat, on: bool) -> None:
    if on != (seat.role == "watcher"):
        require(room, seat, "watch")
        seat.role, seat.vote, seat.timeouts = "watcher" if on else "player", None, 0
        room.tell("stood_up" if on else "sat_down", seat)


def leave(room: Room, seat: Seat) -> None:
    room.seats.remove(seat)
    room.tell("left", seat)


def kick(room: Room, host: Seat, player: str) -> None:
    require(room, host, "kick")
    target = next((seat for seat in room.seats if seat.id == player), None)
    if not target:
        raise Refusal("no_such_player", "That player is not in this room.")
    if target is host:
        raise Refusal("no_such_player", "You cannot kick yourself. Leave instead.")
    room.seats.remove(target)
    if not target.level:
        room.kicked = (*room.kicked[1 - MOST_KICKED :], target.key)
    room.tell("kicked", target)


def drop(room: Room, connections: frozenset[str], now: int) -> None:
    for seat in room.seats:
        if seat.connection in connections:
            seat.connection, seat.dropped_at = None, now
            room.tell("dropped", seat)
