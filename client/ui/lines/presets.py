"""The three classic games. Each is settings and a look: the rules are the server's, as in any other game."""

import asyncio
from collections.abc import Mapping
from typing import ClassVar

from client.play import pages, wording
from client.play.answers import yes_or_no
from client.play.controller import Game
from client.play.settings import changes
from client.ui import pictures
from client.ui.big_letters import banner
from client.ui.first_of import first_of
from client.ui.lines.console import Console
from client.ui.lines.typed_lines import type_into
from client.ui.replies import answer
from client.ui.styled import Line, Page
from client.ui.terminal import Quit
from shared.protocol import Configure, Event, Round, Start, State, Vote
from shared.sentences import catalogue


class Preset:
    """The dialog that all three share. `flags` are the settings from the command line, which win over the preset's."""

    settings: ClassVar[dict[str, object]] = {"lives": 7, "hints": False}
    picture = pictures.GALLOWS

    def __init__(self, game: Game, console: Console, flags: Mapping[str, object]) -> None:
        self.game, self.model, self.console, self.flags = game, game.model, console, flags
        self.say = console.say
        game.view = self
        game.model.t = catalogue()  # a preset is in English, and so is all that it passes on

    async def play(self) -> None:
        try:
            await first_of(self._dialog(), self.game.follow(), self._count_down())
        finally:
            self.console.hide_typing(False)

    async def _dialog(self) -> None:
        model = self.model
        self.welcome()
        while True:
            await self.set_up()
            await self.game.send(Vote(again=True) if model.can("vote") else Start())
            await type_into(self.game, self.console, lambda: model.state.phase in ("voting", "lobby"))
            if self.game.has_quit or not await self.confirm("Would you like to play again? (Yes/No)"):
                return

    # What a preset changes.

    def welcome(self) -> None:
        self.say([("strong", "Welcome to Hangman!")])

    async def set_up(self) -> None:
        """Before each game."""

    def draw(self, board: Round) -> None:
        self.say()
        self.draw_picture(board)
        self.say([("strong", wording.spaced(board))])
        if board.misses:
            self.say([("bad", f"Missed: {' '.join(board.misses)}")])

    def cheer(self, has_won: bool) -> None:
        self.say([("good", "You win!")] if has_won else [("bad", "GAME OVER!")])

    def sum_up(self) -> None:
        """After the word is shown."""

    # What they all do.

    def draw_picture(self, board: Round) -> None:
        picture = pictures.SNOWMAN if self.model.state.settings.picture == "snowman" else self.picture
        for row in filter(None, picture.draw(board.lives_left, board.lives)):
            self.say(row)

    async def ask(self, question: str) -> str:
        self.say([("prompt", question)])
        return answer(await self.console.read(), self.model.t).lower()

    async def confirm(self, question: str) -> bool:
        while (is_yes := yes_or_no(await self.ask(question), self.model.t)) is None:
            self.say([("bad", "Please type yes or no.")])
        return is_yes

    async def configure(self, **settings: object) -> bool:
        return await self.game.attempt(Configure({**settings, **self.flags}))

    def changed(self, before: State | None) -> None:
        state = self.model.state
        for event in state.events if before else ():
            if event.type == "timed_out":
                self.console.forget_typing()
            if line := self._verdict(event):
                self.say(line)
        if before and before.phase == state.phase == "guessing":
            for change in (
                *changes(before, self.model),
                *(each.message for each in state.notes if each not in before.notes),
            ):
                self.say(change)
        if state.round and state.round.outcome and before and before.round != state.round:
            self.draw(state.round)
            self.cheer(state.round.outcome == "won" and not any(event.type == "solve_failed" for event in state.events))
            self.say(f"The word was {state.round.word}.")
            self.sum_up()
        self._prompt()

    def line(self, line: Line) -> None:
        self.say(line)
        self._prompt()

    def notice(self, text: str, style: str = "bad") -> None:
        self.line([(style, text)])

    def page(self, page: Page) -> None:
        self.console.say_page(page)
        self._prompt()

    def _verdict(self, event: Event) -> Line:
        if event.player != self.model.player_id:
            return wording.narrate(event, self.model) if event.player else []
        if event.type == "guessed" and event.count:
            return [("good", f"Right! The letter {event.letter} is in the word.")]
        return {
            "guessed": [("bad", f"Wrong! The letter {event.letter} is not in the word.")],
            "timed_out": [("bad", "Time is up!")],
            "solved": [("good", "Right! That is the word.")],
            "solve_failed": [("bad", "Wrong! That is not the word.")],
        }.get(event.type, [])

    def _prompt(self) -> None:
        model = self.model
        self.console.hide_typing(model.is_typing_secret)
        if model.question:
            self.say([("prompt", model.question.text)])
        elif model.can("set_word") or model.state.paused:
            self.say(wording.status(model))
        elif model.can("guess") and (board := model.round):
            self.draw(board)
            if board.hint:
                self.say(f"Hint: {board.hint}")
            self.say(f"You have {_counted(board.lives_left, 'try', 'tries')} left.")
            self.say(self._question())

    def _question(self) -> Line:
        seconds = self.model.seconds_left()
        clock = "" if seconds is None else f" {_counted(seconds, 'second', 'seconds')} left."
        return [("prompt", "Enter a letter (or type quit to stop):"), ("strong", clock)]

    async def _count_down(self) -> None:
        while True:
            await self.game.until(lambda: self.console.terminal.screen and self.model.state.ms_left is not None)
            await asyncio.sleep(0.5)
            if self.model.can("guess"):
                self.console.rewrite_line_above(self._question())


