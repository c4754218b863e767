"""What the menu and the joining steps need of a front end. Plain mode and the full screen are the two."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from client.play.answers import yes_or_no
from client.play.controller import Game
from client.ui.lines.console import Console
from client.ui.lines.plain import Plain
from client.ui.styled import Line, Page
from client.ui.terminal import Quit, Terminal
from shared.sentences import Catalogue
from shared.text import clean


class Front(Protocol):
    """Each method may raise Quit."""

    console: Console
    t: Catalogue

    async def ask(self, question: str, default: str = "", secret: bool = False) -> str: ...

    async def choose(
        self, title: str, options: Mapping[str, str], intro: Sequence[Line] = (), is_main_menu: bool = False
    ) -> str: ...

    async def show(self, page: Page) -> None: ...

    async def play(self, game: Game, notes: Sequence[str] = ()) -> None: ...


def open_front(terminal: Terminal) -> Front:
    if not terminal.screen:
        return Plain(Console(terminal))
    from client.ui.tui import FullScreen  # slow to import, and a script never needs it

    return FullScreen(Console(terminal))


async def confirm(front: Front, question: str, by_default: bool = True) -> bool:
    t = front.t
    default = t("typed.yes") if by_default else t("typed.no")
    asked = t("ask.yes_or_no", question=question)
    while (is_yes := yes_or_no(await front.ask(asked, default), t)) is None:
        asked = f"{t('slip.yes_or_no')} {question}"
    return is_yes


async def ask_name(front: Front, question: str = "", default: str = "") -> str:
    """The server judges the name. This only insists on one."""
    while not (name := clean(await front.ask(question or front.t("ask.name"), default))):
        question = ""
    return name


def by_number(labels: Iterable[str]) -> dict[str, str]:
    """As options for `choose`, from 1."""
    return {str(number): label for number, label in enumerate(labels, 1)}


async def choose_index(front: Front, title: str, labels: Iterable[str]) -> int:
    """The index of the chosen label. Going back raises Quit."""
    if (key := await front.choose(title, by_number(labels) | {"b": front.t("menu.back")})) == "b":
        raise Quit
    return int(key) - 1
