"""A network between some clients and the server, which a test can cut."""

import asyncio
from contextlib import suppress


class Link:
    """Passes bytes to whatever port `site` has at the time."""

    def __init__(self, site):
        self._site = site
        self._is_up = True
        self._ends = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()

    def go_silent(self):
        """As Wi-Fi does: nothing arrives, and neither end is told."""
        self._is_up = False

    def cut(self):
        self._is_up = False
        while self._ends:
            self._ends.pop().transport.abort()

    def mend(self):
        self._is_up = True

    async def _carry(self, from_client, to_client):
        with suppress(OSError):
            if self._is_up:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._site.port)
                self._ends |= {to_client, to_server}
                await asyncio.gather(self._copy(from_client, to_server), self._copy(from_server, to_client))
        to_client.close()

    async def _copy(self, source, target):
        with suppress(OSError):
            while data := await source.read(65536):
                if self._is_up:
                    target.write(data)
        target.close()
