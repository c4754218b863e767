"""The game screen's keys and its input line."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, CompletionsMenu, Float, FloatContainer, HSplit, Window
from prompt_toolkit.layout.processors import BeforeInput, ConditionalProcessor, PasswordProcessor

from client.play import commands, wording
from client.play.controller import Game
from client.ui.first_of import first_of
from client.ui.styled import Line, Page, printable
from client.ui.tui import lobby
from client.ui.tui.canvas import application, canvas, run
from client.ui.tui.dialogs import Reader
from client.ui.tui.screen import Screen
from shared.protocol import Chat, Refusal, State
from shared.text import clean


class Table(Completer):
    def __init__(self, game: Game, notes: Sequence[str]) -> None:
        self._game, self._model = game, game.model
        self._screen = screen = Screen(game.model)
        screen.feed += ([("bad", note)] for note in notes)
        # In order: lines, and the arrow keys in the lobby as (control, is_right).
        self._typed: asyncio.Queue[str | Chat | tuple[int, bool]] = asyncio.Queue()
        self._was_setting = game.model.can("set_word")
        self._buffer = Buffer(completer=self, complete_while_typing=True, multiline=False, accept_handler=self._accept)
        is_secret = Condition(lambda: game.model.is_typing_secret and not self._buffer.text.startswith("/"))
        processors = [
            ConditionalProcessor(PasswordProcessor(), is_secret),
            BeforeInput(lambda: f" {screen.prompt}> ", "class:strong"),
        ]
        entry = Window(BufferControl(self._buffer, input_processors=processors), height=1)
        menu = Float(CompletionsMenu(max_height=8), bottom=1, left=1)
        self._app = application(
            FloatContainer(HSplit([canvas(screen.draw, rows_below=1), entry]), [menu]), self._keys()
        )
        game.view = self

    async def play(self) -> None:
        await first_of(run(self._app), self._game.follow(), self._carry_out(), self._run_the_clock())

    # What the game shows.

    def changed(self, before: State | None) -> None:
        model, screen = self._model, self._screen
        if before:
            screen.feed += filter(None, (wording.narrate(event, model) for event in model.state.events))
            is_new_turn = (before.turn, before.chooser) != (model.state.turn, model.state.chooser)
            is_mine = is_new_turn and model.mover == model.me
            if is_new_turn or before.phase != model.state.phase:
                screen.notice = ""
            if is_mine or before.phase != model.state.phase:
                screen.reader = None
            if is_mine and len(model.state.players) > 1:
                self._app.output.bell()
        # Half a secret word must not come to light, nor half a chat line become the word.
        if self._was_setting != model.can("set_word"):
            self._was_setting, screen.is_chatting = not self._was_setting, False
            self._buffer.reset()
        self._app.invalidate()

    def line(self, line: Line) -> None:
        self._screen.feed.append(line)
        self._app.invalidate()

    def notice(self, text: str) -> None:
        self._screen.notice = text
        self._app.invalidate()

    def page(self, page: Page) -> None:
        self._screen.reader = Reader(page)
        self._app.invalidate()

    async def _run_the_clock(self) -> None:
        """Redraws when the seconds change, and sleeps while no clock runs."""
        while True:
            await self._game.until(lambda: self._model.seconds_left() is not None)
            shown = self._model.seconds_left()
            await asyncio.sleep(0.2)
            if self._model.seconds_left() != shown:
                self._app.invalidate()

    # What the player does.

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        for line, help_ in commands.completions(document.text, self._model):
            yield Completion(printable(line), -document.cursor_position, display_meta=help_)

    def _accept(self, buffer: Buffer) -> bool:
        screen, text = self._screen, buffer.text
        was_reading, screen.reader, screen.notice = screen.reader, None, ""
        if screen.is_chatting and text.strip() and not text.startswith("/"):
            self._typed.put_nowait(Chat(text))
        elif commands.is_quit(text):
            self._app.exit(result="")  # at once, even if an answer is still awaited
        elif text.strip() or not was_reading:
            self._typed.put_nowait(text)
        # Emptied here, so that a secret word stays out of the line's history.
        buffer.reset()
        return False

    async def _carry_out(self) -> None:
        while not self._game.has_quit:
            match await self._typed.get():
                case str(line):
                    await self._game.submit(line)
                case Chat() as chat:
                    await self._game.attempt(chat)
                case (place, is_right):
                    await self._turn_control(place, is_right)

    async def _turn_control(self, place: int, is_right: bool) -> None:
        for control in lobby.controls(self._model)[place : place + 1]:
            options = control.right if is_right else control.left
            if isinstance(options, str):
                self._buffer.insert_text(options)
                return
            # A value that no word fits is passed over.
            for command in options[:-1]:
                with suppress(Refusal):
                    await self._game.send(command)
                    return
            if options:
                await self._game.attempt(options[-1])

    def _keys(self) -> KeyBindings:
        keys, screen, buffer = KeyBindings(), self._screen, self._buffer
        in_lobby = Condition(lambda: self._model.state.phase == "lobby" and not buffer.text and not screen.reader)

        @keys.add("tab")
        def _complete_or_chat(_: KeyPressEvent) -> None:
            if buffer.text.startswith("/"):
                buffer.complete_next() if buffer.complete_state else buffer.start_completion(select_first=True)
            elif screen.is_chatting or screen.can_chat:
                if screen.is_chatting:
                    buffer.reset()  # or what was meant as chat would be sent as a guess
                screen.is_chatting = not screen.is_chatting

        @keys.add("escape", eager=True)
        def _dismiss(_: KeyPressEvent) -> None:
            screen.reader, screen.notice, screen.is_chatting = None, "", False
            buffer.reset()

        @keys.add("up", filter=~has_completions)
        @keys.add("down", filter=~has_completions)
        def _move(event: KeyPressEvent) -> None:
            step = -1 if event.key_sequence[0].key == "up" else 1
            if screen.reader:
                screen.reader.top += step
            elif in_lobby():
                screen.control, screen.notice = (screen.control + step) % max(1, len(lobby.controls(self._model))), ""

        @keys.add("left", filter=in_lobby)
        @keys.add("right", filter=in_lobby)
        def _change(event: KeyPressEvent) -> None:
            screen.notice = ""
            self._typed.put_nowait((screen.control, event.key_sequence[0].key == "right"))

        @keys.add("<bracketed-paste>")
        def _paste(event: KeyPressEvent) -> None:
            buffer.insert_text(clean(event.data[:2000]))

        return keys
