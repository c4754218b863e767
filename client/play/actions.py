"""What a typed line can lead to."""

from typing import Literal, NamedTuple

from client.play.model import Question
from client.ui.styled import Page
from shared.protocol import Command


class UseWords(NamedTuple):
    argument: str


class SaveReport(NamedTuple):
    file: str


class Say(NamedTuple):
    """A line for the player alone, which goes with their next one."""

    text: str


Action = Command | list[Command] | Page | Question | Say | UseWords | SaveReport | Literal["quit", "play_missed"] | None
