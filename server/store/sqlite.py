"""The default store: one file, one server, one commit for each move, on the event loop."""

import logging
import secrets
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from server.game.room import Room
from server.store import (
    Card,
    Listener,
    StoreError,
    UnreadableRoom,
    card_of,
    changes_card,
    decode_room,
    decode_words,
    encode,
)
from server.store.sqlite_file import BUSY_MS, connect
from shared.files import claim
from shared.limits import ROWS
from shared.protocol import LeaderRow, Leaders

log = logging.getLogger("hangman")

_COUNT_RESULT = """
INSERT INTO leaders VALUES (:key, :name, :points, 1, :won, :won, :won)
ON CONFLICT (key) DO UPDATE SET
    name = :name, score = score + :points, played = played + 1, wins = wins + :won,
    streak = (streak + 1) * :won, best_streak = max(best_streak, (streak + 1) * :won)
"""
_LEADERS = "SELECT name, score, played, wins, streak, best_streak FROM leaders"
_UPDATE_IF_UNCHANGED = "UPDATE rooms SET version = ?, body = ? WHERE code = ? AND uid = ? AND version = ?"


class StoreInUse(StoreError):
    pass


class SqliteStore:
    """With no path it is all in memory. `results_only` keeps just the rooms there, and so runs beside a server."""

    def __init__(self, path: Path | None, results_only: bool = False) -> None:
        self.server_id = secrets.token_hex(4)
        self.cards: dict[str, Card] = {}
        self._path = path
        self._results_only = results_only
        self._lock: sqlite3.Connection | None = None
        self._failing = False

    async def open(self, listener: Listener | None = None) -> None:
        try:
            if self._path:
                self._path.parent.mkdir(parents=True, exist_ok=True)
            if self._path and not self._results_only:
                self._lock = claim(Path(f"{self._path.resolve()}.lock"))
                if not self._lock:
                    raise StoreInUse(f"Another server is using the store {self._path}. Stop it, or pass --store.")
            self._database = connect(self._path, self._results_only)
            self._cursor = self._database.cursor()
            for code, body in self._database.execute("SELECT code, CAST(body AS BLOB) FROM rooms"):
                try:
                    self.cards[code] = card_of(decode_room(code, body))
                except UnreadableRoom:
                    log.error("room %s cannot be read and is left as it is", code)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"Cannot open the store {self._path}: {cause}.") from None

    async def close(self) -> None:
        self._database.close()
        if self._lock:
            self._lock.close()

    async def heartbeat(self) -> frozenset[str]:
        if self._failing:
            # Only a write shows that a full disk has room again.
            self._run("REPLACE INTO probe (rowid, filler) VALUES (1, randomblob(32768))")
            self._run("DELETE FROM probe")
            self._run(f"PRAGMA busy_timeout = {BUSY_MS}")
            self._failing = False
        return frozenset([self.server_id])

    async def load(self, code: str) -> Room | None:
        row = self._run("SELECT CAST(body AS BLOB) FROM rooms WHERE code = ?", code)
        return decode_room(code, row[0][0]) if row else None

    async def load_words(self, code: str) -> dict[str, str]:
        row = self._run("SELECT body FROM words WHERE code = ?", code)
        return decode_words(code, row[0][0] if row else None)

    async def commit(self, before: Room | None, after: Room, words: Mapping[str, str] | None = None) -> bool:
        database, is_empty = self._database, after.is_empty
        try:
            if not (words or is_empty or after.results):
                # Most moves are one statement, which is a transaction by itself.
                done = self._write(before, after)
            else:
                with database:
                    database.execute("BEGIN")
                    if done := self._write(before, after):
                        self._write_the_rest(after, words)
        except sqlite3.Error as error:
            raise self._failure(error) from None
        if done and is_empty:
            self.cards.pop(after.code, None)
        elif done and changes_card(after):
            self.cards[after.code] = card_of(after)
        return done

    def _write(self, before: Room | None, after: Room) -> bool:
        if before is None:
            new = (after.code, after.uid, after.version, encode(after))
            return self._cursor.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?)", new).rowcount == 1
        # sqlite3 looks for an adapter for bytes, but not for a bytearray.
        change = (after.version, bytearray(encode(after)), before.code, before.uid, before.version)
        return self._cursor.execute(_UPDATE_IF_UNCHANGED, change).rowcount == 1

    def _write_the_rest(self, room: Room, words: Mapping[str, str] | None) -> None:
        if words:
            self._database.execute("REPLACE INTO words VALUES (?, ?)", (room.code, encode(words)))
        if room.is_empty:
            self._database.execute("DELETE FROM rooms WHERE code = ?", (room.code,))
            self._database.execute("DELETE FROM words WHERE code = ?", (room.code,))
        for result in room.results:
            self._database.execute(_COUNT_RESULT, asdict(result))

    async def leaders(self, key: str | None) -> Leaders:
        rows = self._run(f"{_LEADERS} ORDER BY score DESC LIMIT {ROWS}")
        own = self._run(f"{_LEADERS} WHERE key = ?", key)
        return Leaders([LeaderRow(*row) for row in rows], LeaderRow(*own[0]) if own else None)

    async def subscribe(self, code: str) -> None:
        """There is no other server to hear from."""

    def unsubscribe(self, code: str) -> None:
        """There is no other server to hear from."""

    async def publish_chat(self, code: str, frame: bytes) -> None:
        """There is no other server to tell."""

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from None

    def _failure(self, error: sqlite3.Error) -> StoreError:
        if not self._failing:
            self._failing = True
            # Waiting for a lock stops every room, so wait no more until the store is well again.
            self._database.execute("PRAGMA busy_timeout = 0")
        return StoreError(f"The store {self._path} failed: {error}.")
