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
        is_own=True,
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
        self._begun = bytearray()
        is_terminal = sys.platform != "win32" and os.isatty(0)
        await (_read_from_terminal if is_terminal else _read_in_a_thread)(self._begun)
        return self._begun.decode(sys.stdin.encoding, "replace").rstrip("\r\n") if self._begun else None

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


def _read_byte(line: bytearray) -> bool:
    """Whether more is to come. Unbuffered, since Python aborts at exit if a thread holds the lock of sys.stdin."""
    try:
        byte = sys.stdin.buffer.raw.read(1)  # type: ignore[union-attr]
    except (OSError, ValueError):  # the terminal may be gone
        return False
    if byte is None:  # another program left the input non-blocking
        select.select([0], [], [])
    else:
        line += byte
    return byte not in (b"", b"\n") and len(line) < _LONGEST_LINE


async def _read_from_terminal(line: bytearray) -> None:
    """Unlike a thread, this can be cancelled, which leaves the keys to the full screen."""
    loop, ended = asyncio.get_running_loop(), asyncio.Event()

    def read() -> None:
        # Half a line may have been dropped since the loop saw it.
        if not ended.is_set() and select.select([0], [], [], 0)[0] and not _read_byte(line):
            ended.set()

    loop.add_reader(0, read)
    try:
        await ended.wait()
    finally:
        loop.remove_reader(0)


async def _read_in_a_thread(line: bytearray) -> None:
    """A thread works on every platform and every kind of input. As a daemon it cannot hold up the exit."""
    loop, ended = asyncio.get_running_loop(), asyncio.Event()

    def read() -> None:
        while _read_byte(line):
            pass
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(ended.set)

    threading.Thread(target=read, daemon=True).start()
    await ended.wait()
