"""The default store: one file, one server, one commit for each move, on the event loop."""

import asyncio
import logging
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import apsw

from server.game.records.history import Record, Result
from server.game.records.runs import DailyRun, FirstTry, ListRun, StoredChallenge
from server.game.rules.room import Room
from server.store import (
    RECORDS_KEPT,
    Added,
    ChallengeBounds,
    Listener,
    StoreError,
    UnreadableRoom,
    decode_history,
    decode_room,
    run_to_drop,
    run_to_keep,
)
from server.store.cards import Card, card_of
from server.store.clock import Clock, calendar_ms
from server.store.sqlite import challenges, players, rooms
from server.store.sqlite.file import FAULTS, StoreFile
from server.store.sqlite.file import StoreInUse as StoreInUse
from server.store.sqlite.schema import rows
from shared.protocol import Leaders
from shared.text import same_name

log = logging.getLogger("hangman")

_COMMITS_BETWEEN_LOG_CHECKS = 100
_CLOCK_SLACK_MS = 500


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
        try:
            await self._file.open(every_page=not self._a_glance)
        except FAULTS as error:
            raise self._file.failure(error, "open") from None
        with self._database() as database:
            for ahead_ms, reached in rows(database, "SELECT ahead_ms, reached FROM clock"):
                self._ahead_ms = ahead_ms
                self.clock.set(max(reached, calendar_ms() + ahead_ms))
            for code, body in rows(database, "SELECT code, CAST(body AS BLOB) FROM rooms"):
                try:
                    self.cards[code] = card_of(decode_room(code, body))
                except UnreadableRoom:
                    log.error("room %s cannot be read and is left as it is", code)

    async def close(self) -> None:
        with suppress(StoreError):
            self._keep_time()
        await self._file.close()

    async def heartbeat(self) -> frozenset[str]:
        with self._database():
            await self._file.check()
        self._keep_time()
        return frozenset([self.server_id])

    async def load(self, code: str) -> Room | None:
        with self._database() as database:
            return rooms.load(database, code)

    async def load_words(self, code: str) -> dict[str, str]:
        with self._database() as database:
            return rooms.load_words(database, code)

    async def commit(self, before: Room | None, after: Room, words: Mapping[str, str] | None = None) -> bool:
        if checkpoints := self._file.checkpoints:
            self._commits += 1
            if checkpoints.finishing:
                await checkpoints.finishing.wait()
            elif not self._commits % _COMMITS_BETWEEN_LOG_CHECKS:
                checkpoints.start_if_due()
        is_empty = after.is_empty
        if words is None and not (is_empty or after.results or after.record or after.has_new_run):
            # Most moves are one statement, which is a transaction by itself.
            try:
                done = rooms.replace(self._file.cursor, before, after)
            except FAULTS as error:
                raise self._file.failure(error) from None
        else:
            with self._transaction() as database:
                if done := rooms.replace(self._file.cursor, before, after):
                    self._write_beside_the_room(database, after, words)
        if done and is_empty:
            self.cards.pop(after.code, None)
        elif done and not (before and after.is_small_step_from(before)):
            self.cards[after.code] = card_of(after)
        return done

    def _write_beside_the_room(self, database: apsw.Connection, room: Room, words: Mapping[str, str] | None) -> None:
        if isinstance(run := run_to_keep(room), DailyRun):
            players.keep_daily_run(database, run, self.clock.now())
        elif run:
            challenges.keep_run(database, run, room.first_try)
        elif unplayed := run_to_drop(room):
            challenges.drop_run(database, unplayed)
        for result in room.results:
            players.add_result(database, result, self.clock.now())
        if room.is_empty:
            rooms.delete(database, room.code)
            return
        if words is not None:
            rooms.replace_words(database, room.code, words)
        if room.record:
            rooms.add_record(database, room.code, room.record)

    async def history(self, code: str, most: int = RECORDS_KEPT) -> list[Record]:
        with self._database() as database:
            return await decode_history(rooms.history(database, code, most))

    async def results(self, identity: str) -> list[Result]:
        with self._database() as database:
            return players.results(database, identity)

    async def daily_runs(self, identity: str) -> list[DailyRun]:
        with self._database() as database:
            return players.daily_runs(database, identity)

    async def leaders(self, identity: str | None) -> Leaders:
        with self._database() as database:
            return players.leaders(database, identity)

    async def forget(self, name: str) -> int:
        if not (self._path and self._path.exists()):
            raise StoreError(f"There is no store {self._path or 'in memory'}. Pass the server's --store.")
        guest = SqliteStore(self._path, results_only=True, a_glance=True)
        await guest.open()
        try:
            # The names are compared outside the transaction, so that a running server waits only for the deleting.
            with guest._database() as database:
                named = [key for key, each in rows(database, "SELECT key, name FROM leaders") if same_name(each, name)]
                rows(database, "PRAGMA busy_timeout = 5000; PRAGMA secure_delete = ON")
            with guest._transaction() as database:
                for identity in named:
                    players.remove_row(database, identity)
        finally:
            await guest.close()
        return len(named)

    async def add_challenge(self, challenge: StoredChallenge, bounds: ChallengeBounds) -> Added:
        with self._transaction() as database:
            return challenges.add(database, challenge, bounds)

    async def challenge(self, code: str) -> StoredChallenge | None:
        with self._database() as database:
            return challenges.load(database, code)

    async def challenges_of(self, owner: str) -> list[str]:
        with self._database() as database:
            return challenges.owned_by(database, owner)

    async def first_tries(self, code: str, identity: str) -> list[FirstTry]:
        with self._database() as database:
            return challenges.first_tries(database, code, identity)

    async def change_runs(self, challenge: StoredChallenge, runs: Sequence[ListRun]) -> None:
        with self._transaction() as database:
            challenges.raise_version(database, challenge.code, challenge.version)
            for run in runs:
                challenges.keep_run(database, run)

    async def delete_challenge(self, code: str) -> None:
        while True:
            with self._transaction() as database:
                if challenges.delete_some(database, code):
                    return
            # The largest would hold up the rooms if it went in one piece, or filled the log up to its backstop.
            await asyncio.sleep(0)
            if checkpoints := self._file.checkpoints:
                checkpoints.start_if_due()
                await checkpoints.wait()

    async def challenge_to_delete(self, calendar_ms: int) -> str | None:
        with self._database() as database:
            return challenges.one_to_delete(database, calendar_ms)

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
            with self._database() as database:
                rows(database, "REPLACE INTO clock (rowid, ahead_ms, reached) VALUES (1, ?, ?)", ahead_ms, now)
            self._ahead_ms = ahead_ms

    @contextmanager
    def _database(self) -> Iterator[apsw.Connection]:
        """Whatever goes wrong with the file inside it becomes a StoreError."""
        try:
            yield self._file.database
        except FAULTS as error:
            raise self._file.failure(error) from None

    @contextmanager
    def _transaction(self) -> Iterator[apsw.Connection]:
        with self._database() as database:
            database.execute("BEGIN IMMEDIATE")
            try:
                yield database
                database.execute("COMMIT")
            finally:
                if database.in_transaction:
                    database.execute("ROLLBACK")
