"""All that a front end knows of the world. It is handed in, so that one process can serve many terminals."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from shared.sentences import Catalogue

if TYPE_CHECKING:
    from prompt_toolkit.input import Input
    from prompt_toolkit.output import Output


class Quit(Exception):
    """A normal end, such as `quit`, Ctrl-C or the end of input. Its text, if any, is said in place of goodbye."""


class LineInput(Protocol):
    async def read_line(self) -> str | None:
        """None at the end of input. Once it is cancelled it takes no more keys."""

    def hide_typing(self, hide: bool) -> None: ...

    def is_mid_line(self) -> bool:
        """Whether a line has been begun but not ended."""

    def forget_typing(self) -> None:
        """Drops such a line."""


@dataclass(frozen=True)
class Terminal:
    input: LineInput
    output: Callable[[str], None]  # shows the text at once
    t: Catalogue
    encoding: str = "utf-8"
    has_colour: bool = False
    is_interactive: bool = False  # a person types, not a script
    is_watched: bool = False  # the output goes to a screen, so a bell or a QR code makes sense
    # None for plain mode. A function, so that plain mode never imports prompt_toolkit.
    screen: Callable[[], tuple[Input, Output]] | None = None
    is_own: bool = False  # it is this process's terminal, so it signals its size and may suspend the process
    unsent: Callable[[], int] = lambda: 0  # the bytes that wait for a slow link
