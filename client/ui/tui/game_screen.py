"""The game screen's keys and its input line."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, CompletionsMenu, Float, FloatContainer, HSplit, Window
from prompt_toolkit.layout.processors import BeforeInput, ConditionalProcessor, PasswordProcessor

from client.play import commands, pages, wording
from client.play.answers import is_quit
from client.play.controller import Game
from client.play.model import Purpose, is_new_turn
from client.ui.first_of import first_of
from client.ui.styled import Line, Page, printable
from client.ui.terminal import Terminal
from client.ui.tui.canvas import Canvas, application, run
from client.ui.tui.dialogs import Reader
from client.ui.tui.screen import Screen
from shared.protocol import Chat, Refusal, State
from shared.text import clean


class GameScreen(Completer):
    def __init__(self, terminal: Terminal, game: Game, notes: Sequence[str]) -> None:
        self._terminal, self._game, self._model = terminal, game, game.model
        self._screen = screen = Screen(terminal, game.model)
        if game.model.state.phase == "lobby":
            game.model.list_notes = list(notes)
        elif notes:
            screen.notice = [("bad", " ".join(notes))]
        # What the player did, in order. Each waits for the answer to the one before.
        self._jobs: asyncio.Queue[Callable[[], Awaitable[object]]] = asyncio.Queue()
        self._begun_for: Purpose | None = None  # what a line was for when its first key was pressed
        self._buffer = Buffer(
            completer=self, complete_while_typing=True, multiline=False, on_text_changed=self._note_purpose
        )
        processors = [
            ConditionalProcessor(PasswordProcessor(), Condition(self._is_masked)),
            BeforeInput(lambda: f" {screen.prompt}> ", "class:strong"),
        ]
        entry = Window(BufferControl(self._buffer, input_processors=processors), height=1)
        menu = Float(CompletionsMenu(max_height=12), bottom=1, left=1)
        root = FloatContainer(HSplit([Canvas(terminal, screen.draw), entry]), [menu])
        self._app = application(terminal, root, self._keys())
        game.view = self

    async def play(self) -> None:
        await first_of(run(self._app), self._game.follow(), self._carry_out(), self._run_the_clock())

    # What the game shows.

    def changed(self, before: State | None) -> None:
        model, screen = self._model, self._screen
        if before:
            screen.feed += wording.news(before, model)
            if model.state.round and any(event.type == "round_ended" for event in model.state.events):
                screen.feed.append(wording.ending(model.state.round, model))
            has_moved_on = is_new_turn(before, model.state)
            is_mine = has_moved_on and model.mover == model.me
            if has_moved_on or before.phase != model.state.phase:
                screen.notice = []
            # A teacher may read on while the class plays.
            if is_mine or (before.phase != model.state.phase and model.me.role == "player"):
                screen.reader = None
            if is_mine and len(model.state.players) > 1:
                self._app.output.bell()
        screen.is_peeking &= model.can("set_word")
        self._app.invalidate()

    def line(self, line: Line) -> None:
        self._screen.feed.append(line)
        self._app.invalidate()

    def notice(self, text: str, style: str = "bad") -> None:
        self._screen.notice = [(style, text)]
        self._app.invalidate()

    def page(self, page: Page) -> None:
        self._screen.reader = Reader(self._terminal, page)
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
        for each in commands.completions(document.text, self._model):
            yield Completion(
                printable(each.line), -document.cursor_position, printable(each.shown), printable(each.help)
            )

    def _note_purpose(self, buffer: Buffer) -> None:
        self._begun_for = (self._begun_for or self._model.purpose) if buffer.text else None

    def _clear(self) -> None:
        self._buffer.reset()
        self._begun_for = None

    def _is_masked(self) -> bool:
        """Half a secret word stays hidden even when its time has run out."""
        screen, model = self._screen, self._model
        if screen.is_chatting or screen.is_peeking or self._buffer.text.startswith("/"):
            return False
        return bool(self._begun_for and self._begun_for.is_secret and model.word_to_set is None)

    def _accept(self, _: KeyPressEvent) -> None:
        screen, model, text = self._screen, self._model, self._buffer.text
        is_stale = self._begun_for not in (None, model.purpose)
        was_reading, screen.reader, screen.notice = screen.reader, None, []
        self._clear()
        if screen.is_chatting and not text.startswith("/"):
            if text.strip():
                self._jobs.put_nowait(partial(self._game.attempt, Chat(text)))
            elif not (was_reading or model.can("guess") or model.can("set_word")):
                self._jobs.put_nowait(partial(self._game.submit, ""))
        elif text.startswith("/") and is_quit(text, model.t):
            self._game.has_quit = True
            self._app.exit(result="")  # at once, even if an answer is still awaited
        elif text.strip() or not was_reading:
            self._jobs.put_nowait(partial(self._game.submit, text, is_stale))

    async def _carry_out(self) -> None:
        while not self._game.has_quit:
            await (await self._jobs.get())()

    async def _move_in_lobby(self, step: int) -> None:
        self._screen.lobby.move(step)
        self._app.invalidate()

    async def _turn_control(self, is_right: bool) -> None:
        if not (control := self._screen.lobby.chosen):
            return
        turn = control.right if is_right else control.left
        if isinstance(turn, str):
            self._buffer.insert_text(turn)
        elif callable(turn):
            turn()
            self._app.invalidate()
        elif turn:
            # A value that no word fits is passed over.
            for commands_ in turn[:-1]:
                with suppress(Refusal):
                    for command in commands_:
                        await self._game.send(command)
                    return
            await self._game.attempt(turn[-1])

    def _keys(self) -> KeyBindings:
        keys, screen, buffer, model = KeyBindings(), self._screen, self._buffer, self._model
        in_lobby = Condition(lambda: model.state.phase == "lobby" and not buffer.text and not screen.reader)
        keys.add("enter")(self._accept)

        @keys.add("tab")
        def _complete_peek_or_chat(_: KeyPressEvent) -> None:
            if buffer.text.startswith("/"):
                buffer.complete_next() if buffer.complete_state else buffer.start_completion(select_first=True)
            elif screen.is_chatting:
                self._clear()  # or what was meant as chat would be sent as a move
                screen.is_chatting = False
            elif model.can("set_word"):
                screen.is_peeking = not screen.is_peeking
            elif screen.can_chat:
                if self._is_masked():
                    self._clear()
                screen.is_chatting = True

        @keys.add("escape", eager=True)
        def _dismiss(_: KeyPressEvent) -> None:
            if not buffer.text and not screen.reader:
                model.word_to_set = None
            screen.reader, screen.notice, screen.is_chatting, model.question = None, [], False, None
            self._clear()

        @keys.add(
            "?",
            filter=Condition(
                lambda: bool(model.review) and not (buffer.text or screen.is_chatting or model.can("set_word"))
            ),
        )
        def _review(_: KeyPressEvent) -> None:
            if model.review:
                self.page(pages.review(model.review, model))

        def _scroll_or_move(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            if screen.reader:
                screen.reader.scroll(key)
            elif in_lobby():
                screen.notice = []
                self._jobs.put_nowait(partial(self._move_in_lobby, Reader.STEPS[key]))

        for key in Reader.STEPS:
            keys.add(key, filter=~has_completions)(_scroll_or_move)

        @keys.add("left", filter=in_lobby)
        @keys.add("right", filter=in_lobby)
        def _change(event: KeyPressEvent) -> None:
            screen.notice = []
            self._jobs.put_nowait(partial(self._turn_control, event.key_sequence[0].key == "right"))

        @keys.add("<bracketed-paste>")
        def _paste(event: KeyPressEvent) -> None:
            buffer.insert_text(clean(event.data[:2000]))

        return keys
