"""The time that rooms are stored in.

It starts as the calendar's, in ms since 1970, but then runs steadily: it counts a sleep, and takes no notice when the
computer's clock is set. Each store keeps how far it is from the calendar, so that it runs on across a restart.
"""

import sys
import time
from functools import partial

# The clock that counts a sleep, as `monotonic` does only on Windows.
if sys.platform == "linux":
    _steady_ns = partial(time.clock_gettime_ns, time.CLOCK_BOOTTIME)
elif sys.platform == "win32":
    _steady_ns = time.monotonic_ns
else:
    _steady_ns = partial(time.clock_gettime_ns, time.CLOCK_MONOTONIC)


def calendar_ms() -> int:
    return time.time_ns() // 1_000_000


class Clock:
    def __init__(self) -> None:
        self.set(calendar_ms())

    def now(self) -> int:
        return self._zero_ms + _steady_ns() // 1_000_000

    def set(self, now: int) -> None:
        self._zero_ms = now - _steady_ns() // 1_000_000
