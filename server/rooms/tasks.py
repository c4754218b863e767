"""The server's background work, so that it can all be stopped at once."""

import asyncio
from collections.abc import Coroutine

from server.rooms import eager


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._is_stopping = False

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        if self._is_stopping:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    def begin(self, work: Coroutine[None, None, None]) -> None:
        """Like `spawn`, but it starts before this returns."""
        if self._is_stopping:
            work.close()
        elif rest := eager.begin(work):
            self.spawn(rest)

    async def stop(self) -> None:
        """Rooms stay in the store as they are, and the next server finds their connections dead."""
        self._is_stopping = True
        await asyncio.sleep(0)  # a task cancelled before its first step would not tell the work that `begin` started
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
