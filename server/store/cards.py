"""The few facts about a room that every server keeps in memory, for the room list, the limits and cleaning up."""

from msgspec import Struct

from server.game.rules.clocks import kept_until
from server.game.rules.room import Room
from shared.protocol import RoomRow


class Card(Struct, frozen=True):
    row: RoomRow
    listed: bool
    opened_from: str
    servers: frozenset[str]  # that hold its connections
    deserted_at: int | None
    kept_until: int | None
    holds_nothing: bool = False  # deleting it would cost nobody a game, a list or a report


def server_of(connection: str) -> str:
    return connection.partition(":")[0]


def card_of(room: Room) -> Card:
    settings, host = room.settings, room.seat(room.host)
    connections = [seat.connection for seat in room.seats if seat.connection]
    row = RoomRow(
        room=room.code,
        phase=room.phase,
        players=len(room.seated),
        online=len(connections),
        host=host.name if host else "",
        mode=settings.mode,
        pack=settings.pack,
        has_password=room.password is not None,
        locked=settings.locked,
        own_words=room.own_words,
        play=settings.play,
        lesson=settings.lesson,
        kind=room.kind_name,
    )
    return Card(
        row,
        listed=settings.listed and room.kind.is_open,
        opened_from=room.opened_from,
        servers=frozenset(map(server_of, connections)),
        deserted_at=room.deserted_at,
        kept_until=kept_until(room),
        holds_nothing=room.kind.is_run or not (room.round or room.list_id),
    )
