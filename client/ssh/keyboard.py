"""What a guest types: keys for the full screen, or lines for plain mode. Both are bounded."""

import asyncio
import re
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from prompt_toolkit.input import Input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys as Key
from wcwidth import wcwidth

BURST_CHARS = 4096
CHARS_A_SECOND = 256
_ESCAPE_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)")
_KEY_CODE = re.compile(
    r"""
      \x1b\[200~ (?P<pasted>.*?) \x1b\[201~
    | (?P<unfinished> \x1b (\[200~.* | \[\[ | \[[0-?]* | O)? \Z)
    | \x1b (\[\[. | \[[0-?]*[$@-~] | O. | \t)
    | .
    """,
    re.VERBOSE | re.DOTALL,
)


class Allowance:
    """Every key costs the one process that draws for all guests, so a huge paste is dropped, to its end."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.refused = 0
        self._now = now
        self._left, self._at = float(BURST_CHARS), now()

    def spend(self, chars: int) -> bool:
        now = self._now()
        left = min(BURST_CHARS, self._left + (now - self._at) * CHARS_A_SECOND) - chars
        self._left, self._at = max(left, 0), now
        self.refused += chars * (left < 0)
        return left >= 0


def _key_presses(code: re.Match[str]) -> list[KeyPress]:
    """An unknown escape code gives none, since its letters would be taken for guesses."""
    if code["pasted"] is not None:
        return [KeyPress(Key.BracketedPaste, code["pasted"])]
    if code[0].startswith("\x1b[<"):
        return [KeyPress(Key.Vt100MouseEvent, code[0])]
    if known := ANSI_SEQUENCES.get(code[0]):
        return [KeyPress(key, code[0]) for key in (known if isinstance(known, tuple) else [known])]
    return [KeyPress(code[0])] if len(code[0]) == 1 else []


class Keys(Input):
    """prompt_toolkit's own parser takes seconds over one long escape code, and remembers every code that it meets."""

    def __init__(self) -> None:
        self._keys: deque[KeyPress] = deque(maxlen=BURST_CHARS)
        self._unfinished = ""
        self._listener: Callable[[], None] | None = None
        self._is_closed = False
        self._name = secrets.token_hex(8)

    def feed(self, text: str) -> None:
        text, self._unfinished = self._unfinished + text, ""
        for code in _KEY_CODE.finditer(text):
            if not code["unfinished"]:
                self._keys += _key_presses(code)
            elif len(code[0]) <= BURST_CHARS:  # A paste that never ends must not swallow the keys after it.
                self._unfinished = code[0]
        self.wake_screen()

    def forget_typing(self) -> None:
        self._unfinished = ""

    def close(self) -> None:
        self._is_closed = True
        self.wake_screen()

    def wake_screen(self) -> None:
        if self._listener:
            self._listener()

    @property
    def closed(self) -> bool:
        return self._is_closed

    def read_keys(self) -> list[KeyPress]:
        keys = list(self._keys)
        self._keys.clear()
        return keys

    def flush_keys(self) -> list[KeyPress]:
        """After a pause, an Esc that nothing has followed is the key itself."""
        if self._unfinished == "\x1b":
            self._keys.append(KeyPress(Key.Escape, "\x1b"))
            self._unfinished = ""
        return self.read_keys()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        asyncio.get_running_loop().call_soon(self.wake_screen)  # of what was typed between two screens
        return self._heard_by(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._heard_by(None)

    @contextmanager
    def _heard_by(self, listener: Callable[[], None] | None) -> Iterator[None]:
        before, self._listener = self._listener, listener
        try:
            yield
        finally:
            self._listener = before

    def raw_mode(self) -> AbstractContextManager[None]:
        return nullcontext()  # the guest's ssh has seen to it

    cooked_mode = raw_mode

    def typeahead_hash(self) -> str:
        return self._name

    def fileno(self) -> int:
        raise NotImplementedError


class Lines:
    """With a pty, ssh sends each key as it is pressed, so the echo and Backspace are made here."""

    def __init__(self, echo: Callable[[str], None] | None) -> None:
        self._echo = echo
        self._lines: deque[str] = deque(maxlen=BURST_CHARS)
        self._line = self._last_char = ""
        self._is_hidden = self._is_closed = False
        self._news = asyncio.Event()

    def feed(self, text: str) -> None:
        echo = ""
        for char in _ESCAPE_CODE.sub("", text):
            if char == "\r" or (char == "\n" and self._last_char != "\r"):
                self._lines.append(self._line)
                self._line = ""
                echo += "\n"
            elif char == "\x03" or (char == "\x04" and not self._line):
                self._line = ""
                self.close()
            elif char in "\x7f\b" and self._line:
                echo += "" if self._is_hidden else "\b \b" * wcwidth(self._line[-1])
                self._line = self._line[:-1]
            elif wcwidth(char) >= 0 and char >= " " and len(self._line) < BURST_CHARS:
                self._line += char
                echo += "" if self._is_hidden else char
            self._last_char = char
        if self._echo and echo:
            self._echo(echo)
        self._news.set()

    def close(self) -> None:
        self._lines += [self._line] if self._line else []
        self._line, self._is_closed = "", True
        self._news.set()

    async def read_line(self) -> str | None:
        await asyncio.sleep(0)  # Other guests get their turn between the lines of a script.
        while not self._lines and not self._is_closed:
            self._news.clear()
            await self._news.wait()
        return self._lines.popleft() if self._lines else None

    def hide_typing(self, hide: bool) -> None:
        self._is_hidden = hide

    def is_mid_line(self) -> bool:
        return bool(self._line)

    def forget_typing(self) -> None:
        self._line = ""
