"""Who comes, who goes, and who sits."""

from msgspec import Struct
from msgspec.structs import replace

from server.game.rules import clocks, dealing, names, people, teams
from server.game.rules.permissions import has_free_seat, require
from server.game.rules.room import Context, Room, Seat
from server.game.rules.setup import is_password
from shared.limits import PEOPLE_IN_ROOM
from shared.protocol import Level, refusal

GIVE_WAY_MS = 60_000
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
        seat = _admit(room, replace(who, identity=room.aliases.get(who.identity, who.identity)), context.now)
    seat.connection, seat.dropped_at, seat.away = connection, None, False
    if room.phase == "guessing":
        room.current.restake(seat.identity, is_absent=False)
    if room.deserted_at is not None:
        clocks.start_afresh(room, context.now)


def _admit(room: Room, who: Enter, now: int) -> Seat:
    earlier = room.former_seat_of(who.identity)
    if room.seats:
        _check_door(room, who, was_readmitted=earlier is not None and earlier.was_kicked)
    name = names.checked(who.name)
    if earlier and earlier.own_name and not names.is_taken(earlier.name, people.names_in_use(room)):
        name = earlier.name  # the host chose it
    _give_way(room, who, now)
    people.require_free(room, name)
    resembles = None if earlier else people.resembled(room, name)
    seat = _add(room, who.identity, name)
    seat.resembles = resembles
    if room.kind.is_marked and room.phase == "guessing":
        _hold_name(room, seat, earlier)
    if earlier:
        _carry_over(room, earlier, seat)
    if who.watch or len(room.seated) > room.settings.max_players:
        seat.stand_up(None if who.watch else "why.full")
    else:
        dealing.take_in(room, seat)
    if seat.number == 1:
        room.host = room.owner = seat.number
    room.tell("joined", seat)
    return seat


def _check_door(room: Room, who: Enter, was_readmitted: bool) -> None:
    if who.identity in room.kicked:
        raise refusal("kicked", "refused.kicked")
    if not room.kind.is_open or (room.settings.locked and not was_readmitted):
        raise refusal("locked", "refused.locked")
    if room.password and not who.password:
        raise refusal("wrong_password", "refused.needs_password")
    if room.password and not is_password(who.password or "", room):
        raise refusal("wrong_password", "refused.wrong_password")


def _give_way(room: Room, who: Enter, now: int) -> None:
    """In a full room, the seat that has been away longest goes to the newcomer."""
    if not who.watch and not has_free_seat(room):
        seats = room.seated
    elif len(room.seats) >= PEOPLE_IN_ROOM:
        seats = room.seats
    else:
        return
    away = [seat for seat in seats if now - (seat.dropped_at or now) > GIVE_WAY_MS and seat.number != room.owner]
    if away:
        people.remove(room, min(away, key=lambda seat: seat.dropped_at or now))


def _hold_name(room: Room, seat: Seat, earlier: Seat | None) -> None:
    """A pupil who has found the word could come back with it as a name, so a new name waits for the word's end."""
    taken = people.names_in_use(room, but=seat)
    shown = earlier.name if earlier and not names.is_taken(earlier.name, taken) else f"#{seat.number}"
    if shown != seat.name:
        seat.held_name, seat.name = seat.name, names.numbered(shown, taken) if names.is_taken(shown, taken) else shown


def _carry_over(room: Room, earlier: Seat, seat: Seat) -> None:
    room.unseat(earlier)
    seat.has_moved, seat.own_name, seat.last_team = earlier.has_moved, earlier.own_name, earlier.last_team
    if earlier.was_kicked or room.kind.is_marked:
        seat.score, seat.match_score = earlier.score, earlier.match_score
    people.relabel(room, earlier.id, seat)


def _add(room: Room, identity: str, name: str) -> Seat:
    if len(room.seats) >= PEOPLE_IN_ROOM:
        gone = [seat for seat in room.seats if seat.away and seat.role == "watcher" and seat.number != room.owner]
        if not gone:
            raise refusal("room_full", "refused.room_full", most=PEOPLE_IN_ROOM)
        people.remove(room, gone[0])
    room.seats_made += 1
    room.seats.append(Seat(room.seats_made, identity, name))
    return room.seats[-1]


def add_bot(room: Room, host: Seat, level: Level) -> None:
    require(room, host, "add_bot")
    taken = people.names_in_use(room)
    name = next((name for name in BOT_NAMES if not names.is_taken(name, taken)), names.numbered(BOT_NAMES[0], taken))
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
        teams.sit_out(room, seat)
        _walk_away(room, seat)
    else:
        seat.role, seat.why_watching = "player", None
        dealing.take_in(room, seat)
    room.tell("stood_up" if on else "sat_down", seat)


def leave(room: Room, seat: Seat) -> None:
    _walk_away(room, seat)
    people.remove(room, seat)


def _walk_away(room: Room, seat: Seat) -> None:
    if room.phase == "guessing":
        room.current.restake(seat.identity, has_walked_away=True)


def drop(room: Room, connections: frozenset[str], now: int) -> None:
    for seat in room.seats:
        if seat.connection in connections:
            seat.connection, seat.dropped_at = None, now
            room.tell("dropped", seat)
