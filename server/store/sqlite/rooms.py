"""What the SQLite store keeps about each room: the room itself, its own word list and its history."""

from collections.abc import Mapping

import apsw

from server.game.records.history import Record
from server.game.rules.room import Room
from server.store import RECORDS_KEPT, decode_room, decode_words, encode
from server.store.sqlite.schema import rows

_UPDATE_IF_UNCHANGED = "UPDATE rooms SET version = ?, body = ? WHERE code = ? AND uid = ? AND version = ?"


def load(database: apsw.Connection, code: str) -> Room | None:
    found = rows(database, "SELECT CAST(body AS BLOB) FROM rooms WHERE code = ?", code)
    return decode_room(code, found[0][0]) if found else None


def load_words(database: apsw.Connection, code: str) -> dict[str, str]:
    found = rows(database, "SELECT body FROM words WHERE code = ?", code)
    return decode_words(code, found[0][0] if found else None)


def history(database: apsw.Connection, code: str, most: int) -> list[bytes]:
    newest = rows(database, "SELECT body FROM history WHERE code = ? ORDER BY number DESC LIMIT ?", code, most)
    return [body for (body,) in reversed(newest)]


def replace(cursor: apsw.Cursor, before: Room | None, after: Room) -> bool:
    """False if the stored room is not `before`."""
    if before is None:
        new = (after.code, after.uid, after.version, encode(after))
        cursor.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?)", new)
    else:
        cursor.execute(_UPDATE_IF_UNCHANGED, (after.version, encode(after), before.code, before.uid, before.version))
    return cursor.connection.changes() == 1


def replace_words(database: apsw.Connection, code: str, words: Mapping[str, str]) -> None:
    if words:
        rows(database, "REPLACE INTO words VALUES (?, ?)", code, encode(words))
    else:
        rows(database, "DELETE FROM words WHERE code = ?", code)


def add_record(database: apsw.Connection, code: str, record: Record) -> None:
    rows(database, "REPLACE INTO history VALUES (?, ?, ?)", code, record.number, encode(record))
    if record.number > RECORDS_KEPT:
        rows(database, "DELETE FROM history WHERE code = ? AND number <= ?", code, record.number - RECORDS_KEPT)


def delete(database: apsw.Connection, code: str) -> None:
    for table in ("rooms", "words", "history"):
        rows(database, f"DELETE FROM {table} WHERE code = ?", code)
