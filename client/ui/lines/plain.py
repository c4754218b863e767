"""Plain mode: the same game in lines, for screen readers and scripts."""

from collections.abc import Mapping, Sequence

from client.play.controller import Game
from client.ui.first_of import first_of
from client.ui.lines.console import Console
from client.ui.lines.narrator import Narrator
from client.ui.lines.typed_lines import type_into
from client.ui.replies import answer, chosen_key
from client.ui.styled import Line, Page


class Plain:
    def __init__(self, console: Console) -> None:
        self.console, self.t = console, console.terminal.t

    async def ask(self, question: str, default: str = "", secret: bool = False) -> str:
        asked = self.t("ask.with_default", question=question, default=default) if default else question
        self.console.hide_typing(secret)
        self.console.say([("prompt", asked)])
        try:
            return answer(await self.console.read(), self.t, default, secret)
        finally:
            self.console.hide_typing(False)

    async def choose(
        self, title: str, options: Mapping[str, str], intro: Sequence[Line] = (), is_main_menu: bool = False
    ) -> str:
        self.console.say([("strong", title)])
        for line in intro:
            self.console.say(line)
        for key, label in options.items():
            self.console.say(f"{key}: {label}")
        while not (chosen := chosen_key(await self.ask(self.t("ask.choice"), next(iter(options))), options)):
            self.console.say([("bad", self.t("ask.choices", choices=", ".join(options)))])
        return chosen

    async def show(self, page: Page) -> None:
        self.console.say_page(page)

    async def play(self, game: Game, notes: Sequence[str] = ()) -> None:
        for note in notes:
            self.console.say(note)
        game.view = view = Narrator(game.model, self.console)
        view.introduce()
        try:
            await first_of(game.follow(), type_into(game, self.console))
        finally:
            self.console.hide_typing(False)
