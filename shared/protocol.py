"""Every message on the wire, defined once. docs/protocol.md explains them."""

import re
from hashlib import sha256
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from shared.settings import Settings

__all__ = [
    "PROTOCOL",
    "AddBot",
    "Chat",
    "Chatted",
    "Configure",
    "Create",
    "Event",
    "GetLeaders",
    "GetRooms",
    "Guess",
    "Join",
    "Joined",
    "Kick",
    "Leaders",
    "Leave",
    "Ok",
    "ReadWords",
    "Refusal",
    "Refused",
    "Rooms",
    "SetWord",
    "Settings",
    "Skip",
    "Solve",
    "Start",
    "State",
    "Vote",
    "Watch",
    "Words",
    "decode_message",
    "encode",
]

PROTOCOL = 1
# Close codes that tell a client not to come back.
CLOSE_REPLACED = 4000
CLOSE_KICKED = 4001

# What every JSON library, JavaScript's included, holds exactly.
_LARGEST = 2**53
Number = Annotated[int, Meta(ge=-_LARGEST, le=_LARGEST)]
Token = Annotated[str, Meta(min_length=16, max_length=128)]
Level = Literal["easy", "normal", "hard"]
Phase = Literal["lobby", "choosing", "guessing", "reveal", "voting"]
Role = Literal["player", "watcher"]
Outcome = Literal["won", "lost"]


class Refusal(Exception):
    """A command was not carried out. It travels as `Refused`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Tagged(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    """A command or its answer: `id` pairs the two."""

    id: Number | None = None


# Commands, from a client.


class Create(Tagged, frozen=True, tag="create"):
    name: str
    token: Token
    settings: dict[str, Any] | None = None
    words: list[str] | None = None
    password: str | None = None
    watch: bool = False
    protocol: Number = PROTOCOL


class Join(Tagged, frozen=True, tag="join"):
    room: str
    name: str
    token: Token
    password: str | None = None
    watch: bool = False
    protocol: Number = PROTOCOL


class Configure(Tagged, frozen=True, tag="configure"):
    settings: dict[str, Any] = {}
    password: str | None = None  # the empty string removes it


class Start(Tagged, frozen=True, tag="start"):
    pass


class Skip(Tagged, frozen=True, tag="skip"):
    pass


class Guess(Tagged, frozen=True, tag="guess"):
    letter: str
    turn: Number | None = None


class Solve(Tagged, frozen=True, tag="solve"):
    word: str
    round: Number | None = None


class Vote(Tagged, frozen=True, tag="vote"):
    again: bool


class Chat(Tagged, frozen=True, tag="chat"):
    text: str


class Watch(Tagged, frozen=True, tag="watch"):
    on: bool


class Leave(Tagged, frozen=True, tag="leave"):
    pass


class SetWord(Tagged, frozen=True, tag="set_word"):
    word: str
    hint: str | None = None


class AddBot(Tagged, frozen=True, tag="add_bot"):
    level: Level


class Kick(Tagged, frozen=True, tag="kick"):
    player: str


class ReadWords(Tagged, frozen=True, tag="read_words"):
    data: bytes  # base64 on the wire


class GetRooms(Tagged, frozen=True, tag="rooms"):
    pass


class GetLeaders(Tagged, frozen=True, tag="leaders"):
    pass


class GetInfo(Tagged, frozen=True, tag="info"):
    pass


class GetInvite(Tagged, frozen=True, tag="invite"):
    """`via` is the server's link as this client reaches it, such as `http://192.168.1.5:8765/`."""

    via: Annotated[str, Meta(max_length=200)] = ""


RoomCommand = Configure | Start | Skip | Guess | Solve | Vote | Watch | Leave | SetWord | AddBot | Kick
Command = Create | Join | RoomCommand | Chat | ReadWords | GetRooms | GetLeaders | GetInfo | GetInvite


# The state of a room.


class Player(Struct, frozen=True):
    id: str
    name: str
    role: Role
    connected: bool
    score: int
    vote: bool | None
    bot: bool
    out: bool
    can: list[str]
    match_score: int = 0
    level: str | None = None


class Turn(Struct, frozen=True):
    number: int
    player: str


class Round(Struct, frozen=True):
    number: int
    cells: list[str | None]
    hits: list[str]
    misses: list[str]
    guesses: int
    lives_left: int
    setter: str | None
    hint: str | None
    outcome: Outcome | None
    word: str | None
    lives: int = 7  # of this round: the host may already have changed the setting for the next


class Place(Struct, frozen=True):
    place: int
    player: str
    name: str
    score: int


class Event(Struct, frozen=True, omit_defaults=True):
    """What just happened. One open shape, so that a client passes over the types that it does not know."""

    type: str
    player: str | None = None
    name: str | None = None
    letter: str | None = None
    count: int | None = None
    points: int | None = None
    word: str | None = None
    outcome: str | None = None
    again: bool | None = None
    reason: str | None = None


