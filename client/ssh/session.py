"""An ssh session as a `Terminal`. All that it can start is the game."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import cache
from typing import TextIO, cast

import asyncssh
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output

from client.app.stdio import system_locale
from client.ssh.keyboard import Allowance, Keys, Lines
from client.ui.terminal import Terminal
from shared.sentences import ENGLISH, catalogue

log = logging.getLogger("hangman.ssh")

IDLE_S = 30 * 60
HANG_UP_S = 2
MOST_UNREAD_BYTES = 512 * 1024
MOST_DROPPED_CHARS = 8 * 1024 * 1024
USUAL_SIZE, LARGEST_SIZE = Size(rows=24, columns=80), Size(rows=70, columns=240)


class Session(asyncssh.SSHServerSession[str]):
    def __init__(self, visit: Callable[[Terminal], Awaitable[int]], usual_locale: str) -> None:
        self._visit = visit
        self._usual_locale = usual_locale
        self._task: asyncio.Task[None] | None = None
        self._farewell: str | None = None
        self._allowance = Allowance()
        self.was_refused = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel = chan
        self._connection = chan.get_connection()

    def shell_requested(self) -> bool:
        return not (self._task or self.was_refused)

    def exec_requested(self, command: str) -> bool:
        """The command is never run. Warp adds one to every `ssh`, so with a terminal the guest has come to play."""
        self.was_refused |= not self._task and self._channel.get_terminal_type() is None
        return self.shell_requested()

    def subsystem_requested(self, subsystem: str) -> bool:
        self.was_refused |= not self._task
        return False

    def session_started(self) -> None:
        self._term = self._channel.get_terminal_type()
        self._has_pty = self._term is not None
        can_draw = self._has_pty and self._term not in ("", "dumb")
        sent = self._channel.get_environment_bytes().items()
        variables = {name.decode(errors="replace"): value.decode(errors="replace") for name, value in sent}
        self._lines = Lines(self._say if self._has_pty else None)
        self._keyboard = Keys() if can_draw else self._lines
        unasked = (system_locale(variables) or self._usual_locale) if self._has_pty else ENGLISH
        terminal = Terminal(
            self._lines,
            self._say,
            catalogue(variables.get("HANGMAN_LOCALE") or unasked),
            encoding=_encoding(variables),
            has_colour=can_draw and not variables.get("NO_COLOR"),
            is_interactive=self._has_pty,
            is_watched=self._has_pty,
            screen=cache(self._screen) if can_draw else None,
            unsent=self.unsent_bytes,
        )
        self._idle = asyncio.get_running_loop().call_later(IDLE_S, self.end, "ssh.idle")
        self._task = asyncio.create_task(self._run(terminal))
        self._task.add_done_callback(self._finish)

    async def _run(self, terminal: Terminal) -> None:
        status = 1
        try:
            status = await self._visit(terminal)
        except asyncio.CancelledError:
            if self._farewell:
                self._say(terminal.t(self._farewell) + "\n")
        except Exception as error:  # one guest's crash is theirs alone
            log.exception("bug: a guest's session failed")
            self._say(terminal.t("app.bug", cause=type(error).__name__) + "\n")
        self._channel.exit(status)

    def _finish(self, _: object) -> None:
        """ssh hangs up by itself now. A client that does not must not keep its place."""
        self._idle.cancel()
        asyncio.get_running_loop().call_later(HANG_UP_S, self._connection.abort)

    def end(self, farewell: str | None = None) -> None:
        """The seat is kept, as after any lost connection. `farewell` is a sentence's key."""
        if self._task and not self._task.cancelling():
            self._farewell = farewell
            self._task.cancel()

    def data_received(self, data: str, datatype: int | None) -> None:
        if not self._task or self._task.done():
            return
        self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(IDLE_S, self.end, "ssh.idle")
        if self._allowance.spend(len(data)):
            self._keyboard.feed(data)
        elif not self._has_pty or self._allowance.refused > MOST_DROPPED_CHARS:
            self.end("ssh.flood")  # a script would go on with lines missing
        else:
            self._keyboard.forget_typing()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._task and isinstance(self._keyboard, Keys):
            self._keyboard.wake_screen()

    def eof_received(self) -> bool:
        if self._task:
            self._keyboard.close()
        return True  # lines that were piped in are still to be played

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()

    def unsent_bytes(self) -> int:
        """asyncssh counts only what exceeds the window that the guest chose, and has no public way to the rest."""
        transport = self._connection._transport
        return self._channel.get_write_buffer_size() + (transport.get_write_buffer_size() if transport else 0)

    def write(self, text: str) -> None:
        if self.unsent_bytes() > MOST_UNREAD_BYTES:
            self._connection.abort()
        elif not self._channel.is_closing():
            self._channel.write(text)

    def flush(self) -> None:
        """prompt_toolkit takes this session for a file."""

    def _say(self, text: str) -> None:
        self.write(text.replace("\n", "\r\n") if self._has_pty else text)

    def _screen(self) -> tuple[Input, Output]:
        assert isinstance(self._keyboard, Keys)
        return self._keyboard, Vt100_Output(cast(TextIO, self), self._size, self._term, enable_cpr=False)

    def _size(self) -> Size:
        columns, rows, _, _ = self._channel.get_terminal_size()
        return Size(
            min(rows or USUAL_SIZE.rows, LARGEST_SIZE.rows), min(columns or USUAL_SIZE.columns, LARGEST_SIZE.columns)
        )


def _encoding(variables: dict[str, str]) -> str:
    """Windows, and many a phone, names no locale and draws UTF-8."""
    stated = next(filter(None, map(variables.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "utf-8").lower()
    return "utf-8" if "utf" in stated or not ("." in stated or stated in ("c", "posix")) else "ascii"
