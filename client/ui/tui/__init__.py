"""The full screen, on prompt_toolkit and the same event loop as the socket."""

from collections.abc import Mapping, Sequence

from client.play.controller import Game
from client.ui.frontend import answer
from client.ui.lines.console import Console
from client.ui.styled import Line, Page
from client.ui.tui import dialogs
from client.ui.tui.game_screen import Table


class FullScreen:
    def __init__(self, console: Console) -> None:
        self.console = console

    async def ask(self, question: str, default: str = "", secret: bool = False) -> str:
        return answer(await dialogs.ask(question, default, secret), default, secret)

    async def choose(self, title: str, options: Mapping[str, str], intro: Sequence[Line] = ()) -> str:
        return await dialogs.choose(title, options, intro)

    async def show(self, page: Page) -> None:
        await dialogs.show(page)

    async def play(self, game: Game, notes: Sequence[str]) -> None:
        await Table(game, notes).play()
