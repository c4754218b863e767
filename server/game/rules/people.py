"""Who is who. A person outlasts their seat, since the report and the podium still know them."""

from collections.abc import Sequence

from msgspec.structs import replace

from server.game.records.history import Record
from server.game.records.report import Person
from server.game.rules import names, scoring, teams
from server.game.rules.permissions import require, require_host
from server.game.rules.room import Room, Seat
from shared.protocol import MergeOffer, Rename, refusal
from shared.text import same_name

MOST_KICKED = 256
MOST_FORMER = 128


def find(room: Room, player: str) -> Seat:
    """Someone who is here or has left, ready to be changed."""
    for seat in room.everyone():
        if seat.id == player:
            return room.editable(seat)
    raise refusal("no_such_player", "refused.no_such_player")


def names_in_use(room: Room, but: Seat | None = None) -> list[str]:
    return [name for seat in room.seats if seat is not but for name in (seat.name, seat.held_name) if name]


def require_free(room: Room, name: str, but: Seat | None = None) -> None:
    for seat in room.seats:
        if seat is not but and (same_name(name, seat.name) or same_name(name, seat.held_name or "")):
            key = "refused.name_taken" if seat.dropped_at is None else "refused.name_held"
            raise refusal("name_taken", key, name=name, suggestion=names.numbered(name, names_in_use(room, but)))


def remove(room: Room, seat: Seat) -> None:
    room.tell("left", seat)
    if seat.number == room.owner and room.kind.needs_owner:
        room.seats = []
        return
    teams.note_lapse(room, seat)
    if seat.has_moved:
        _remember(room, seat)
    else:
        _forget(room, seat)


def _remember(room: Room, seat: Seat) -> None:
    room.unseat(seat)
    if len(room.former) >= MOST_FORMER:
        _forget(room, min(room.former, key=lambda each: each.has_moved))
    room.former += (replace(seat, connection=None, vote=None),)


def _forget(room: Room, seat: Seat) -> None:
    """Nobody could take them off the podium later."""
    room.unseat(seat)
    room.podium = scoring.ranked([row for row in room.podium if row.player != seat.id])


def relabel(room: Room, player: str, seat: Seat) -> None:
    """The podium's row of that player is now this seat's."""
    room.podium = tuple(
        replace(row, player=seat.id, name=seat.name) if row.player == player else row for row in room.podium
    )


def kick(room: Room, host: Seat, player: str) -> None:
    require(room, host, "kick")
    target = find(room, player)
    if target is host:
        raise refusal("no_such_player", "refused.kick_self")
    if target.number == room.owner:
        raise refusal("not_host", "refused.kick_owner", name=target.name)
    if target.identity in room.kicked:
        raise refusal("no_such_player", "refused.no_such_player")
    room.tell("kicked", target)
    if target.level:
        _forget(room, target)
    else:
        target.was_kicked = True
        room.kicked = (*room.kicked[1 - MOST_KICKED :], target.identity)
        _remember(room, target)


def readmit(room: Room, host: Seat) -> None:
    require_host(room, host)  # even with nobody to let in, so that a double tap is no error
    room.kicked = ()
    room.tell("readmitted", host)


def rename(room: Room, host: Seat, command: Rename) -> None:
    require(room, host, "rename")
    target, name = find(room, command.player), names.checked(command.name)
    if target.number == room.owner != host.number:
        raise refusal("not_host", "refused.rename_owner", name=target.name)
    require_free(room, name, but=target)
    target.own_name = target.own_name or target.held_name or target.name
    target.name, target.held_name = name, None
    relabel(room, target.id, target)
    room.tell("renamed", target)


def show_held_names(room: Room) -> None:
    for seat in room.everyone():
        if seat.held_name:
            shown = room.editable(seat)
            shown.name, shown.held_name = seat.held_name, None


def resembled(room: Room, name: str) -> int | None:
    """The seat of "Mia", for a newcomer who had to be "Mia 2" or who found the name free again."""
    for seat in reversed(room.everyone()):
        is_mergeable = not (seat.level or seat.was_kicked) and seat.number != room.owner
        if is_mergeable and names.is_taken(seat.held_name or seat.name, (name, names.without_number(name))):
            return seat.number
    return None


def drop_false_resemblances(room: Room) -> None:
    """Two who are both connected when a word is dealt are two people."""
    for seat in room.seats:
        if seat.resembles and seat.connection and (other := room.seat(seat.resembles)) and other.connection:
            seat.resembles = None


def merge_offers(room: Room) -> list[MergeOffer]:
    return [
        MergeOffer(seat.id, other.id, other.name)
        for seat in room.seats
        if seat.resembles
        for other in room.everyone()
        if other.number == seat.resembles and not (other.connection or other.was_kicked)
    ]


def reported(room: Room, history: Sequence[Record]) -> tuple[list[Record], dict[str, Person]]:
    """The words in the owner's report, and the person behind each identity that it shows."""
    records = [record for record in history if record.number > room.report_after]
    # The room forgets some who have moved: those from before format 3, and the oldest of very many.
    people = {row.identity: Person(f"p{row.seat}", row.name) for each in records for row in each.rows if row.has_moved}
    people |= {seat.identity: Person(seat.id, seat.name) for seat in room.everyone()}
    people |= {alias: people[identity] for alias, identity in room.aliases.items() if identity in people}
    return records, {who: person for who, person in people.items() if room.aliases.get(who, who) not in room.kicked}


def brought_up_to_date(room: Room, record: Record) -> Record:
    """The record under the names and identities that its people have now, after any renaming and merging."""
    seats = {seat.identity: seat for seat in room.everyone()}
    rows = []
    for row in record.rows:
        seat = seats.get(room.aliases.get(row.identity, row.identity))
        rows.append(replace(row, identity=seat.identity, name=seat.name) if seat else row)
    return replace(record, rows=tuple(rows))
