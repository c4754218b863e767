"""Starts a coroutine with no task, which most commands never need. Python 3.12 has this as `eager_start`."""

import asyncio
import types
from collections.abc import Coroutine, Generator
from contextlib import suppress
from typing import Any

Work = Coroutine[Any, None, None]


def begin(work: Work) -> Work | None:
    """Runs it until it has to wait, and returns what is left for a task to do. Until then there is no current task."""
    try:
        awaited = work.send(None)
    except StopIteration:
        return None
    _mark(awaited, False)
    return _rest(work, awaited)


def _mark(awaited: object, is_handed_over: bool) -> None:
    """A task clears this mark on the future that it is handed. Left set, it stops others from awaiting the same one."""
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
