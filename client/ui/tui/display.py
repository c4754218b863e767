"""A terminal as a full screen: lines of styled text go out, and keys come in.

It uses prompt_toolkit's input and output, but not its Application. That compares every cell at each drawing, which is
too slow for a large screen or a gateway full of guests, and its key bindings let a few keys make megabytes of text.
"""

import asyncio
import os
import re
import signal
import sys
import time
import unicodedata
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import groupby
from typing import NamedTuple

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from client.ui.first_of import first_of
from client.ui.styled import IN_ASCII, Line, fit, graphemes, line_width, to_height, width
from client.ui.terminal import Quit, Terminal
from client.ui.tui.theme import attributes

CURSOR = ("cursor", "")  # a fragment that marks where the terminal's cursor goes
_MOST_WAITING_KEYS = 4096
_ESCAPE_S = 0.05  # an Esc with nothing after it for this long is the key, and not the start of a sequence
_BETWEEN_DRAWINGS_S = 0.005
_GUESTS_SHARE = 0.2  # of the gateway's time, however fast a guest types or resizes
_SIZE_POLL_S = 0.5  # Windows has no signal for a resize
# A drawing that is this late stops the animations for a while. In a gateway it means that other guests wait too.
_LATE_S, _LATE_IN_A_GATEWAY_S, _REST_S = 0.25, 0.06, 5
# Clicks alone. prompt_toolkit would also ask for every movement of the mouse.
_MOUSE = {True: "\x1b[?1000h\x1b[?1006h", False: "\x1b[?1006l\x1b[?1000l"}
_LEFT_CLICK = re.compile(r"\x1b\[<0;(\d{1,4});(\d{1,4})M")
_KEY_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", "<bracketed-paste>": "paste"}

Span = tuple[int, str, str]  # its column, style and text


class Key(NamedTuple):
    name: str  # `char`, `paste`, `click`, `enter`, `tab`, `backspace`, or prompt_toolkit's name
    text: str
    at: float


def clickable(style: str, text: str) -> str:
    """A click on a fragment of this style comes as a key with that text."""
    return f"{style} @{text}"


