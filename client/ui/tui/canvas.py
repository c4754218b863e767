"""Puts lines of styled text on the terminal, within what the terminal can show."""

import asyncio
import os
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Container, FormattedTextControl, Layout, Window
from prompt_toolkit.styles import Style

from client.ui.lines.console import Quit, terminal_encoding
from client.ui.styled import Line, fit, width
from shared.qr import qr_lines

# Only the terminal's own colours, and none that is faint on white or on black.
_STYLE = Style.from_dict(
    {
        "good": "ansigreen",
        "bad": "ansired",
        "prompt": "ansigreen bold",
        "strong": "bold",
        "name": "bold",
        "hit": "ansigreen bold",
        "bar": "reverse",
        "chosen": "reverse bold",
        "qr": "#000000 bg:#ffffff",
        "completion-menu": "noinherit reverse",
        "completion-menu.completion.current": "noinherit bold underline",
        "completion-menu.meta.completion": "noinherit reverse",
        "completion-menu.meta.completion.current": "noinherit",
    }
)
_IN_ASCII = dict(zip("♥♡▶◀│├─…×█↑↓←→★", "#-><|+-.*#^v<>*", strict=True))


@lru_cache(maxsize=1024)
def _drawable(char: str, encoding: str) -> str:
    for candidate in (char, _IN_ASCII.get(char), unicodedata.normalize("NFD", char)[0]):
        if candidate and candidate.encode(encoding, "ignore"):
            return candidate
    return "?" * width(char)


def canvas(draw: Callable[[int, int], list[Line]], rows_below: int = 0) -> Window:
    """`draw` gets the columns and rows that it may fill."""
    encoding = terminal_encoding()

    def fragments() -> StyleAndTextTuples:
        size = get_app().output.get_size()
        result: StyleAndTextTuples = []
        for line in draw(size.columns, size.rows - rows_below):
            for style, text in fit(line, size.columns):
                drawable = text if encoding == "utf-8" else "".join(_drawable(char, encoding) for char in text)
                result.append((f"class:{style}" if style else "", drawable))
            result.append(("", "\n"))
        return result[:-1]

    return Window(FormattedTextControl(fragments), always_hide_cursor=True)


def qr_block(rows: list[str] | None, columns: int, height: int) -> list[Line]:
    """Empty if it does not fit or cannot be drawn."""
    if not rows or terminal_encoding() != "utf-8":
        return []
    lines = qr_lines(rows, ink="0" if os.environ.get("NO_COLOR") else "1")
    return [[("qr", line)] for line in lines] if len(lines) <= height and len(lines[0]) <= columns else []


def application(root: Container, keys: KeyBindings) -> Application[str]:
    @keys.add("c-c")
    @keys.add("c-d")
    def _quit(_: object) -> None:
        if not app.is_done:
            app.exit(exception=Quit())

    app: Application[str] = Application(
        Layout(root), _STYLE, key_bindings=keys, full_screen=True, min_redraw_interval=0.015
    )
    app.ttimeoutlen = 0.05
    # Windows has no signal for a resize.
    app.terminal_size_polling_interval = 0.5 if os.name == "nt" else None
    return app


async def run(app: Application[str]) -> str:
    def fail(_: object, context: dict[str, Any]) -> None:
        # An error while drawing must end the screen, not be printed over it.
        if app.is_running and not app.is_done and (error := context.get("exception")):
            app.exit(exception=error)

    asyncio.get_running_loop().set_exception_handler(fail)
    try:
        return await app.run_async(handle_sigint=False, set_exception_handler=False)
    except EOFError:
        raise Quit from None
