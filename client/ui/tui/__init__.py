"""The full screen, on prompt_toolkit and the same event loop as the socket."""

from collections.abc import Mapping, Sequence

from client.play.controller import Game
from client.ui.lines.console import Console
from client.ui.replies import answer
from client.ui.styled import Line, Page
from client.ui.tui import dialogs
from client.ui.tui.canvas import session
from client.ui.tui.game_screen import GameScreen


class FullScreen:
    def __init__(self, console: Console) -> None:
        self.console, self.t, self._terminal = console, console.terminal.t, console.terminal

    async def ask(self, question: str, default: str = "", secret: bool = False) -> str:
        with session(self._terminal):
            return answer(await dialogs.ask(self._terminal, question, default, secret), self.t, default, secret)

    async def choose(
        self, title: str, options: Mapping[str, str], intro: Sequence[Line] = (), banner: bool = False
    ) -> str:
        with session(self._terminal):
            return await dialogs.choose(self._terminal, title, options, intro, banner)

    async def show(self, page: Page) -> None:
        with session(self._terminal):
            await dialogs.show(self._terminal, page)

    async def play(self, game: Game, notes: Sequence[str] = ()) -> None:
        with session(self._terminal):
            await GameScreen(self._terminal, game, notes).play()
