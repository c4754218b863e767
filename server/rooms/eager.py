"""Starts a coroutine at once, since most commands end without ever waiting.

Under load, a guess takes 6% more CPU when each command waits for an ordinary task to start.
"""

import asyncio
import sys
import types
from collections.abc import Coroutine, Generator
from contextlib import suppress
from typing import Any

Work = Coroutine[Any, None, None]

if sys.version_info >= (3, 12):

    def begin(work: Work) -> Work | None:
        """Runs it until it has to wait, and returns what is left for a task to do."""
        task = asyncio.Task(work, loop=asyncio.get_running_loop(), eager_start=True)
        return task.result() if task.done() else asyncio.wait_for(task, None)

else:

    def begin(work: Work) -> Work | None:
        """The same by hand, for Python 3.11 alone. Until the work waits, there is no current task."""
        try:
            awaited = work.send(None)
        except StopIteration:
            return None
        _mark(awaited, False)
        return _rest(work, awaited)

    def _mark(awaited: object, is_handed_over: bool) -> None:
        """A task clears this mark on the future that it is handed. Left set, it stops others from awaiting that one."""
        if asyncio.isfuture(awaited):
            awaited._asyncio_future_blocking = is_handed_over

    async def _rest(work: Work, awaited: object) -> None:
        _mark(awaited, True)
        await _relay(work, awaited)

    @types.coroutine
    def _relay(work: Work, awaited: object) -> Generator[object, None, None]:
        with suppress(StopIteration):
            while True:
                try:
                    yield awaited
                except BaseException as error:
                    awaited = work.throw(error)
                else:
                    awaited = work.send(None)
