"""A real server on a thread of its own, which starts far sooner than a process."""

import asyncio
from concurrent.futures import Future
from http.client import HTTPConnection
from random import Random
from threading import Thread

from server.app import running, store_at
from server.store.sqlite import SqliteStore
from server.words.room_words import Library
from shared.ports import bind
from tests.support.processes import PATIENCE_S


def get(port, path, method="GET", **headers):
    """Status, headers and text."""
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
    try:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode()
    finally:
        connection.close()


class ServerThread:
    """Its default pack is the one word cabbage, and `options` go to `running`.

    Its clock only moves when told to, unless `now` is None.
    """

    def __init__(self, store=":memory:", words=("cabbage",), now=1_800_000_000_000, seed=0, **options):
        self.now = now
        listener = bind("127.0.0.1", 0)
        self.port = listener.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"ws://{self.address}/ws"
        library = Library(dict(word.partition("\t")[::2] for word in words), replaces=["english"])
        options |= {"rng": Random(seed), "now": None if now is None else lambda: self.now}
        started = Future()

        async def serve():
            self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
            try:
                opened = store if isinstance(store, SqliteStore) else store_at(str(store))
                async with running(opened, library, listener, **options) as server:
                    started.set_result(server)
                    await self._stop.wait()
            except Exception as error:
                listener.close()
                started.set_exception(error)

        self._thread = Thread(target=asyncio.run, args=[serve()], name="server", daemon=True)
        self._thread.start()
        self.server = started.result(PATIENCE_S)

    def wait(self, seconds):
        """Moves the clock and looks at the sockets, as the server does once a second."""

        async def move():
            self.now += round(seconds * 1000)
            self.server.web.services.hub.awake_at = self.now  # time has passed, and the server has not stalled
            await self.server.check_sockets()

        self.run(move())

    def stall(self, seconds):
        """Moves the clock as a process finds it after SIGSTOP, and lets the janitor's next round come at once."""

        async def wake():
            self.now += round(seconds * 1000)
            await self.server.web.services.hub.heartbeat()

        self.run(wake())

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE_S)

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join(PATIENCE_S)
