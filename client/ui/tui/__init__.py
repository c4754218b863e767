"""The full screen, on the same event loop as the socket."""

from collections.abc import Mapping, Sequence

from client.play.controller import Game
from client.ui.lines.console import Console
from client.ui.replies import answer
from client.ui.styled import Line, Page
from client.ui.tui import dialogs
from client.ui.tui.display import Display


class FullScreen:
    def __init__(self, console: Console) -> None:
        self.console, self.t = console, console.terminal.t
        self._display = Display(console.terminal)
        self._has_menu = False  # once it has been shown, Esc leads back to it

    async def _take_the_keys(self) -> Display:
        await self.console.stop_reading()
        return self._display

    async def ask(self, question: str, default: str = "", secret: bool = False) -> str:
        typed = await dialogs.ask(await self._take_the_keys(), question, default, secret, self._has_menu)
        return answer(typed, self.t, default, secret)

    async def choose(
        self, title: str, options: Mapping[str, str], intro: Sequence[Line] = (), is_main_menu: bool = False
    ) -> str:
        self._has_menu |= is_main_menu
        choice = dialogs.Choice(await self._take_the_keys(), title, options, intro)
        return await choice.make(is_main_menu, has_way_back=self._has_menu and not is_main_menu)

    async def show(self, page: Page) -> None:
        await dialogs.show(await self._take_the_keys(), page)

    async def play(self, game: Game, notes: Sequence[str] = ()) -> None:
        from client.ui.tui.game_keys import GameKeys  # the menu shows sooner without it

        await GameKeys(await self._take_the_keys(), game, notes).play()
