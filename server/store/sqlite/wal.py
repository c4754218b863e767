"""Keeps the write-ahead log short, without making the event loop wait for the disk.

A thread copies the log into the file while play goes on. The log only starts again from its top if nothing was added
meanwhile, so commits wait while the last few pages are copied. SQLite's own checkpoint, on the loop, is the backstop.
"""

import asyncio
import os
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import apsw

from server.store.sqlite.schema import APPLICATION_ID

PAGE_BYTES = 4096
START_AT_PAGES = 7_000
MOST_PAGES = 10_000
_LEAST_PAGES = 16


def _lower_priority() -> None:
    """So that on one core the copying fills the gaps between moves. Only Linux has a priority for each thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 15)


class Checkpoints:
    def __init__(self, database: apsw.Connection, path: Path) -> None:
        self.finishing: asyncio.Event | None = None  # commits wait for it
        self._database, self._path = database, path
        self._task: asyncio.Task[None] | None = None
        self._finished = asyncio.Event()
        self._most_pages = 0
        self._background = ThreadPoolExecutor(1, "checkpoints", _lower_priority)
        # Opened now: later, the path might lead to another file.
        self._own = apsw.Connection(str(path), flags=apsw.SQLITE_OPEN_READWRITE)
        self._own.execute("PRAGMA synchronous = NORMAL")
        self.fit_the_disk()

    def fit_the_disk(self) -> None:
        """The log takes a quarter of the room at most, since emptying it needs room too."""
        room = shutil.disk_usage(self._path).free // PAGE_BYTES + self._pages()
        pages = max(_LEAST_PAGES, min(MOST_PAGES, room // 4))
        if pages != self._most_pages and not self._task:
            self._most_pages = pages
            self._database.wal_autocheckpoint(pages)
            for database in (self._database, self._own):
                database.pragma("journal_size_limit", pages * PAGE_BYTES)

    def start_if_due(self) -> None:
        with suppress(apsw.Error):
            pages = self._pages()
            if not self._task and pages >= START_AT_PAGES:
                self._finished.clear()
                self._task = asyncio.create_task(self._run())
            if self._task and pages >= self._most_pages:
                self.finishing = self._finished  # the disk cannot keep up

    async def wait(self) -> None:
        while self._task:
            await asyncio.wait([self._task])

    def close(self) -> None:
        self._background.shutdown()
        self._own.close()

    def _pages(self) -> int:
        return int(self._database.execute("PRAGMA wal_checkpoint(NOOP)").fetchall()[0][1])  # type: ignore[arg-type]

    async def _run(self) -> None:
        try:
            # Whatever is wrong with the disk, the next commit meets it and reports it.
            with suppress(apsw.Error):
                if await asyncio.get_running_loop().run_in_executor(self._background, self._copy_most):
                    self.finishing = self._finished
                    await asyncio.to_thread(self._copy_the_rest)
        finally:
            self._task = self.finishing = None
            self._finished.set()

    def _copy_most(self) -> bool:
        """False if a reader, such as a backup, still needs the log."""
        self._own.wal_checkpoint("main")
        pages, copied = self._own.wal_checkpoint("main")  # what came in during the first, long pass
        return pages == copied

    def _copy_the_rest(self) -> None:
        self._own.wal_checkpoint("main")
        # The write that starts the log again waits for the disk, so it is made here. It changes nothing. Writing the
        # format instead would undo the upgrade that a newer `hangman solo` may have made meanwhile.
        self._own.pragma("application_id", APPLICATION_ID)