class Classic(Preset):
    picture = pictures.CLASSIC

    def draw(self, board: Round) -> None:
        self.say()
        self.say(f"You have made {board.guesses} guesses")
        self.say([("strong", "".join(cell or "?" for cell in board.cells))])
        self.draw_picture(board)


class EightySix(Preset):
    settings: ClassVar[dict[str, object]] = {"lives": 8, "hints": False}
    picture = pictures.EIGHTY_SIX
    levels: ClassVar[dict[str, tuple[int, int]]] = {"1": (4, 30), "2": (6, 20), "3": (8, 10)}  # letters, seconds

    def welcome(self) -> None:
        """The menu has the title."""

    async def set_up(self) -> None:
        self._banner("HANGMAN", "strong")
        if not await self.confirm("Start a game? (y/n)"):
            raise Quit
        self._banner("RULES", "strong")
        self.say("Find the hidden word, one letter at a time.")
        self.say(f"You have {_counted(self.model.state.settings.lives, 'life', 'lives')}, and each miss takes one.")
        self.say("Type /solve WORD to answer at once. Beware: a wrong answer loses the game.")
        if not await self.confirm("Go on? (y/n)"):
            raise Quit
        await self._choose_level()

    async def _choose_level(self) -> None:
        is_timed = False
        while True:
            self.say()
            for key, (letters, seconds) in self.levels.items():
                clock = f", {self.flags.get('turn_seconds', seconds)} seconds a guess" if is_timed else ""
                self.say(f"  {key}  a word of {self.flags.get('length', letters) or 'any number of'} letters{clock}")
            self.say(f"  t  switch the countdown {'off' if is_timed else 'on'}")
            typed = await self.ask("Choose a level (1, 2 or 3):")
            if typed == "t":
                is_timed = not is_timed
            elif not (level := self.levels.get(typed)):
                self.say([("bad", "Please type 1, 2, 3 or t.")])
            elif await self.configure(length=level[0], turn_seconds=level[1] if is_timed else 0):
                return

    def cheer(self, has_won: bool) -> None:
        text, style = ("YOU WIN!", "good") if has_won else ("YOU LOSE", "bad")
        self._banner(text, style)

    def sum_up(self) -> None:
        self.say(f"Score: {self.model.me.score}")
        if self.model.standing:
            self.say(pages.streak(self.model.standing, self.model.t))

    def _banner(self, text: str, style: str) -> None:
        # In small letters too, for a screen reader.
        for row in ("", *banner(text), text.capitalize(), ""):
            self.say([(style, row.rstrip())])


class Names(Preset):
    packs: ClassVar[dict[str, str]] = {"b": "boys", "g": "girls", "boys": "boys", "girls": "girls"}

    async def set_up(self) -> None:
        while "pack" not in self.flags:
            if not (pack := self.packs.get(await self.ask("Boys' names or girls' names? (b/g)"))):
                self.say([("bad", "Please type b or g.")])
            elif await self.configure(pack=pack):
                break
        self.say(f"Good luck, {self.model.me.name}!")

    def cheer(self, has_won: bool) -> None:
        name = self.model.me.name
        self.say([("good", f"Congratulations, {name}! You win.")] if has_won else [("bad", f"Game over, {name}.")])


def _counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


PRESETS: dict[str, type[Preset]] = {"classic": Classic, "eighty-six": EightySix, "names": Names}
