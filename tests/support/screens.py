"""The real front ends in the test's own process, each on a terminal of its own."""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from datetime import datetime

import pyte
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from client.connection import Connection
from client.play.controller import Game
from client.ui.frontend import open_front
from client.ui.terminal import Terminal
from shared.protocol import Create, Join
from shared.sentences import catalogue
from tests.support.processes import PATIENCE_S
from tests.support.text_screen import Screen, shows


class Person:
    """`text` is what a full screen shows now, or all that plain mode has printed."""

    def __init__(self, stack, plain, size, t, has_colour=False):
        """Without colour nothing is animated, which spares the tests' time."""
        self.printed = ""
        self._lines = asyncio.Queue()
        self._screen = None if plain else Screen(*size)
        self._stream = pyte.Stream(self._screen)
        self._keys = stack.enter_context(create_pipe_input())
        output = Vt100_Output(self, lambda: Size(size[1], size[0]), "xterm", enable_cpr=False)
        screen = None if plain else lambda: (self._keys, output)
        self.terminal = Terminal(self, self.write, t, has_colour=has_colour, is_interactive=True, screen=screen)

    @property
    def text(self):
        return self._screen.text if self._screen else self.printed

    async def sees(self, *wanted):
        """Each is a text or a compiled pattern."""
        deadline = time.monotonic() + PATIENCE_S
        while not shows(self.text, wanted):
            if self.playing.done():
                self.playing.result()
            assert time.monotonic() < deadline, f"Wanted {wanted} in:\n{self.text}"
            await asyncio.sleep(0.01)
        return self.text

    async def ends(self):
        await asyncio.wait_for(self.playing, PATIENCE_S)

    def type(self, text):
        self._keys.send_text(text)

    def paste(self, text):
        self.type(f"\x1b[200~{text}\x1b[201~")

    def click(self, text):
        """On the last place where that text shows."""
        rows = self.text[: self.text.rindex(text)].split("\n")
        self.type(f"\x1b[<0;{len(rows[-1]) + 1};{len(rows)}M\x1b[<0;{len(rows[-1]) + 1};{len(rows)}m")

    def enter(self, *lines):
        for line in lines:
            self.type(line + "\r") if self._screen else self._lines.put_nowait(line)

    # What a terminal does for the front end.

    def write(self, text):
        self.printed += text
        if self._screen:
            self._stream.feed(text)

    def flush(self):
        pass

    async def read_line(self):
        return await self._lines.get()

    def hide_typing(self, hide):
        self.is_hiding = hide

    def is_mid_line(self):
        return False


class Room(AsyncExitStack):
    """The first to `enter` opens it, with the settings given."""

    def __init__(self, server):
        super().__init__()
        self.server, self.code = server, None

    async def enter(
        self,
        name,
        *,
        plain=False,
        has_colour=False,
        size=(80, 24),
        t=None,
        files=None,
        notes=(),
        watch=False,
        words=None,
        daily=None,
        **settings,
    ):
        person, token = Person(self, plain, size, t or catalogue(), has_colour), f"the secret token of {name}"
        connection = await self.enter_async_context(Connection(self.server.url, t=t))
        opening = Create(name, token, settings, words, watch=watch, daily=daily)
        self.code = (await connection.request(Join(self.code, name, token, watch=watch) if self.code else opening)).room
        person.game = await Game.begin(connection, person.terminal.t, files=files)
        person.game.model.local_time = lambda: datetime.fromtimestamp(self.server.now / 1000)
        person.playing = asyncio.create_task(open_front(person.terminal).play(person.game, notes))
        self.push_async_callback(_stop, person.playing)
        await person.sees(re.compile(r"\S"))
        return person


async def _stop(task):
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
