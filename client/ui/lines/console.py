"""Printing and reading lines: all that plain mode and the presets need of a terminal, and it works on a pipe too."""

import asyncio
import re

from client.ui.styled import IN_ASCII, Line, Page, printable
from client.ui.terminal import Quit, Terminal
from shared.qr import qr_for_terminal

_COLOURS = {"good": "32", "prompt": "1;32", "bad": "31", "strong": "1", "name": "1"}


class Console:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.is_interactive = terminal.is_interactive
        self._next_line: asyncio.Future[str | None] | None = None
        self._interruption: asyncio.Future[str | None] | None = None
        self._is_hiding = False
        self.line_is_stale = False  # the next one to be read
        self.notes_for_menu: list[str] = []

    def say(self, line: Line | str = "", end: str = "\n") -> None:
        terminal, parts = self.terminal, []
        for style, text in [("", line)] if isinstance(line, str) else line:
            shown = printable(text if terminal.encoding == "utf-8" else text.translate(IN_ASCII))
            colour = _COLOURS.get(style.partition(" ")[0]) if terminal.has_colour else None
            parts.append(f"\x1b[{colour}m{shown}\x1b[0m" if colour else shown)
        terminal.output("".join(parts) + end)

    def say_in_parting(self, text: str) -> None:
        """At the end of a game. The full screen's menu covers what was printed, so it says this again."""
        self.say(text)
        if self.terminal.screen:
            self.notes_for_menu.append(text)

    def say_page(self, page: Page) -> None:
        terminal = self.terminal
        self.say([("strong", page.title)])
        for place, line in enumerate(page.lines):
            # In plain mode a bar only repeats the figure beside it, and a screen reader would name each of its blocks.
            shown = line if terminal.screen else re.sub(r" ?[█░]+", "", line)
            self.say([("strong" if place == page.marked else "", shown)])
        if page.qr and terminal.is_watched and terminal.encoding == "utf-8":
            terminal.output(qr_for_terminal(page.qr, terminal.has_colour) + "\n")

    def ring(self) -> None:
        if self.terminal.is_watched:
            self.terminal.output("\a")

    def rewrite_line_above(self, line: Line) -> None:
        """Leaves what is being typed as it is."""
        self.terminal.output("\x1b7\x1b[A\r\x1b[K")
        self.say(line, end="\x1b8")

    def forget_typing(self) -> None:
        """Drops half a line, which would otherwise join the next one unseen."""
        if self.is_interactive:
            self.terminal.input.forget_typing()
            self.say()

    def move_on(self) -> None:
        """A line that is being typed just now was begun for something else."""
        if self.is_interactive and self._next_line and self.terminal.input.is_mid_line():
            self.line_is_stale = True

    def hide_typing(self, hide: bool) -> None:
        if hide != self._is_hiding and self.is_interactive:
            self._is_hiding = hide
            self.terminal.input.hide_typing(hide)

    async def read(self) -> str:
        line = await self.peek()
        self._next_line, self.line_is_stale = None, False
        return line

    async def peek(self) -> str:
        """Waits for the next line, and leaves it to be read. Raises Quit."""
        if self._next_line is None:
            self._next_line = asyncio.ensure_future(self.terminal.input.read_line())
        self._interruption = asyncio.get_running_loop().create_future()
        try:
            await asyncio.wait([self._next_line, self._interruption], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._interruption = None
        if not self._next_line.done() or (line := self._next_line.result()) is None:
            raise Quit
        return line

    async def stop_reading(self) -> None:
        """A line that is still being waited for would take its keys from the next screen."""
        if self._next_line:
            self._next_line.cancel()
            await asyncio.wait([self._next_line])
        self._next_line, self.line_is_stale = None, False

    def interrupt(self) -> bool:
        """Ctrl-C. False if no line is being waited for."""
        if not self._interruption or self._interruption.done():
            return False
        self._interruption.set_result(None)
        return True
