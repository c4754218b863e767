"""The default store: one file, one server, one commit for each move, on the event loop."""

import logging
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from server.game.records.history import Attempt, Record, Result
from server.game.rules.room import Room
from server.store import (
    RECORDS_KEPT,
    Card,
    Listener,
    StoreError,
    UnreadableRoom,
    card_of,
    decode_each,
    decode_history,
    decode_room,
    decode_words,
    encode,
)
from server.store import sqlite_players as players
from server.store.clock import Clock, calendar_ms
from server.store.sqlite_file import FAULTS, StoreFile
from server.store.sqlite_file import StoreInUse as StoreInUse
from shared.protocol import Leaders
from shared.text import same_name

log = logging.getLogger("hangman")

_COMMITS_BETWEEN_LOOKS = 100  # at the length of the write-ahead log
_CLOCK_SLACK_MS = 500
_UPDATE_IF_UNCHANGED = "UPDATE rooms SET version = ?, body = ? WHERE code = ? AND uid = ? AND version = ?"


class SqliteStore:
    """With no path it is all in memory. `results_only` keeps just the rooms there, and so runs beside a server.

    Opening reads the whole file for damage, unless it is only for `a_glance`.
    """

    shortage: str | None = None

    def __init__(self, path: Path | None, results_only: bool = False, a_glance: bool = False) -> None:
        self.server_id = secrets.token_hex(4)
        self.cards: dict[str, Card] = {}
        self.clock = Clock()
        self._path = path
        self._file = StoreFile(path, is_guest=results_only)
        self._keeps_time = bool(path) and not results_only
        self._a_glance = a_glance
        self._ahead_ms = 0  # the clock less the calendar, as the file has it
        self._commits = 0

    async def open(self, listener: Listener | None = None) -> None:
        with self._faults("open"):
            await self._file.open(every_page=not self._a_glance)
            for ahead_ms, reached in self._run("SELECT ahead_ms, reached FROM clock"):
                self._ahead_ms = ahead_ms
                self.clock.set(max(reached, calendar_ms() + ahead_ms))
            for code, body in self._run("SELECT code, CAST(body AS BLOB) FROM rooms"):
                try:
                    self.cards[code] = card_of(decode_room(code, body))
                except UnreadableRoom:
                    log.error("room %s cannot be read and is left as it is", code)

    async def close(self) -> None:
        with suppress(StoreError):
            self._keep_time()
        await self._file.close()

    async def heartbeat(self) -> frozenset[str]:
        with self._faults():
            await self._file.check()
        self._keep_time()
        return frozenset([self.server_id])

    async def load(self, code: str) -> Room | None:
        row = self._run("SELECT CAST(body AS BLOB) FROM rooms WHERE code = ?", code)
        return decode_room(code, row[0][0]) if row else None

    async def load_words(self, code: str) -> dict[str, str]:
        row = self._run("SELECT body FROM words WHERE code = ?", code)
        return decode_words(code, row[0][0] if row else None)

    async def commit(self, before: Room | None, after: Room, words: Mapping[str, str] | None = None) -> bool:
        if checkpoints := self._file.checkpoints:
            self._commits += 1
            if checkpoints.finishing:
                await checkpoints.finishing.wait()
            elif not self._commits % _COMMITS_BETWEEN_LOOKS:
                checkpoints.look()
        is_empty = after.is_empty
        try:
            if words is None and not (is_empty or after.results or after.record or after.attempt):
                # Most moves are one statement, which is a transaction by itself.
                done = self._write(before, after)
            else:
                with self._transaction():
                    if done := self._write(before, after):
                        self._write_the_rest(after, words)
        except FAULTS as error:
            raise self._file.failure(error) from None
        if done and is_empty:
            self.cards.pop(after.code, None)
        elif done and not (before and after.is_small_step_from(before)):
            self.cards[after.code] = card_of(after)
        return done

    def _write(self, before: Room | None, after: Room) -> bool:
        if before is None:
            new = (after.code, after.uid, after.version, encode(after))
            self._file.cursor.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?)", new)
        else:
            change = (after.version, encode(after), before.code, before.uid, before.version)
            self._file.cursor.execute(_UPDATE_IF_UNCHANGED, change)
        return self._file.database.changes() == 1

    def _write_the_rest(self, room: Room, words: Mapping[str, str] | None) -> None:
        if room.attempt:
            players.add_attempt(self._file.database, room.attempt)
        for result in room.results:
            players.add_result(self._file.database, result)
        if room.is_empty:
            for table in ("rooms", "words", "history"):
                self._run(f"DELETE FROM {table} WHERE code = ?", room.code)
            return
        if words:
            self._run("REPLACE INTO words VALUES (?, ?)", room.code, encode(words))
        elif words is not None:
            self._run("DELETE FROM words WHERE code = ?", room.code)
        if room.record:
            number = room.record.number
            self._run("REPLACE INTO history VALUES (?, ?, ?)", room.code, number, encode(room.record))
            if number > RECORDS_KEPT:
                self._run("DELETE FROM history WHERE code = ? AND number <= ?", room.code, number - RECORDS_KEPT)

    async def history(self, code: str, most: int = RECORDS_KEPT) -> list[Record]:
        newest = self._run("SELECT body FROM history WHERE code = ? ORDER BY number DESC LIMIT ?", code, most)
        return await decode_history([body for (body,) in reversed(newest)])

    async def results(self, key: str) -> list[Result]:
        rows = self._run("SELECT body FROM results WHERE key = ? ORDER BY number", key)
        return decode_each(Result, (body for (body,) in rows))

    async def attempts(self, key: str) -> list[Attempt]:
        rows = self._run("SELECT body FROM attempts WHERE key = ? ORDER BY date, pack", key)
        return decode_each(Attempt, (body for (body,) in rows))

    async def leaders(self, key: str | None) -> Leaders:
        with self._faults():
            return players.leaders(self._file.database, key)

    async def forget(self, name: str) -> int:
        if not (self._path and self._path.exists()):
            raise StoreError(f"There is no store {self._path or 'in memory'}. Pass the server's --store.")
        guest = SqliteStore(self._path, results_only=True, a_glance=True)
        await guest.open()
        try:
            # Found first, so that the server waits only for the deleting.
            keys = [key for key, each in guest._run("SELECT key, name FROM leaders") if same_name(each, name)]
            guest._run("PRAGMA busy_timeout = 5000; PRAGMA secure_delete = ON")
            with guest._faults(), guest._transaction():
                for key in keys:
                    players.remove_row(guest._file.database, key)
        finally:
            await guest.close()
        return len(keys)

    async def subscribe(self, code: str) -> None:
        """There is no other server to hear from."""

    def unsubscribe(self, code: str) -> None:
        """There is no other server to hear from."""

    async def publish_chat(self, code: str, frame: bytes) -> None:
        """There is no other server to tell."""

    def _keep_time(self) -> None:
        """Notes that the computer's clock was set, for the next start."""
        now = self.clock.now()
        ahead_ms = now - calendar_ms()
        if self._keeps_time and abs(ahead_ms - self._ahead_ms) > _CLOCK_SLACK_MS:
            self._run("REPLACE INTO clock (rowid, ahead_ms, reached) VALUES (1, ?, ?)", ahead_ms, now)
            self._ahead_ms = ahead_ms

    def _run(self, statement: str, *values: str | int | bytes) -> list[Any]:
        try:
            return players.rows(self._file.database, statement, *values)
        except FAULTS as error:
            raise self._file.failure(error) from None

    @contextmanager
    def _faults(self, verb: str = "use") -> Iterator[None]:
        try:
            yield
        except FAULTS as error:
            raise self._file.failure(error, verb) from None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        database = self._file.database
        database.execute("BEGIN")
        try:
            yield
            database.execute("COMMIT")
        finally:
            if database.in_transaction:
                database.execute("ROLLBACK")
