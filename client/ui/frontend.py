"""What the menu and the joining steps need of a front end. `plain.Plain` and `tui.FullScreen` are the two."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from client.play.commands import is_quit, parse_yes_or_no
from client.play.controller import Game
from client.ui.lines.console import Console, Quit
from client.ui.styled import Line, Page
from shared.limits import NAME_CHARS
from shared.text import clean


class Front(Protocol):
    """Each method may raise Quit."""

    console: Console

    async def ask(self, question: str, default: str = "", secret: bool = False) -> str: ...

    async def choose(self, title: str, options: Mapping[str, str], intro: Sequence[Line] = ()) -> str: ...

    async def show(self, page: Page) -> None: ...

    async def play(self, game: Game, notes: Sequence[str]) -> None: ...


def answer(typed: str, default: str = "", secret: bool = False) -> str:
    if is_quit(typed) and not secret:
        raise Quit
    return typed.strip() or default


def chosen_key(typed: str, options: Mapping[str, str]) -> str | None:
    """People type an option's key, or its first word."""
    by_word = {label.split()[0].strip(":").lower(): key for key, label in reversed([*options.items()])}
    return typed.lower() if typed.lower() in options else by_word.get(typed.lower())


async def confirm(front: Front, question: str) -> bool:
    asked = f"{question} (yes/no)"
    while (is_yes := parse_yes_or_no(await front.ask(asked, "yes"))) is None:
        asked = f"Type yes or no. {question}"
    return is_yes


async def ask_name(front: Front, question: str = "What is your name?", default: str = "") -> str:
    while not 0 < len(name := clean(await front.ask(question, default))) <= NAME_CHARS:
        question = f"A name has 1 to {NAME_CHARS} characters. What is your name?"
    return name
