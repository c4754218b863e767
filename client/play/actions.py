"""What a typed line can lead to."""

from typing import Literal, NamedTuple

from client.play.model import Question
from client.ui.styled import Page
from shared.protocol import Command


class UseWords(NamedTuple):
    argument: str


class SaveReport(NamedTuple):
    file: str


class SendWord(NamedTuple):
    word: str
    hint: str


class SetHomework(NamedTuple):
    only_missed: bool


class Say(NamedTuple):
    """A line for the player alone, which goes with their next one."""

    text: str


Action = (
    Command
    | list[Command]
    | Page
    | Question
    | Say
    | UseWords
    | SaveReport
    | SendWord
    | SetHomework
    | Literal["quit", "replay_missed"]
    | None
)
