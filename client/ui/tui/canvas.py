"""Puts lines of styled text on the terminal, within what the terminal can show."""

import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache

from prompt_toolkit.application import Application, create_app_session, get_app
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Container, Dimension, Layout
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from client.ui.styled import IN_ASCII, Line, fit, graphemes, width
from client.ui.terminal import Quit, Terminal
from shared.qr import qr_lines

_TEAM_COLOURS = ("ansired", "ansiblue", "ansigreen", "ansiyellow", "ansimagenta", "#d75f00", "#ff5faf", "#808080")
# For text, only the terminal's own colours, and none that is faint on white or on black.
_STYLE = Style.from_dict(
    {
        "good": "ansigreen",
        "bad": "ansired",
        "prompt": "ansigreen bold",
        "strong": "bold",
        "name": "bold",
        "hit": "ansigreen bold",
        "cheer": "ansigreen bold reverse",
        "bar": "reverse",
        "chosen": "reverse bold",
        "qr": "#000000 bg:#ffffff",
        "completion-menu": "noinherit reverse",
        "completion-menu.completion.current": "noinherit bold underline",
        "completion-menu.meta.completion": "noinherit reverse",
        "completion-menu.meta.completion.current": "noinherit",
    }
    | {f"team-{number}": colour for number, colour in enumerate(_TEAM_COLOURS, 1)}
)


class Canvas(Container):
    """`draw` gets the columns and rows that it may fill.

    It fills the screen's cells itself, since a Window measures each character of a grapheme apart, and so puts
    everything after a Hindi syllable in the wrong column.
    """

    def __init__(self, terminal: Terminal, draw: Callable[[int, int], list[Line]], fills: bool = True) -> None:
        self._encoding, self._draw, self._fills = terminal.encoding, draw, fills

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        if self._fills:
            return Dimension(preferred=max_available_height)
        rows = len(self._draw(width, max_available_height))
        return Dimension(max=rows, preferred=rows)

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        place = write_position
        screen.height = max(screen.height, place.ypos + place.height)
        with _ending_on_error(get_app()):
            for row, line in enumerate(self._draw(place.width, place.height)[: place.height], place.ypos):
                cells = [cell for style, text in fit(line, place.width) for cell in _cells(style, text, self._encoding)]
                screen.data_buffer[row].update(enumerate(cells, place.xpos))

    def reset(self) -> None:
        """It keeps nothing from one drawing to the next."""

    def get_children(self) -> list[Container]:
        return []


@lru_cache(maxsize=1024)
def _cells(style: str, text: str, encoding: str) -> list[Char]:
    cells: list[Char] = []
    for grapheme in graphemes(text):
        if columns := width(grapheme):
            shown = grapheme if encoding == "utf-8" else _drawable(grapheme, encoding).ljust(columns, "?")
            cell = Char(shown, f"class:{style}" if style else "")
            cell.width = columns
            cells += [cell, *[Char("", cell.style)] * (columns - 1)]
    return cells


def _drawable(grapheme: str, encoding: str) -> str:
    candidates = (grapheme[0], grapheme[0].translate(IN_ASCII), unicodedata.normalize("NFD", grapheme)[0])
    return next((each for each in candidates if each.encode(encoding, "ignore")), "")


def qr_block(terminal: Terminal, rows: list[str] | None, columns: int, height: int) -> list[Line]:
    """Empty if it does not fit or cannot be drawn."""
    if not rows or terminal.encoding != "utf-8":
        return []
    lines = qr_lines(rows, ink="1" if terminal.has_colour else "0")
    return [[("qr", line)] for line in lines] if len(lines) <= height and len(lines[0]) <= columns else []


def session(terminal: Terminal) -> AbstractContextManager[object]:
    """Within it, and in the tasks that begin there, prompt_toolkit means this terminal."""
    assert terminal.screen
    return create_app_session(*terminal.screen())


@contextmanager
def _ending_on_error(app: Application[str]) -> Iterator[None]:
    """Drawing and keys run as the loop's callbacks. An error in one must end this screen, and touch no other."""
    try:
        yield
    except Exception as error:
        if not app.is_done:
            app.exit(exception=error)


def application(terminal: Terminal, root: Container, keys: KeyBindings) -> Application[str]:
    @keys.add("c-c")
    @keys.add("c-d")
    def _quit(_: object) -> None:
        if not app.is_done:
            app.exit(exception=Quit())

    app: Application[str] = Application(
        Layout(root),
        _STYLE,
        key_bindings=keys,
        full_screen=True,
        color_depth=None if terminal.has_colour else ColorDepth.MONOCHROME,
        min_redraw_interval=0.015,
    )
    for binding in keys.bindings:
        binding.handler = _ending_on_error(app)(binding.handler)
    app.ttimeoutlen = 0.05
    # Windows has no signal for a resize.
    app.terminal_size_polling_interval = 0.5 if sys.platform == "win32" else None
    return app


async def run(app: Application[str]) -> str:
    try:
        return await app.run_async(handle_sigint=False, set_exception_handler=False)
    except EOFError:
        raise Quit from None
