"""A room as data. These structs are the stored format too: a field may be added, with a default, but never changed."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from server.game.dictionary import Dictionary
from server.game.history import Attempt, Record, Result
from server.game.puzzle import Puzzle
from shared.protocol import Event, Level, Outcome, Phase, Place, Role
from shared.settings import Settings

FORMAT = 1


class Seat(Struct, omit_defaults=True):
    """Anyone in the room: a player, a watcher or a bot."""

    number: int
    key: str  # the hash of the token
    name: str
    role: Role = "player"
    level: Level | None = None  # of a bot
    connection: str | None = None  # so that the late close of an old socket cannot unseat a new one
    dropped_at: int | None = None
    away: bool = False  # dropped, and the grace is over
    score: int = 0
    match_score: int = 0
    vote: bool | None = None
    timeouts: int = 0

    @property
    def id(self) -> str:
        return f"p{self.number}"

    @property
    def is_playing(self) -> bool:
        return self.role == "player" and not self.away


class Stake(Struct, frozen=True, array_like=True):
    name: str
    points: int


class Round(Struct, omit_defaults=True):
    number: int
    puzzle: Puzzle
    lives: int
    lives_left: int
    # Seats are named by key here, so leaving and coming back changes nothing.
    dealt_to: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    stakes: dict[str, Stake] = {}  # of the humans who have moved
    setter_key: str | None = None
    setter_id: str | None = None
    hint: str = ""
    dodged: tuple[str, ...] = ()
    outcome: Outcome | None = None


class Room(Struct, omit_defaults=True, tag_field="format", tag=FORMAT):
    code: str
    uid: str  # a code is used again after its room is gone
    settings: Settings
    version: int = 0
    opened_from: str = ""
    password: str | None = None  # hashed
    sent_words: bool = False  # it plays a list that came with `create`
    own_words: int = 0
    alphabet: str = ""
    seats: list[Seat] = []
    seats_made: int = 0
    host: int = 0
    kicked: tuple[str, ...] = ()
    phase: Phase = "lobby"
    round: Round | None = None
    match_round: int = 0
    podium: tuple[Place, ...] = ()
    used: tuple[str, ...] = ()
    turn: int | None = None  # the seat that must guess now, or choose the word
    turn_number: int = 0
    last_guesser: int = 0
    last_setter: int = 0
    deadline: int | None = None  # of the one running clock; all times are in ms since 1970
    idle: bool = False  # every human timed out
    deserted_at: int | None = None
    # What the step that made this version brought about.
    events: list[Event] = []
    results: list[Result] = []
    record: Record | None = None
    attempt: Attempt | None = None
    daily: str | None = None  # the date

    @property
    def paused(self) -> bool:
        return self.idle or self.deserted_at is not None

    @property
    def is_empty(self) -> bool:
        return all(map(attrgetter("level"), self.seats))

    @property
    def current(self) -> Round:
        assert self.round
        return self.round

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.role == "player"]

    def seat(self, number: int | None) -> Seat | None:
        for seat in self.seats:
            if seat.number == number:
                return seat
        return None

    def seat_of(self, key: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.key == key), None)

    def tell(self, what: str, seat: Seat | None = None, **details: Any) -> None:
        self.events.append(Event(what, seat.id, seat.name, **details) if seat else Event(what, **details))

    def draft(self) -> Room:
        """The next version, which a step may change without touching this one."""
        seats = list(map(replace, self.seats))
        round_ = self.round and replace(self.round)
        return replace(
            self, version=self.version + 1, seats=seats, round=round_, events=[], results=[], record=None, attempt=None
        )


class Context(Struct, frozen=True):
    """All that a step may know besides the room."""

    now: int
    rng: Random
    words: Callable[[str], Dictionary | None]  # the room's words for a `pack` setting; None if there is no such pack
