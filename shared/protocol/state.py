"""A room, as the server shows it."""

from typing import Any

from msgspec import Struct

from shared.protocol.challenges import Challenge
from shared.sentences import Sentence
from shared.settings import Settings


class Player(Struct, frozen=True):
    id: str
    name: str
    role: str
    connected: bool
    score: int
    vote: bool | None
    bot: bool
    out: bool
    can: list[str]
    match_score: int = 0
    level: str | None = None
    team: int | None = None
    gained: int = 0  # points in the word on show
    why: str | None = None  # a key under `why.`: why they watch, or may not guess or solve, for as long as it holds
    in_line: bool = False  # the turn comes to them; it goes round their team, or the room, in the order of `players`


class Turn(Struct, frozen=True):
    number: int
    player: str


class Round(Struct, frozen=True):
    """The word, on the viewer's own board. Its rules are those it was dealt with: `settings` may have moved on."""

    number: int
    cells: list[str | None]
    hits: list[str]
    misses: list[str]
    guesses: int
    lives_left: int
    setter: str | None
    hint: str | None
    outcome: str | None
    word: str | None
    lives: int = 7
    play: str = "together"
    letters: int = 0  # the cells that began hidden: what a board's `found` is out of
    direction: str = "ltr"
    answer: list[str] | None = None  # the word as cells, once it has ended
    uncounted: str | None = None  # once it has ended: a key under `uncounted.`, if it is not on the leaderboard


class Board(Struct, frozen=True):
    """How far a racer or a team has got. Never a letter. A team's `id` is its number."""

    id: int
    players: list[str]
    found: int
    lives_left: int
    outcome: str | None
    place: int | None  # among those that found the word
    rank: int = 0  # its standing in this word, from 1; equal boards share one
    score: int = 0  # that team's or racer's points in the match


class Place(Struct, frozen=True):
    place: int
    player: str
    name: str
    score: int
    medal: bool = True  # clients show these rows, and the player's own
    team: int | None = None  # then the place and the score are the team's


class Offer(Struct, frozen=True):
    """A change that the host may want: `key` words the button, and `settings` goes into `configure`."""

    key: str
    settings: dict[str, Any]


class MergeOffer(Struct, frozen=True):
    """For the owner: `player` looks like `into`, whose name is `name`, on another device."""

    player: str
    into: str
    name: str


class Daily(Struct, frozen=True):
    date: str
    marks: list[bool]  # a hit or a miss for each move
    streak: int
    share: Sentence | None  # a few lines to paste, once the word has ended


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
    reason: str | None = None  # in English; `key` is the same for any language
    key: str | None = None
    board: int | None = None  # set if only that board's players are told
    team: int | None = None
    place: int | None = None
    changes: dict[str, Any] | None = None  # of `configured`: the new values, with `password` and `words` as booleans
    sentence: str | None = None  # the key of its sentence; before version 1.2, see `sentence_key`

    @property
    def sentence_key(self) -> str:
        """Its parameters are the event's fields. An event with no sentence in the catalogue is passed over."""
        return self.sentence or f"event.{self.type}{self._variant}"

    @property
    def _variant(self) -> str:
        match self.type:
            case "round_ended":
                return ".won" if self.outcome == "won" else ".lost"
            case "voted" | "vote_closed":
                return ".yes" if self.again else ".no"
            case "guessed" | "solved" if self.points:
                return ".scored"
            case "solve_failed" | "solve_missed" if self.word:
                return ".word"
            case "round_started" if self.name:
                return ".set"
        return ""


class State(Struct, frozen=True, tag="state", tag_field="type"):
    room: str
    version: int
    phase: str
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
    owner: str | None = None  # null only from a server that has no owners, boards, reports or reviews
    language: str = ""
    boards: list[Board] = []
    board: int | None = None
    match_rounds: int = 0  # what `match_round` is out of
    held: bool = False  # the pause is the host's
    notes: list[Sentence] = []  # to keep on screen, such as that new settings wait for the next word
    offers: list[Offer] = []
    daily: Daily | None = None
    kind: str = ""  # party, lesson, solo, daily, challenge or practice; empty before version 1.2
    challenge: Challenge | None = None
    merge_offers: list[MergeOffer] = []


class Progress(Struct, frozen=True, tag="progress", tag_field="type"):
    """Moves on other boards. It replaces `boards` in the newest state, unless that has a higher version."""

    version: int
    boards: list[Board]


class Chatted(Struct, frozen=True, tag="chat", tag_field="type"):
    player: str
    name: str
    text: str