class State(Struct, frozen=True, tag="state", tag_field="type"):
    room: str
    version: int
    phase: Phase
    host: str
    ms_left: int | None
    paused: bool
    settings: Settings
    alphabet: str
    players: list[Player]
    turn: Turn | None
    round: Round | None
    events: list[Event]
    chooser: str | None = None
    match_round: int = 0
    podium: list[Place] = []
    own_words: int = 0
    has_password: bool = False


# Everything else that a server sends.


class Chatted(Struct, frozen=True, tag="chat", tag_field="type"):
    player: str
    name: str
    text: str


class Joined(Tagged, frozen=True, tag="joined"):
    room: str
    player: str


class Ok(Tagged, frozen=True, tag="ok"):
    pass


class Refused(Tagged, frozen=True, tag="refused"):
    code: str
    message: str


class RoomRow(Struct, frozen=True):
    room: str
    phase: str
    players: int
    online: int = 0
    host: str = ""
    mode: str = "classic"
    pack: str = "english"
    has_password: bool = False
    locked: bool = False
    own_words: int = 0


class Rooms(Tagged, frozen=True, tag="rooms"):
    rooms: list[RoomRow]


class LeaderRow(Struct, frozen=True):
    name: str
    score: int
    played: int
    wins: int
    streak: int
    best_streak: int


class Leaders(Tagged, frozen=True, tag="leaders"):
    rows: list[LeaderRow]
    you: LeaderRow | None = None


class Skipped(Struct, frozen=True):
    line: int
    text: str
    reason: str


class Words(Tagged, frozen=True, tag="words"):
    words: list[str]
    skipped: list[Skipped]
    notes: list[str] = []


class SettingRow(Struct, frozen=True, omit_defaults=True):
    name: str
    title: str
    help: str
    default: bool | int | str
    choices: list[str] = []
    min: int | None = None
    max: int | None = None


class Info(Tagged, frozen=True, tag="info"):
    settings: list[SettingRow]


class Invite(Tagged, frozen=True, tag="invite"):
    """`link` is null, and `qr` empty, if the server knows no address that works for other people."""

    link: str | None
    qr: list[str]  # rows of "0" and "1", dark as "1", without the quiet zone


Answer = Joined | Ok | Refused | Rooms | Leaders | Words | Info | Invite
Message = State | Chatted | Answer


class _Envelope(Struct):
    type: Any = None
    id: Any = None


encode = msgspec.json.Encoder().encode
_commands = msgspec.json.Decoder(Command)
_messages = msgspec.json.Decoder(Message)
_envelopes = msgspec.json.Decoder(_Envelope)
_MESSAGE_TYPES = tuple(kind.__struct_config__.tag for kind in get_args(Message))
# Deep nesting raises RecursionError, and bad UTF-8 a ValueError.
_UNREADABLE = (msgspec.DecodeError, RecursionError, ValueError)
_MOST_BRACKETS = 200
_STRINGS = re.compile(rb'"(?:[^"\\]++|\\.)*+"')


def key_of(token: str) -> str:
    """All that a server keeps of a token."""
    return sha256(token.encode()).hexdigest()[:32]


def _envelope(frame: bytes | str) -> _Envelope:
    try:
        return _envelopes.decode(frame)
    except _UNREADABLE:
        return _Envelope()


def _has_too_many_brackets(json: bytes) -> bool:
    """How deep a nest the decoder survives depends on the Python version. The answer to it must not."""
    bare = _STRINGS.sub(b"", json) if len(json) > _MOST_BRACKETS else b""
    return bare.count(b"[") + bare.count(b"{") > _MOST_BRACKETS


def decode_command(frame: bytes | str) -> Command | Refused:
    """The command, or else the refusal to send back."""
    try:
        command: Command = _commands.decode(frame)
    except msgspec.ValidationError as error:
        cause = str(error).encode("unicode_escape")[:160].decode()  # it quotes the client's text
    except _UNREADABLE:
        cause = "it is not JSON, or is nested too deeply"
    else:
        if not _has_too_many_brackets(frame.encode() if isinstance(frame, str) else frame):
            return command
        cause = "it is nested too deeply"
    sent_id = _envelope(frame).id
    is_usable = type(sent_id) is int and abs(sent_id) <= _LARGEST
    return Refused("bad_message", f"That message cannot be read: {cause}.", id=sent_id if is_usable else None)


def decode_message(frame: bytes | str) -> Message | None:
    """None for a type that this version does not know. Raises ValueError for a broken message of a known type."""
    try:
        message: Message = _messages.decode(frame)
    except _UNREADABLE as error:
        if _envelope(frame).type in _MESSAGE_TYPES:
            raise ValueError("The server sent a message that this version cannot read.") from error
        return None
    return message
