"""What a client sends."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from shared.protocol.base import PROTOCOL, Level, Number, Tagged, Token
from shared.protocol.challenges import ChallengeCommand
from shared.protocol.word_files import ReadWords

Date = Annotated[str, Meta(max_length=10)]  # YYYY-MM-DD


class Create(Tagged, frozen=True, tag="create"):
    name: str
    token: Token
    settings: dict[str, Any] | None = None
    words: list[str] | None = None
    password: str | None = None
    watch: bool = False
    protocol: Number = PROTOCOL
    daily: Date | None = None  # the player's own; of the settings only `pack`, `picture` and `hint_language` count
    solo: bool = False  # nobody else may come in
    practice: bool = False  # a run through the words that this player has lost, as in a challenge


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
    words: list[str] | None = None  # a new list, from the owner; the empty one goes back to the pack


class Start(Tagged, frozen=True, tag="start"):
    pass


class Skip(Tagged, frozen=True, tag="skip"):
    """The fields say what the host was looking at, so that a double tap skips once. `player` is the `chooser`."""

    turn: Number | None = None
    round: Number | None = None
    phase: str | None = None
    player: str | None = None


class Pause(Tagged, frozen=True, tag="pause"):
    on: bool


class Stop(Tagged, frozen=True, tag="stop"):
    pass


class Team(Tagged, frozen=True, tag="team"):
    team: Number
    player: str | None = None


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


class AboutReport(Tagged, frozen=True, kw_only=True):
    """Outside a room, `challenge` and its owner's `token` say which report is meant."""

    challenge: str | None = None
    token: Token | None = None


class Kick(AboutReport, frozen=True, tag="kick"):
    player: str


class Readmit(AboutReport, frozen=True, tag="readmit"):
    pass


class Rename(AboutReport, frozen=True, tag="rename"):
    player: str
    name: str


class Merge(AboutReport, frozen=True, tag="merge"):
    """`player` is the same person as `into`."""

    player: str
    into: str


class Shuffle(Tagged, frozen=True, tag="shuffle"):
    pass


class ReplayMissed(Tagged, frozen=True, tag="replay_missed"):
    pass


class Pronounce(Tagged, frozen=True, tag="pronounce"):
    pass


class GetRooms(Tagged, frozen=True, tag="rooms"):
    """With `room`, only that one, listed or not, or else the refusal `no_such_room`."""

    room: str | None = None
    token: Token | None = None  # whose `seat` that row names


class GetLeaders(Tagged, frozen=True, tag="leaders"):
    token: Token | None = None  # whose row is `you`, when not in a room


class GetStats(Tagged, frozen=True, tag="stats"):
    token: Token | None = None
    date: Date | None = None  # the player's own, for the daily streak


class GetReport(AboutReport, frozen=True, tag="report"):
    """The last three head the workbook: the reader's language and date, and their name for the list."""

    format: Literal["csv", "xlsx"] = "csv"
    locale: Annotated[str, Meta(max_length=35)] = "en"
    date: Date | None = None
    title: Annotated[str, Meta(max_length=200)] = ""


class GetReview(Tagged, frozen=True, tag="review"):
    pass


class Ping(Tagged, frozen=True, tag="ping"):
    """For a page, which cannot send a WebSocket's own."""


class GetInfo(Tagged, frozen=True, tag="info"):
    pass


class GetInvite(Tagged, frozen=True, tag="invite"):
    """`via` is the server's link as this client reaches it, such as `http://192.168.1.5:8765/`."""

    via: Annotated[str, Meta(max_length=200)] = ""
    # What follows the link's "#" in place of the room's code, such as a challenge's. The empty one gets no QR code.
    fragment: Annotated[str, Meta(max_length=400, pattern="^[!-~]*$")] | None = None


Move = Guess | Solve | SetWord | Vote
HostCommand = Configure | Start | Skip | Pause | Stop | AddBot | Kick | Readmit | Rename | Shuffle
RoomCommand = Move | HostCommand | Watch | Team | Leave
Query = GetRooms | GetLeaders | GetStats | GetReport | GetReview | GetInfo | GetInvite | Pronounce | Ping
Command = Create | Join | RoomCommand | Merge | ReplayMissed | Chat | ReadWords | Query | ChallengeCommand
