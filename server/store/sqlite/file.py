"""The SQLite file as a file: who holds it, where it lies, and what to do when it fails or is taken away."""

import asyncio
import logging
import os
import shutil
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection as Lock
from sqlite3 import Error as LockError

import apsw

from server.store import StoreError
from server.store.sqlite import schema
from server.store.sqlite.wal import PAGE_BYTES, Checkpoints
from shared.files import claim, is_on_network

log = logging.getLogger("hangman")

BUSY_MS = 250
RELOCK_S = 2.0  # a running server has put back its lock by then
_CACHE_KIB = 4096  # enough for the rooms of a thousand players, so that a move reads nothing
_ROOM_TO_RECOVER = 256 * 1024
FAULTS = (apsw.Error, LockError, OSError)


class StoreInUse(StoreError):
    pass


class StoreFile:
    """A guest takes no lock and keeps its rooms in memory, so it may run beside a server."""

    def __init__(self, path: Path | None, is_guest: bool) -> None:
        self.checkpoints: Checkpoints | None = None
        self._name = path
        self._path = Path(os.path.realpath(path)) if path else None
        self._is_guest = is_guest
        self._lock: Lock | None = None
        self._inodes: dict[Path, int | None] = {}
        self._is_failing = self._is_damaged = False

    async def open(self, every_page: bool) -> None:
        try:
            if path := self._path:
                self._prepare(path)
                if not self._is_guest:
                    if _beside(path, "-wal").exists() and not _beside(path, ".lock").exists():
                        await asyncio.sleep(RELOCK_S)
                    self._claim(path)
                schema.inspect(self._name or path, every_page)
            self._connect()
        except BaseException:
            self._unlock()
            raise

    async def close(self) -> None:
        if self.checkpoints:
            await self.checkpoints.wait()
        try:
            self._keep_in_place()
        except (StoreError, *FAULTS) as error:
            log.error("%s", error)
        self._disconnect()
        self._unlock()

    async def check(self) -> None:
        """Called every second. Raises unless a commit would be kept."""
        if self._is_damaged:
            raise schema.damaged(self._name)
        if self.checkpoints and (self._is_failing or self._has_moved()):
            await self.checkpoints.wait()
        self._keep_in_place()
        if self.checkpoints:
            self.checkpoints.fit_the_disk()
        if self._is_failing:
            self._recover()

    def failure(self, error: Exception, verb: str = "use") -> StoreError:
        if isinstance(error, apsw.CorruptError | apsw.NotADBError):
            # This lasts until a restart, since a later write that works says nothing about the damaged page.
            self._is_damaged = True
            return schema.damaged(self._name)
        self._is_failing = True
        with suppress(AttributeError, apsw.Error):  # it may not be open
            # Waiting for a lock stops every room, so wait no more until the store is well again.
            self.database.set_busy_timeout(0)
        return StoreError(f"Cannot {verb} the store {self._name}: {getattr(error, 'strerror', None) or error}.")

    def _prepare(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds the words in play
        # Asked first, since SQLite would leave read-only files beside it, which outlast the remedy.
        for each in (path, path.parent, _beside(path, "-wal"), _beside(path, "-shm")):
            if not os.access(each, os.W_OK) and each.exists():
                raise StoreError(f"Cannot open the store {self._name}: {each} is read-only.")

    def _claim(self, path: Path) -> None:
        lock = claim(file := _beside(path, ".lock"))
        if not lock:
            raise StoreInUse(f"Another server is using the store {self._name}. Stop it, or pass --store.")
        self._unlock()
        self._lock, self._lock_inode = lock, _inode(file)

    def _unlock(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None

    def _connect(self) -> None:
        path = self._path
        self.database = database = apsw.Connection(str(path or ":memory:"))
        try:
            database.set_busy_timeout(5_000)
            # A write-ahead log needs memory that all users of the file share, which two computers cannot.
            has_wal = database.pragma("journal_mode", "DELETE" if path and is_on_network(path) else "WAL") == "wal"
            # NORMAL survives kill -9; a power cut may cost the last moves, but never the file.
            database.execute("PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY")
            database.pragma("cache_size", -_CACHE_KIB)
            schema.upgrade(database)
            database.set_busy_timeout(BUSY_MS)
            if self._is_guest:
                database.execute(schema.TEMPORARY_ROOMS)
            elif path:
                self._inodes = {each: _inode(each) for each in (path, *(_log_files(path) if has_wal else ()))}
                self.checkpoints = Checkpoints(database, path) if has_wal else None
        except BaseException:
            database.close()
            raise
        self.cursor = database.cursor()

    def _disconnect(self) -> None:
        if self.checkpoints:
            self.checkpoints.close()
        self.checkpoints = None
        self.database.close()

    def _has_moved(self) -> bool:
        return any(_inode(file) != inode for file, inode in self._inodes.items())

    def _keep_in_place(self) -> None:
        """What was deleted is still open here, and can be written out again. Until it is, commits are refused."""
        if not (self._lock and (path := self._path)):
            return
        try:
            if _inode(_beside(path, ".lock")) != self._lock_inode:
                path.parent.mkdir(parents=True, exist_ok=True)
                self._claim(path)
            if self._has_moved():
                self._write_out(path)
        except (StoreError, *FAULTS):
            self._is_failing = True
            self.database.pragma("query_only", True)
            raise

    def _write_out(self, path: Path) -> None:
        if _inode(path) not in (None, self._inodes[path]):
            # SQLite would apply the old file's log to the new one.
            for file in _log_files(path):
                if _inode(file) == self._inodes.get(file):
                    file.unlink(missing_ok=True)
            raise StoreError(f"The store {self._name} was replaced by another file. Restart the server to use that.")
        copy = _beside(path, ".saved")
        copy.unlink(missing_ok=True)
        copy.touch(0o600)
        with closing(apsw.Connection(str(copy))) as target, target.backup("main", self.database, "main") as backup:
            backup.step()
        self._disconnect()
        for file in _log_files(path):
            file.unlink(missing_ok=True)
        copy.replace(path)
        self._connect()
        log.warning("the store %s was deleted in whole or in part, and has been written again", self._name)

    def _recover(self) -> None:
        database = self.database
        database.pragma("query_only", False)
        if self._path:
            with suppress(apsw.BusyError):
                database.wal_checkpoint("main", apsw.SQLITE_CHECKPOINT_TRUNCATE)
            # With less, health would come and go from one move to the next.
            if shutil.disk_usage(self._path).free + database.pragma("freelist_count") * PAGE_BYTES < _ROOM_TO_RECOVER:
                raise apsw.FullError("database or disk is full")
        # Only a write shows that a write works.
        database.execute("REPLACE INTO probe (rowid, filler) VALUES (1, randomblob(32768)); DELETE FROM probe")
        database.set_busy_timeout(BUSY_MS)
        self._is_failing = False


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def _log_files(path: Path) -> tuple[Path, Path]:
    return _beside(path, "-wal"), _beside(path, "-shm")


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None
