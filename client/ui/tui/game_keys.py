"""What each key does in a room."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from client.play import commands
from client.play.answers import folded, is_quit, spellings, yes_or_no
from client.play.controller import Game
from client.play.model import Purpose, is_new_turn
from client.ui.tui import controls
from client.ui.tui.controls import Effect
from client.ui.tui.display import Display, Key
from client.ui.tui.prompt import Prompt
from client.ui.tui.reader import STEPS
from client.ui.tui.screen import Screen
from client.ui.tui.settings_panel import SettingsPanel
from shared.protocol import Chat, Refusal, State

ONE_GO_S = 0.2  # a letter this soon after the last is part of a word
OLD_HABIT_S = 0.3  # an Enter this soon after a guess does nothing
LATE_ENTER_S = 0.5  # an Enter this soon in a vote was meant for the word
_TYPING_PAUSE_S = 2
_ANSWER_WITHIN_S = 1
_MOST_WAITING_JOBS = 32


class GameKeys:
    def __init__(self, display: Display, game: Game, notes: Sequence[str]) -> None:
        self._display, self._game, self._model = display, game, game.model
        game.view = self._screen = Screen(display, game.model, notes)
        self._screen.on_change = self._move_on
        # What the player did, in order. Each waits for the answer to the one before.
        self._jobs: asyncio.Queue[Callable[[], Awaitable[object]]] = asyncio.Queue(_MOST_WAITING_JOBS)
        self._last_letter: tuple[Key, Purpose] | None = None
        self._enter_counts_from = 0.0
        self._rest_of_answer = ""  # of a `yes` or a `no` whose first letter has already answered
        self._answered_at = 0.0

    async def play(self) -> None:
        await self._display.show(self._screen.draw, self._take_keys(), self._game.follow(), self._carry_out())

    def _move_on(self, before: State) -> None:
        model, state, prompt = self._model, self._model.state, self._screen.prompt
        if before.phase != state.phase:
            # An Enter that was pressed before this phase began was meant for the last one.
            late_s = LATE_ENTER_S if state.phase == "voting" else 0
            self._enter_counts_from = max(self._enter_counts_from, time.monotonic() + late_s)
        if prompt and prompt.kind != "chat" and not prompt.is_command:
            may_move = model.can("guess") or model.can("set_word")
            is_my_turn_now = may_move and (is_new_turn(before, state) or before.phase != state.phase)
            is_stray = prompt.kind == "typed" and len(prompt.text) == 1 and is_my_turn_now
            if is_stray or (not prompt.text and prompt.begun_for != model.purpose):
                self._screen.prompt = None

    # Doing things in order.

    async def _carry_out(self) -> None:
        while not self._game.has_quit:
            await (await self._jobs.get())()
            self._jobs.task_done()
            self._display.redraw()

    def _begin(self, job: Callable[[], Awaitable[object]]) -> None:
        with suppress(asyncio.QueueFull):  # the server has long stopped answering
            self._jobs.put_nowait(job)

    async def _do(self, job: Callable[[], Awaitable[object]]) -> None:
        """What the next key means may depend on the answer, so that key waits for it, though not for long."""
        self._begin(job)
        with suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_WITHIN_S):
                await self._jobs.join()

    async def _submit(self, line: str, is_stale: bool = False, is_answer: bool = False) -> None:
        await self._do(partial(self._game.submit, line, is_stale, is_answer))

    # Keys.

    async def _take_keys(self) -> None:
        screen = self._screen
        while not self._game.has_quit:
            key = await self._display.key()
            if self._finishes_answer(key):
                continue
            if key.name == "click":
                await self._click(key)
            elif key.name == "escape":
                self._close()
            elif key.name == "tab":
                self._tab()
            elif screen.prompt:
                await self._press_in_line(screen.prompt, key)
            elif key.name == "char":
                await self._type(key)
            elif key.name == "paste":
                self._open(Prompt(self._model), key)
            elif key.name == "enter":
                await self._enter(key)
            else:
                await self._arrow(key.name)
            if key.name != "char":
                self._last_letter = None

    def _open(self, prompt: Prompt, key: Key) -> None:
        prompt.press(key)
        self._screen.prompt, self._screen.said = prompt if prompt.text else None, []

    def _close(self) -> None:
        """One thing at a time, from the front."""
        screen, model = self._screen, self._model
        if screen.prompt or model.question:
            screen.prompt = model.question = None
        elif screen.reader:
            screen.reader = None
        else:
            screen.settings = model.word_to_set = None
        screen.said = []

    def _tab(self) -> None:
        screen, model, prompt = self._screen, self._model, self._screen.prompt
        if prompt and prompt.is_command:
            prompt.complete(1)
        elif prompt and prompt.kind == "chat":
            screen.prompt = None
        elif model.can("set_word"):
            screen.is_peeking = not screen.is_peeking
        elif model.may_send_back:
            screen.prompt = Prompt(model, text=f"/{model.t('command.send')} ")
            screen.said = [("", commands.usage("send", model))]
        elif model.has_chat:
            is_for_others = prompt and prompt.kind == "typed" and not prompt.is_secret
            screen.prompt = Prompt(model, "chat", prompt.text if prompt and is_for_others else "")

    async def _type(self, key: Key) -> None:
        model, char = self._model, key.text
        last, self._last_letter = self._last_letter, (key, model.purpose)
        if char == "/" or model.can("set_word"):
            self._open(Prompt(model), key)
        elif char == "?":
            self._last_letter = None
            await self._submit("/review" if model.review else "/help")
        elif last and key.at - last[0].at <= ONE_GO_S:
            prompt = Prompt(model, text=last[0].text)
            prompt.begun_for = last[1]
            self._open(prompt, key)
        elif char.isspace() or not char.isprintable():
            self._last_letter = None
        elif model.question and (is_yes := yes_or_no(char, model.t)) is not None:
            words = spellings("typed.yes" if is_yes else "typed.no", model.t)
            self._rest_of_answer = next(word for word in reversed(words) if word[0] == folded(char))[1:] + "\r"
            self._last_letter, self._answered_at = None, key.at
            await self._submit(char)
        elif model.can("guess"):
            self._guess(key)
        else:
            self._open(Prompt(model), key)

    def _finishes_answer(self, key: Key) -> bool:
        """Whoever types all of `yes` and Enter, as the question asks, must not guess e and s."""
        rest, typed = self._rest_of_answer, "\r" if key.name == "enter" else folded(key.text)
        if is_part := bool(rest) and typed in (rest[0], "\r") and key.at - self._answered_at < _TYPING_PAUSE_S:
            self._answered_at = key.at
        self._rest_of_answer = rest[1:] if is_part and typed != "\r" else ""
        return is_part

    def _guess(self, key: Key) -> None:
        screen, model, purpose = self._screen, self._model, self._model.purpose
        screen.pressed, screen.said, screen.reader, model.question = key.text.lower(), [], None, None
        self._enter_counts_from = key.at + OLD_HABIT_S

        async def send() -> None:
            if model.purpose == purpose:
                await self._game.attempt(commands.guess(key.text, model))
            if screen.pressed == key.text.lower():
                screen.pressed = ""

        self._begin(send)

    async def _click(self, key: Key) -> None:
        if key.text in ("yes", "no"):
            if self._model.can("vote") and key.at >= self._enter_counts_from:
                await self._submit(key.text)
        elif self._model.can("guess") and not self._screen.prompt:
            self._guess(key)

    async def _enter(self, key: Key) -> None:
        screen, model = self._screen, self._model
        if key.at < self._enter_counts_from and not model.can("set_word"):
            return
        screen.said, model.question = [], None
        if screen.reader:
            screen.reader = None
        elif screen.settings and screen.settings.takes_enter:
            await self._do(partial(self._apply, screen.settings.chosen.right))
        elif model.can("solve") or model.can("guess"):
            screen.prompt = Prompt(model, "answer")
        elif model.can("vote") and not model.can("start"):
            if not screen.says_yes:  # or the host's double tap would start the game that they have just ended
                self._enter_counts_from = key.at + OLD_HABIT_S
            await self._submit("yes" if screen.says_yes else "no")
        else:
            await self._submit("")

    async def _press_in_line(self, prompt: Prompt, key: Key) -> None:
        screen = self._screen
        if key.name == "enter":
            screen.prompt, screen.reader, screen.said = None, None, []
            await self._send(prompt, key)
        elif key.name in STEPS and prompt.is_command:
            prompt.complete(STEPS[key.name])
        elif key.name in STEPS and screen.reader:
            screen.reader.scroll(key.name)
        else:
            prompt.press(key)
            if not prompt.text and prompt.kind == "typed":
                screen.prompt = self._last_letter = None

    async def _send(self, prompt: Prompt, key: Key) -> None:
        game, model, text = self._game, self._model, prompt.text.strip()
        if is_quit(text, model.t) and prompt.is_command:
            game.has_quit = True  # at once, even if an answer is still awaited
        elif prompt.kind == "chat" and not prompt.is_command:
            if text:
                await self._do(partial(game.attempt, Chat(text)))
        elif text or prompt.kind == "typed":
            is_stale = prompt.begun_for != model.purpose and (prompt.is_secret or not is_quit(text, model.t))
            if len(text) == 1 and model.can("guess"):
                self._enter_counts_from = key.at + OLD_HABIT_S
            await self._submit(text, is_stale, is_answer=prompt.kind == "answer")
            if model.word_to_set and model.is_alone:  # a bot reads no hint
                await self._submit("")

    async def _arrow(self, name: str) -> None:
        screen, model = self._screen, self._model
        is_sideways = name in ("left", "right")
        if not is_sideways and name not in STEPS:
            return
        screen.said = []
        if (page := screen.reader or screen.end_of_run) and not is_sideways:
            page.scroll(name)
        elif model.can("vote"):
            screen.says_yes = name in ("left", "up", "pageup")
        elif screen.settings and is_sideways:
            chosen = screen.settings.chosen
            await self._do(partial(self._apply, chosen.right if name == "right" else chosen.left))
        elif screen.settings:
            screen.settings.move(STEPS[name])
        elif model.state.phase == "lobby" and is_sideways:
            if team := next((each for each in controls.team(model) if each.value), None):
                await self._do(partial(self._apply, team.right if name == "right" else team.left))
        elif model.state.phase == "lobby" and model.can("configure"):
            screen.settings = SettingsPanel(model)

    async def _apply(self, effect: Effect) -> None:
        if isinstance(effect, str):
            self._screen.prompt = Prompt(self._model, text=effect)
        elif callable(effect):
            effect()
        elif effect:
            # A value that no word fits is passed over.
            for attempt in effect[:-1]:
                with suppress(Refusal):
                    for command in attempt:
                        await self._game.send(command)
                    return
            await self._game.attempt(effect[-1])
