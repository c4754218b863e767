"""Printing and reading lines: all that plain mode and the presets need of a terminal, and it works on a pipe too."""

import asyncio
import locale
import os
import select
import sys
import threading
from contextlib import suppress

from client.ui.styled import Line, Page, printable
from shared.qr import qr_for_terminal

_COLOURS = {"good": "32", "prompt": "1;32", "bad": "31", "strong": "1", "name": "1"}
_LONGEST_LINE = 65_536


class Quit(Exception):
    """The player wants out: `quit`, Ctrl-C or the end of input."""


def terminal_encoding() -> str:
    """Python writes UTF-8 even in the C locale, which says nothing of what the terminal can draw."""
    stated = sys.stdout.encoding.lower()
    return locale.getencoding().lower() if stated == "utf-8" and sys.platform != "win32" else stated


class Console:
    def __init__(self, plain: bool) -> None:
        self.is_interactive = os.isatty(0)
        self.is_fancy = not plain and self.is_interactive and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        can_colour = not plain and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._has_colour = can_colour and not os.environ.get("NO_COLOR")
        self._next_line: asyncio.Future[str | None] | None = None
        self._interruption: asyncio.Future[str | None] | None = None
        self._is_hiding = False

    @property
    def is_reading(self) -> bool:
        return self._next_line is not None

    def say(self, line: Line | str = "", end: str = "\n") -> None:
        for style, text in [("", line)] if isinstance(line, str) else line:
            colour = _COLOURS.get(style) if self._has_colour else None
            sys.stdout.write(f"\x1b[{colour}m{printable(text)}\x1b[0m" if colour else printable(text))
        print(end=end, flush=True)

    def say_page(self, page: Page) -> None:
        self.say([("strong", page.title)])
        for line in page.lines:
            self.say(line)
        if page.qr and sys.stdout.isatty() and terminal_encoding() == "utf-8":
            print(qr_for_terminal(page.qr, self._has_colour), flush=True)

    def ring(self) -> None:
        if sys.stdout.isatty():
            print(end="\a", flush=True)

    def rewrite_line_above(self, line: Line) -> None:
        """Leaves what is being typed as it is."""
        print(end="\x1b7\x1b[A\r\x1b[K")
        self.say(line, end="\x1b8")

    def forget_typing(self) -> None:
        """Drops half a line, which would otherwise join the next one unseen."""
        if self.is_interactive and sys.platform != "win32":
            import termios

            termios.tcflush(0, termios.TCIFLUSH)
            self.say()

    def hide_typing(self, hide: bool) -> None:
        if hide != self._is_hiding and self.is_interactive and sys.platform != "win32":
            import termios

            self._is_hiding = hide
            with suppress(termios.error):  # the terminal may be gone
                modes = termios.tcgetattr(0)
                modes[3] = modes[3] & ~termios.ECHO if hide else modes[3] | termios.ECHO
                termios.tcsetattr(0, termios.TCSANOW, modes)

    async def read(self) -> str:
        line = await self.peek()
        self._next_line = None
        return line

    async def peek(self) -> str:
        """Waits for the next line, and leaves it to be read. Raises Quit."""
        loop = asyncio.get_running_loop()
        if self._next_line is None:
            self._next_line = loop.create_future()
            # A thread works on every platform and every kind of input. As a daemon it cannot hold up the exit.
            threading.Thread(target=_read_line, args=(self._next_line,), daemon=True).start()
        self._interruption = loop.create_future()
        try:
            await asyncio.wait([self._next_line, self._interruption], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._interruption = None
        if not self._next_line.done() or (line := self._next_line.result()) is None:
            raise Quit
        return line

    def interrupt(self) -> bool:
        """Ctrl-C. False if no line is being waited for."""
        if not self._interruption or self._interruption.done():
            return False
        self._interruption.set_result(None)
        return True


def _read_line(result: asyncio.Future[str | None]) -> None:
    # Byte by byte and unbuffered: Python aborts at exit if a daemon thread holds the lock of sys.stdin.
    data = bytearray()
    with suppress(OSError, ValueError, AttributeError):  # standard input may be closed, or missing
        raw = sys.stdin.buffer.raw  # type: ignore[union-attr]
        while not data.endswith(b"\n") and len(data) < _LONGEST_LINE and (byte := raw.read(1)) != b"":
            if byte is None:  # another program left the input non-blocking
                select.select([raw], [], [])
            else:
                data += byte
    line = data.decode(sys.stdin.encoding if sys.stdin else "utf-8", "replace").rstrip("\r\n") if data else None
    with suppress(RuntimeError):  # the loop has closed
        result.get_loop().call_soon_threadsafe(result.set_result, line)
