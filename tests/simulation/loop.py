"""An event loop on which waiting takes no time, and the same calls always run in the same order."""

import asyncio
from collections import deque
from heapq import heappop, heappush
from itertools import count

WORKER_S = 0.2


class Call:
    __slots__ = ("arguments", "callback")

    def __init__(self, callback, arguments):
        self.callback, self.arguments = callback, arguments

    def cancel(self):
        self.callback = None


class VirtualLoop(asyncio.AbstractEventLoop):
    """Just enough for tasks, locks and timers. `errors` collects what no task caught."""

    def __init__(self):
        self.ms = 0
        self.errors = []
        self._ready, self._timers, self._order = deque(), [], count()

    def now(self):
        return self.ms

    def time(self):
        return self.ms / 1000

    def is_running(self):
        return True

    def get_debug(self):
        return False

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coro, **options):
        return asyncio.Task(coro, loop=self, **options)

    def call_exception_handler(self, context):
        self.errors.append(context.get("exception") or context["message"])

    def call_soon(self, callback, *arguments, context=None):
        self._ready.append(call := Call(callback, arguments))
        return call

    def call_later(self, delay, callback, *arguments, context=None):
        return self.at(self.ms + round(delay * 1000), callback, *arguments)

    def run_in_executor(self, executor, work):
        """The work takes a while, in which others go on."""

        async def later():
            await asyncio.sleep(WORKER_S)
            return work()

        return later()

    def at(self, ms, callback, *arguments):
        heappush(self._timers, (ms, next(self._order), call := Call(callback, arguments)))
        return call

    def jump(self, ms):
        """As when the machine was suspended: every timer that was passed rings late."""
        self.ms += ms

    def run_for(self, ms):
        ready, timers, until = self._ready, self._timers, self.ms + ms
        asyncio._set_running_loop(self)
        try:
            while True:
                while ready:
                    if (call := ready.popleft()).callback:
                        call.callback(*call.arguments)
                if not timers or timers[0][0] > until:
                    break
                self.ms = max(self.ms, timers[0][0])
                while timers and timers[0][0] <= self.ms:
                    ready.append(heappop(timers)[2])
            self.ms = until
        finally:
            asyncio._set_running_loop(None)

    def finish(self, work, within_ms=0):
        task = self.create_task(work)
        self.run_for(within_ms)
        return task.result()
