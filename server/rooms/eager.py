"""Starts a coroutine with no task, which most commands never need. Python 3.12 has this as `eager_start`."""

import types
from collections.abc import Coroutine, Generator
from contextlib import suppress
from typing import Any

Work = Coroutine[Any, None, None]


def begin(work: Work) -> Work | None:
    """Runs it until it has to wait, and returns what is left for a task to do. Until then there is no current task."""
    try:
        return _rest(work, work.send(None))
    except StopIteration:
        return None


async def _rest(work: Work, awaited: object) -> None:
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
