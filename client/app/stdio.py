"""This process's own terminal, or the pipes that stand in for it."""

from __future__ import annotations

import asyncio
import locale
import os
import select
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from client.ui.terminal import Terminal
from shared.sentences import ENGLISH, Catalogue

if TYPE_CHECKING:
    from prompt_toolkit.input import Input
    from prompt_toolkit.output import Output

_LONGEST_LINE = 65_536
# Modes of a Windows console's output, and of its input.
_VIRTUAL_TERMINAL = _ECHO = 0x4


def stdio_terminal(t: Catalogue, plain: bool = False) -> Terminal:
    is_interactive, is_watched = os.isatty(0), sys.stdout.isatty()
    can_draw = not plain and is_watched and os.environ.get("TERM") != "dumb" and _enable_escape_codes()
    return Terminal(
        _StandardInput(),
        lambda text: print(text, end="", flush=True),
        t,
        encoding=_encoding(),
        has_colour=can_draw and not os.environ.get("NO_COLOR"),
        is_interactive=is_interactive,
        is_watched=is_watched,
        screen=_screen if can_draw and is_interactive else None,
    )


def system_locale(variables: Mapping[str, str]) -> str:
    """The language that a POSIX environment asks for, or the empty string."""
    stated = next(filter(None, map(variables.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if stated.partition(".")[0] in ("C", "POSIX"):
        return ENGLISH
    return variables.get("LANGUAGE", "").partition(":")[0] or stated


def own_locale() -> str:
    if not sys.stdout.isatty():  # scripts read it
        return ENGLISH
    stated = system_locale(os.environ)
    if sys.platform == "win32" and not stated:
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ENGLISH)
    return stated


def _enable_escape_codes() -> bool:
    """A Windows console prints them as text until it is told not to, and an old one cannot be told."""
    return _switch_console(1, _VIRTUAL_TERMINAL, True) if sys.platform == "win32" else True


def _switch_console(descriptor: int, flag: int, on: bool) -> bool:
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        kernel, handle, mode = (
            ctypes.windll.kernel32,
            wintypes.HANDLE(msvcrt.get_osfhandle(descriptor)),
            wintypes.DWORD(),
        )
        if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            return bool(kernel.SetConsoleMode(handle, mode.value | flag if on else mode.value & ~flag))
    return False


def _encoding() -> str:
    """Python writes UTF-8 even in the C locale, which says nothing of what the terminal can draw."""
    stated = sys.stdout.encoding.lower()
    return locale.getencoding().lower() if stated == "utf-8" and sys.platform != "win32" else stated


@cache
def _screen() -> tuple[Input, Output]:
    from prompt_toolkit.input import create_input
    from prompt_toolkit.output import create_output

    return create_input(), create_output()


class _StandardInput:
    def __init__(self) -> None:
        self._begun = bytearray()

    async def read_line(self) -> str | None:
        line: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._begun = bytearray()
        # A thread works on every platform and every kind of input. As a daemon it cannot hold up the exit.
        threading.Thread(target=_read_line, args=(line, self._begun), daemon=True).start()
        return await asyncio.shield(line)

    def hide_typing(self, hide: bool) -> None:
        if sys.platform == "win32":
            _switch_console(0, _ECHO, not hide)
        else:
            import termios

            with suppress(termios.error):  # the terminal may be gone
                modes = termios.tcgetattr(0)
                modes[3] = modes[3] & ~termios.ECHO if hide else modes[3] | termios.ECHO
                termios.tcsetattr(0, termios.TCSANOW, modes)

    def is_mid_line(self) -> bool:
        if sys.platform != "win32":
            import termios

            # A terminal keeps half a line to itself, but for as long as its line editing is off.
            with suppress(termios.error):
                modes = termios.tcgetattr(0)
                termios.tcsetattr(0, termios.TCSANOW, [*modes[:3], modes[3] & ~termios.ICANON, *modes[4:]])
                is_waiting = bool(select.select([0], [], [], 0)[0])
                termios.tcsetattr(0, termios.TCSANOW, modes)
                return is_waiting or bool(self._begun)
        return False

    def forget_typing(self) -> None:
        self._begun.clear()
        if sys.platform != "win32":
            import termios

            with suppress(termios.error):
                termios.tcflush(0, termios.TCIFLUSH)


def _read_line(result: asyncio.Future[str | None], data: bytearray) -> None:
    # Byte by byte and unbuffered: Python aborts at exit if a daemon thread holds the lock of sys.stdin.
    with suppress(OSError, ValueError):  # the terminal may be gone
        raw = sys.stdin.buffer.raw  # type: ignore[union-attr]
        while not data.endswith(b"\n") and len(data) < _LONGEST_LINE and (byte := raw.read(1)) != b"":
            if byte is None:  # another program left the input non-blocking
                select.select([raw], [], [])
            else:
                data += byte
    line = data.decode(sys.stdin.encoding, "replace").rstrip("\r\n") if data else None
    with suppress(RuntimeError):  # the loop has closed
        result.get_loop().call_soon_threadsafe(result.set_result, line)
