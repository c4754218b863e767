"""Reads a room in any format that a release has written."""

import msgspec

from server.game.room import Room

_rooms = msgspec.json.Decoder(Room)


def decode(body: bytes) -> Room:
    """Raises a ValueError or TypeError if it is damaged, or from a newer version."""
    return _rooms.decode(body)
