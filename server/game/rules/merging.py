"""Making one person of two seats, as when a pupil's tablet dies and she goes on with another."""

from collections.abc import Sequence

from msgspec.structs import replace

from server.game.records.history import Record, Row
from server.game.records.report import first_try
from server.game.rules import people, results, scoring
from server.game.rules.permissions import require
from server.game.rules.room import Room, Seat
from shared.protocol import Merge, refusal

# They are stored with every move, so the oldest of very many is forgotten.
MOST_ALIASES = 256


def merge(room: Room, owner: Seat, command: Merge, history: Sequence[Record]) -> None:
    require(room, owner, "merge")
    player, into = people.find(room, command.player), people.find(room, command.into)
    is_barred = any(seat.level or seat is owner or seat.identity in room.kicked for seat in (player, into))
    if is_barred or player.id == into.id:
        raise refusal("no_such_player", "refused.merge_whom")
    if room.phase == "guessing" and room.current.setter_identity in (player.identity, into.identity):
        raise refusal("wrong_phase", "refused.merge_setter")
    # A connected client knows itself by its seat, so that one stays. Of two, the later device is the one in use.
    gone, kept = sorted((player, into), key=lambda seat: _liveliness(room, seat, into))
    if room.seat(kept.number) and not room.seat(into.number):
        people.require_free(room, into.name, but=kept)
    kept.name, kept.held_name, kept.own_name = into.name, into.held_name, into.own_name or into.held_name or into.name
    kept.has_moved, kept.resembles = kept.has_moved or gone.has_moved, None
    if kept.role == "watcher" and gone in room.seated:  # the first device may have held the last seat
        kept.role, kept.why_watching, kept.team = "player", None, gone.team
    _add_up_points(room, kept, gone, history)
    _join_stakes(room, kept, gone)
    aliases = list(room.aliases.items())[1 - MOST_ALIASES :]
    room.aliases = {alias: kept.identity if who == gone.identity else who for alias, who in aliases}
    room.aliases[gone.identity] = kept.identity
    room.unseat(gone)
    _join_on_podium(room, kept, gone)
    room.tell("merged", kept)


def _liveliness(room: Room, seat: Seat, into: Seat) -> tuple[int, bool, bool]:
    return seat.number if seat.connection else 0, room.seat(seat.number) is not None, seat is into


def _add_up_points(room: Room, kept: Seat, gone: Seat, history: Sequence[Record]) -> None:
    """Where both played a word, the later try's points are taken off again."""
    words = [(record.number, record.rows) for record in history]
    if room.phase == "guessing":
        words.append((room.current.number, tuple(_rows_in_play(room, kept, gone))))
    doubled = {number: _doubled_points(room, rows, kept, gone) for number, rows in words}
    in_match = sum(points for number, points in doubled.items() if number >= room.first_word)
    kept.score = max(0, kept.score + gone.score - sum(doubled.values()))
    kept.match_score = max(0, kept.match_score + gone.match_score - in_match)


def _doubled_points(room: Room, rows: Sequence[Row], *seats: Seat) -> int:
    of_each = ([row for row in rows if room.aliases.get(row.identity, row.identity) == s.identity] for s in seats)
    tries = [first_try(own) for own in of_each if own]
    return sum(row.points for row in tries) - first_try(tries).points if tries else 0


def _rows_in_play(room: Room, *seats: Seat) -> list[Row]:
    """A device that has been away since the deal gives way to one that has not."""
    stakes = {seat.identity: stake for seat in seats if (stake := room.current.stakes.get(seat.identity))}
    present = [identity for identity, stake in stakes.items() if not stake.is_absent]
    return [results.row_of(room.current, identity, stakes[identity]) for identity in present or stakes]


def _join_stakes(room: Room, kept: Seat, gone: Seat) -> None:
    if room.round and (rows := _rows_in_play(room, kept, gone)):
        stakes = room.round.stakes
        stake = stakes[first_try(rows).identity]
        stakes[kept.identity] = replace(stake, is_absent=stake.is_absent and not kept.connection)
        stakes.pop(gone.identity, None)


def _join_on_podium(room: Room, kept: Seat, gone: Seat) -> None:
    rows = {row.player: row for row in room.podium}
    if own := [rows.pop(seat.id) for seat in (kept, gone) if seat.id in rows]:
        score = own[0].score if own[0].team else kept.match_score
        room.podium = scoring.ranked([*rows.values(), replace(own[0], player=kept.id, name=kept.name, score=score)])
