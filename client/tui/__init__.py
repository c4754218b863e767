"""The full screen, on prompt_toolkit and the same event loop as the socket."""

from collections.abc import Mapping, Sequence

from client.console import Console
from client.front import answer
from client.game import Game
from client.styled import Line, Page
from client.tui import dialogs
from client.tui.table import Table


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
