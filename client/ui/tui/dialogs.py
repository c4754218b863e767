"""The screens around a game: a question, a choice, a page to read."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, Float, FloatContainer, HSplit, Window
from prompt_toolkit.layout.processors import BeforeInput, PasswordProcessor

from client.play.answers import is_quit
from client.ui.big_letters import banner
from client.ui.replies import chosen_key
from client.ui.styled import Line, Page, beside, clamp, fit, indented, to_height, width, window_on, wrap, wrap_all
from client.ui.terminal import Quit, Terminal
from client.ui.tui.canvas import Canvas, application, qr_block, run


async def ask(terminal: Terminal, question: str, default: str, secret: bool) -> str:
    def draw(columns: int, _: int) -> list[Line]:
        lines: list[Line] = [
            [],
            [("prompt", question)],
            [("", terminal.t("ask.enter_means", default=default) if default else "")],
        ]
        return indented(wrap_all(lines, columns - 2))

    def accept(buffer: Buffer) -> bool:
        app.exit(result=buffer.text)
        return True

    processors = [*([PasswordProcessor()] if secret else []), BeforeInput(" > ")]
    entry = BufferControl(Buffer(multiline=False, accept_handler=accept), input_processors=processors)
    app = application(terminal, HSplit([Canvas(terminal, draw, fills=False), Window(entry)]), KeyBindings())
    return await run(app)


async def choose(
    terminal: Terminal, title: str, options: Mapping[str, str], intro: Sequence[Line], has_banner: bool
) -> str:
    """Typing a key only moves to its line, so that it takes the same keys as in plain mode."""
    choices, keys = list(options), KeyBindings()
    chosen, typed = 0, ""

    def draw(columns: int, rows: int) -> list[Line]:
        above = wrap_all(intro, columns - 2)
        is_grand = has_banner and columns > 44 and rows >= len(choices) + len(above) + 10
        heading = ["", *banner("HANGMAN", "█"), ""] if is_grand else [title]
        above = [*([("strong", row)] for row in heading), *above, *([[]] if rows > 12 else [])]
        options_ = [_option(key, label, key == choices[chosen], columns - 1) for key, label in options.items()]
        lines, place = [line for each in options_ for line in each], sum(map(len, options_[:chosen]))
        body = to_height(above + window_on(lines, place, rows - len(above) - 1), rows - 1)
        return indented([*body, [("", terminal.t("ask.arrows") + "  "), ("strong", typed)]])

    @keys.add("up")
    @keys.add("down")
    def _move(event: KeyPressEvent) -> None:
        nonlocal chosen, typed
        chosen, typed = (chosen + (-1 if event.key_sequence[0].key == "up" else 1)) % len(choices), ""

    @keys.add("<any>")
    @keys.add("backspace")
    def _type(event: KeyPressEvent) -> None:
        nonlocal chosen, typed
        if event.key_sequence[0].key == "c-h":
            typed = typed[:-1]
        elif event.data.isprintable():
            # A second key replaces the first, unless together they are a key too.
            is_new_choice = typed in options and event.data.isdigit() and typed + event.data not in options
            typed = event.data if is_new_choice else typed + event.data
        if key := chosen_key(typed, options):
            chosen = choices.index(key)

    @keys.add("enter")
    @keys.add("c-j")
    def _accept(event: KeyPressEvent) -> None:
        nonlocal typed
        if is_quit(typed, terminal.t):
            event.app.exit(exception=Quit())
        elif not typed or chosen_key(typed, options):
            event.app.exit(result=choices[chosen])
        typed = ""

    return await _without_a_cursor(terminal, draw, keys)


def _option(key: str, label: str, is_chosen: bool, columns: int) -> list[Line]:
    style, head = ("chosen", f"▶ {key}  ") if is_chosen else ("", f"  {key}  ")
    lines = wrap([(style, label)], columns - width(head) - 1)
    return beside([[(style, head)]], width(head), [[*line, (style, " ")] for line in lines])


class Reader:
    """A page, scrolled with the arrow keys."""

    STEPS: ClassVar[dict[str, int]] = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}

    def __init__(self, terminal: Terminal, page: Page) -> None:
        self._terminal, self._page = terminal, page
        self._top: int | None = None

    def scroll(self, key: str) -> None:
        self._top = (self._top or 0) + self.STEPS[key]

    def draw(self, columns: int, rows: int) -> list[Line]:
        t, page, start = self._terminal.t, self._page, 0
        lines: list[Line] = []
        for place, text in enumerate(page.lines):
            if place == page.marked:
                start = len(lines) - rows // 2
            style = "chosen" if place == page.marked else ""
            lines += (
                wrap([(style, text)], columns - 2)[:1] if text in page.table else _hanging(text, style, columns - 2)
            )
        if page.qr:
            qr = qr_block(self._terminal, page.qr, columns - 1, rows - 1 - len(lines))
            lines += qr or wrap([("", t("invite.no_room_for_qr"))], columns - 2)
        self._top = clamp(start if self._top is None else self._top, len(lines) - rows + 1)
        scrolls = len(lines) >= rows
        keys = t("page.scroll") if scrolls else t("page.close")
        if width(f"{page.title}  ({keys})") >= columns:
            keys = "↑↓ Enter" if scrolls else "Enter"
        heading = fit([("strong", page.title), ("", f"  ({keys})")], columns - 1)
        return indented(to_height([heading, *lines[self._top :]], rows))


def _hanging(text: str, style: str, columns: int) -> list[Line]:
    """A row of a table goes on under its second column. If that is too narrow, it goes below the first."""
    gap = re.search(r" {2,}", text)
    if not gap:
        return wrap([(style, text)], columns)
    if (indent := width(head := text[: gap.end()])) > columns // 2 and width(text) > columns:
        rest = wrap([(style, text[gap.end() :])], columns - 2)
        return wrap([(style, head.rstrip())], columns) + indented(rest, 2)
    return beside([[(style, head)]], indent, wrap([(style, text[gap.end() :])], columns - indent))


async def show(terminal: Terminal, page: Page) -> None:
    reader, keys = Reader(terminal, page), KeyBindings()
    for key in Reader.STEPS:
        keys.add(key)(lambda event: reader.scroll(event.key_sequence[0].key))
    for key in ("enter", "c-j", "escape", "q"):
        keys.add(key, eager=True)(lambda event: event.app.exit(result=""))
    await _without_a_cursor(terminal, reader.draw, keys)


async def _without_a_cursor(terminal: Terminal, draw: Callable[[int, int], list[Line]], keys: KeyBindings) -> str:
    # A layout needs one window to focus.
    root = FloatContainer(Window(always_hide_cursor=True), [Float(Canvas(terminal, draw), 0, 0, 0, 0)])
    return await run(application(terminal, root, keys))