class Display:
    def __init__(self, terminal: Terminal) -> None:
        assert terminal.screen
        self.terminal = terminal
        self._input, self._output = terminal.screen()
        self._keys: deque[Key] = deque(maxlen=_MOST_WAITING_KEYS)  # what one screen leaves goes to the next
        self._has_keys, self._has_changed = asyncio.Event(), asyncio.Event()
        self._escape_timer: asyncio.TimerHandle | None = None
        self._held = ExitStack()
        self._size = (0, 0)
        self._rows: list[tuple[Line, list[Span]]] = []  # as they are on the terminal
        self._cursor: tuple[int, int] | None = None
        self._has_mouse = False
        self._due_at: float | None = None
        self._rests_until = 0.0

    async def show(self, draw: Callable[[int, int], list[Line]], *jobs: Awaitable[object]) -> None:
        """Keeps the screen drawn until one of the jobs ends. `draw` is given the columns and the rows."""
        with self._held:
            self._held.enter_context(self._taking_over())
            await first_of(self._keep_drawn(draw), *jobs)

    def redraw(self) -> None:
        self._has_changed.set()

    def redraw_in(self, seconds: float) -> None:
        """For `draw` to call, when what it drew will be out of date by then."""
        self._due_at = min(time.monotonic() + seconds, self._due_at or float("inf"))

    @property
    def may_animate(self) -> bool:
        return self.terminal.has_colour and time.monotonic() > self._rests_until

    def ring(self) -> None:
        self._output.bell()

    async def key(self) -> Key:
        """The screen is redrawn after each. Raises Quit."""
        while True:
            self.redraw()
            await asyncio.sleep(0)  # so that one guest's flood of keys holds up no other
            while not self._keys and not self._input.closed:
                self._has_keys.clear()
                await self._has_keys.wait()
            if not self._keys or (key := self._keys.popleft()).name in ("c-c", "c-d"):
                raise Quit
            if key.name == "c-z":
                self._suspend()
            elif key.name == "c-l":
                self._size = (0, 0)
            else:
                self.redraw()
                return key

    # Taking the terminal, and handing it back.

    @contextmanager
    def _taking_over(self) -> Iterator[None]:
        output, loop = self._output, asyncio.get_running_loop()
        with self._input.raw_mode(), self._input.attach(self._read), ExitStack() as resizes:
            if self.terminal.is_own and sys.platform != "win32":
                loop.add_signal_handler(signal.SIGWINCH, self.redraw)
                resizes.callback(loop.remove_signal_handler, signal.SIGWINCH)
            output.enter_alternate_screen()
            output.enable_bracketed_paste()
            output.reset_cursor_key_mode()
            output.disable_autowrap()
            self._size = (0, 0)
            try:
                yield
            finally:
                self._use_mouse(False)
                output.reset_attributes()
                output.erase_screen()  # for a terminal that has no second screen
                output.cursor_goto(1, 1)
                output.enable_autowrap()
                output.disable_bracketed_paste()
                output.quit_alternate_screen()
                output.show_cursor()
                with suppress(OSError):  # the terminal may be gone
                    output.flush()

    def _suspend(self) -> None:
        if self.terminal.is_own and sys.platform != "win32":
            self._held.close()
            os.kill(0, signal.SIGTSTP)
            self._held.enter_context(self._taking_over())

    def _use_mouse(self, is_wanted: bool) -> None:
        """Only while there is something to click, since it takes away the terminal's own selecting of text."""
        if is_wanted != self._has_mouse:
            self._has_mouse = is_wanted
            self._output.write_raw(_MOUSE[is_wanted])

    # Keys.

    def _read(self) -> None:
        self._take(self._input.read_keys())
        self.redraw()  # an ssh session also calls this when its size has changed
        if self._escape_timer:
            self._escape_timer.cancel()
        loop = asyncio.get_running_loop()
        self._escape_timer = loop.call_later(_ESCAPE_S, lambda: self._take(self._input.flush_keys()))

    def _take(self, presses: list[KeyPress]) -> None:
        now = time.monotonic()
        for press in presses:
            if not isinstance(press.key, Keys):
                self._keys.append(Key("char", press.key, now))
            elif press.key != Keys.Vt100MouseEvent:
                self._keys.append(Key(_KEY_NAMES.get(press.key.value, press.key.value), press.data, now))
            elif (click := _LEFT_CLICK.fullmatch(press.data)) and (text := self._at(int(click[1]), int(click[2]))):
                self._keys.append(Key("click", text, now))
        self._has_keys.set()

    def _at(self, column: int, row: int) -> str:
        """What a click there stands for. The terminal counts from 1."""
        spans = self._rows[row - 1][1] if 0 < row <= len(self._rows) else []
        return next((style.partition("@")[2] for start, style, _ in reversed(spans) if start < column), "")

    # Drawing.

    async def _keep_drawn(self, draw: Callable[[int, int], list[Line]]) -> None:
        loop, late_s = asyncio.get_running_loop(), _LATE_S if self.terminal.is_own else _LATE_IN_A_GATEWAY_S
        while True:
            due_at, self._due_at = self._due_at, None
            self._has_changed.clear()
            rows, columns = self._output.get_size()
            began = time.process_time()
            self._paint(to_height(draw(columns, rows), rows), columns)
            pause_s = 0 if self.terminal.is_own else (time.process_time() - began) / _GUESTS_SHARE
            # A busy process is late for its timers, and a slow link blocks the writing or lets it pile up.
            if (due_at and time.monotonic() > due_at + late_s) or self.terminal.unsent():
                self._rests_until = time.monotonic() + _REST_S
            if sys.platform == "win32":
                self.redraw_in(_SIZE_POLL_S)
            timer = loop.call_later(self._due_at - time.monotonic(), self.redraw) if self._due_at else None
            await asyncio.sleep(max(pause_s, _BETWEEN_DRAWINGS_S))
            await self._has_changed.wait()
            if timer:
                timer.cancel()

    def _paint(self, lines: list[Line], columns: int) -> None:
        """Writes only the spans that differ from those on the terminal, and so nothing at all if none does."""
        output, has_written = self._output, False
        if self._size != (columns, len(lines)):
            self._size, self._cursor = (columns, len(lines)), None
            self._rows = [([], self._spans([], columns))] * len(lines)
            output.hide_cursor()
            output.reset_attributes()
            output.erase_screen()
        for row, line in enumerate(lines):
            if line != self._rows[row][0]:
                spans, shown = self._spans(line, columns), set(self._rows[row][1])
                self._write(row, [span for span in spans if span not in shown])
                self._rows[row], has_written = (line, spans), True
        self._use_mouse(any("@" in style for line in lines for style, _ in line))
        marks = ((row, line_width(line[: line.index(CURSOR)])) for row, line in enumerate(lines) if CURSOR in line)
        if (cursor := next(marks, None)) and (has_written or cursor != self._cursor):
            output.cursor_goto(cursor[0] + 1, cursor[1] + 1)
        self._cursor = cursor
        if cursor:
            output.show_cursor()
        else:
            output.hide_cursor()
        output.flush()

    def _write(self, row: int, spans: list[Span]) -> None:
        output, depth, reached = self._output, self._output.get_default_color_depth(), -1
        for column, style, text in spans:
            # Terminals disagree on the width of some scripts, so the span after such text is placed anew.
            if column != reached:
                output.cursor_goto(row + 1, column + 1)
            output.set_attributes(attributes(style, self.terminal.has_colour, depth), depth)
            output.write(text)
            reached = column + len(text) if width(text) == len(text) else -1

    def _spans(self, line: Line, columns: int) -> list[Span]:
        spans, column, encoding = [], 0, self.terminal.encoding
        for style, fragments in groupby(fit(line, columns), key=lambda fragment: fragment[0]):
            if text := "".join(text for _, text in fragments):
                spans.append((column, style, text if encoding == "utf-8" else _drawable(text, encoding)))
                column += width(text)
        return spans


def _drawable(text: str, encoding: str) -> str:
    """As wide as before, in characters that the terminal has."""

    def stand_in(char: str) -> str:
        candidates = (char, char.translate(IN_ASCII), unicodedata.normalize("NFD", char)[0])
        return next((each for each in candidates if each.encode(encoding, "ignore")), "")

    return "".join(stand_in(each[0]).ljust(width(each), "?") for each in graphemes(text) if width(each))
