"""Who comes, who goes, and who sits."""

from itertools import count

from msgspec import Struct

from server.game.rules import clocks, dealing, scoring
from server.game.rules.permissions import require, require_host
from server.game.rules.room import Context, Room, Seat
from server.game.rules.setup import is_password
from shared.limits import NAME_CHARS, PEOPLE_IN_ROOM
from shared.protocol import Level, refusal
from shared.text import clean, same_name

MOST_KICKED = 256
BOT_NAMES = ("Bolt", "Pixel", "Gizmo", "Turbo", "Chip", "Widget", "Sprocket", "Dynamo", "Rivet", "Zap", "Cog", "Beep")


class Enter(Struct, frozen=True):
    """`create` or `join`, with the token already hashed."""

    identity: str
    name: str
    password: str | None = None
    watch: bool = False


def enter(room: Room, connection: str, who: Enter, context: Context) -> None:
    if seat := room.seat_of(who.identity):
        if seat.dropped_at is not None:
            room.tell("returned", seat)
    else:
        seat = _admit(room, who)
    seat.connection, seat.dropped_at, seat.away = connection, None, False
    if room.deserted_at is not None:
        clocks.start_afresh(room, context.now)


def _admit(room: Room, who: Enter) -> Seat:
    if who.identity in room.kicked:
        raise refusal("kicked", "refused.kicked")
    if room.settings.locked and room.seats:
        raise refusal("locked", "refused.locked")
    if room.password and room.seats:
        if not who.password:
            raise refusal("wrong_password", "refused.needs_password")
        if not is_password(who.password, room):
            raise refusal("wrong_password", "refused.wrong_password")
    name = clean(who.name[: NAME_CHARS * 8])
    if not 0 < len(name) <= NAME_CHARS:
        raise refusal("bad_name", "refused.bad_name", most=NAME_CHARS)
    if holder := _called(room, name):
        key = "refused.name_taken" if holder.dropped_at is None else "refused.name_held"
        raise refusal("name_taken", key, name=name, suggestion=_numbered(room, name))
    seat = _add(room, who.identity, name)
    if who.watch or len(room.seated) > room.settings.max_players:
        seat.stand_up(None if who.watch else "why.full")
    else:
        dealing.take_in(room, seat)
    if seat.number == 1:
        room.host = room.owner = seat.number
    room.tell("joined", seat)
    return seat


def _called(room: Room, name: str) -> Seat | None:
    return next((seat for seat in room.seats if same_name(name, seat.name)), None)


def _numbered(room: Room, name: str) -> str:
    return next(free for n in count(2) if not _called(room, free := f"{name[: NAME_CHARS - 3].rstrip()} {n}"))


def _add(room: Room, identity: str, name: str) -> Seat:
    if len(room.seats) >= PEOPLE_IN_ROOM:
        gone = [seat for seat in room.seats if seat.away and seat.role == "watcher" and seat.number != room.owner]
        if not gone:
            raise refusal("room_full", "refused.room_full", most=PEOPLE_IN_ROOM)
        clocks.remove(room, gone[0])
    room.seats_made += 1
    room.seats.append(Seat(room.seats_made, identity, name))
    return room.seats[-1]


def add_bot(room: Room, host: Seat, level: Level) -> None:
    require(room, host, "add_bot")
    name = next((name for name in BOT_NAMES if not _called(room, name)), None) or _numbered(room, BOT_NAMES[0])
    bot = _add(room, f"bot{room.seats_made}", name)
    bot.level = level
    dealing.take_in(room, bot)
    room.tell("joined", bot)


def watch(room: Room, seat: Seat, on: bool) -> None:
    if on == (seat.role == "watcher"):
        return
    require(room, seat, "watch")
    if on:
        seat.stand_up()
        _walk_away(room, seat)
    else:
        seat.role, seat.why_watching = "player", None
        dealing.take_in(room, seat)
    room.tell("stood_up" if on else "sat_down", seat)


def leave(room: Room, seat: Seat) -> None:
    _walk_away(room, seat)
    clocks.remove(room, seat)


def _walk_away(room: Room, seat: Seat) -> None:
    if room.phase == "guessing":
        room.current.restake(seat.identity, has_walked_away=True)


def kick(room: Room, host: Seat, player: str) -> None:
    require(room, host, "kick")
    target = next((seat for seat in room.seats if seat.id == player), None)
    if not target:
        raise refusal("no_such_player", "refused.no_such_player")
    if target is host:
        raise refusal("no_such_player", "refused.kick_self")
    if target.number == room.owner:
        raise refusal("not_host", "refused.kick_owner", name=target.name)
    room.seats.remove(target)
    if not target.level:
        room.kicked = (*room.kicked[1 - MOST_KICKED :], target.identity)
    room.podium = scoring.ranked([row for row in room.podium if row.player != target.id])
    room.tell("kicked", target)


def readmit(room: Room, host: Seat) -> None:
    require_host(room, host)  # even with nobody to let in, so that a double tap is no error
    room.kicked = ()
    room.tell("readmitted", host)


def drop(room: Room, connections: frozenset[str], now: int) -> None:
    for seat in room.seats:
        if seat.connection in connections:
            seat.connection, seat.dropped_at = None, now
            room.tell("dropped", seat)
