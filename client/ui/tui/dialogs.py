"""The screens around a game: a question, a choice, a page to read."""

from collections.abc import Mapping, Sequence

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Always
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, HSplit, Window
from prompt_toolkit.layout.processors import BeforeInput, PasswordProcessor

from client.play.commands import is_quit
from client.ui.big_letters import banner
from client.ui.frontend import chosen_key
from client.ui.lines.console import Quit
from client.ui.styled import Line, Page, indented, to_height, window_on, wrap_all
from client.ui.tui.canvas import application, canvas, qr_block, run


async def ask(question: str, default: str, secret: bool) -> str:
    def draw(columns: int, _: int) -> list[Line]:
        lines: list[Line] = [[], [("prompt", question)], [("", f"Just Enter means {default}." if default else "")]]
        return indented(wrap_all(lines, columns - 2))

    def accept(buffer: Buffer) -> bool:
        app.exit(result=buffer.text)
        return True

    processors = [*([PasswordProcessor()] if secret else []), BeforeInput(" > ")]
    entry = BufferControl(Buffer(multiline=False, accept_handler=accept), input_processors=processors)
    above = canvas(draw)
    above.dont_extend_height = Always()
    app = application(HSplit([above, Window(entry)]), KeyBindings())
    return await run(app)


async def choose(title: str, options: Mapping[str, str], intro: Sequence[Line]) -> str:
    """Typing a key only moves to its line, so that it takes the same keys as in plain mode."""
    choices, keys = list(options), KeyBindings()
    chosen, typed = 0, ""

    def draw(columns: int, rows: int) -> list[Line]:
        above = wrap_all(intro, columns - 2)
        is_grand = title == "HANGMAN" and columns > 44 and rows >= len(choices) + len(above) + 10
        heading = ["", *banner(title, "█"), ""] if is_grand else [title]
        above = [*([("strong", row)] for row in heading), *above, *([[]] if rows > 12 else [])]
        lines: list[Line] = [
            [("chosen", f"▶ {key}  {label} ")] if key == choices[chosen] else [("", f"  {key}  {label}")]
            for key, label in options.items()
        ]
        body = to_height(above + window_on(lines, chosen, rows - len(above) - 1), rows - 1)
        return indented([*body, [("", "↑↓ to choose, then Enter  "), ("strong", typed)]])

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
        if is_quit(typed):
            event.app.exit(exception=Quit())
        elif not typed or chosen_key(typed, options):
            event.app.exit(result=choices[chosen])
        typed = ""

    return await run(application(HSplit([canvas(draw)]), keys))


class Reader:
    """A page, scrolled with the arrow keys."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.top = 0

    def draw(self, columns: int, rows: int) -> list[Line]:
        title, text, qr = self.page
        lines = wrap_all(([("", line)] for line in text), columns - 2)
        if qr:
            too_small: list[Line] = [[("", "No QR code: this window cannot show one.")]]
            lines += qr_block(qr, columns - 1, rows - 1 - len(lines)) or wrap_all(too_small, columns - 2)
        self.top = max(0, min(self.top, len(lines) - rows + 1))
        keys = "↑↓ scroll, Enter closes" if len(lines) >= rows else "Enter closes"
        return indented(to_height([[("strong", title), ("", f"  ({keys})")], *lines[self.top :]], rows))


async def show(page: Page) -> None:
    reader, keys = Reader(page), KeyBindings()

    @keys.add("up")
    @keys.add("down")
    def _scroll(event: KeyPressEvent) -> None:
        reader.top += -1 if event.key_sequence[0].key == "up" else 1

    for key in ("enter", "c-j", "escape", "q"):
        keys.add(key, eager=True)(lambda event: event.app.exit(result=""))
    await run(application(HSplit([canvas(reader.draw)]), keys))
