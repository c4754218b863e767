"""A room as data. These structs are the stored format too: `stored.py` says how they may change."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from server.game.records.history import Attempt, Move, Record, Result
from server.game.spelling.dictionary import Dictionary
from server.game.spelling.puzzle import Puzzle
from shared.protocol import Event, Level, Outcome, Phase, Place, Role
from shared.settings import Settings

FORMAT = 2


class Play(NamedTuple):
    """All that differs between the values of the setting `play`."""

    is_shared: bool  # one board for the whole room, where each guess scores; else the end of a board does
    has_turns: bool  # else each board has one player, who guesses at will against the word's clock
    has_teams: bool


PLAYS = {
    "together": Play(is_shared=True, has_turns=True, has_teams=False),
    "teams": Play(is_shared=False, has_turns=True, has_teams=True),
    "race": Play(is_shared=False, has_turns=False, has_teams=False),
}


class Seat(Struct, omit_defaults=True):
    """Anyone in the room: a player, a watcher or a bot."""

    number: int
    identity: str = field(name="key")  # the hash of the token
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
    team: int | None = None  # for the next word
    why_watching: str | None = None  # a sentence's key, if it was not their own choice

    @property
    def id(self) -> str:
        return f"p{self.number}"

    @property
    def is_playing(self) -> bool:
        return self.role == "player" and not self.away

    def stand_up(self, why: str | None = None) -> None:
        self.role, self.why_watching, self.vote, self.timeouts, self.team = "watcher", why, None, 0, None


class Stake(Struct, frozen=True, array_like=True):
    """One identity's part in one word. It outlasts the seat, so leaving and coming back changes nothing."""

    seat: int
    name: str
    board: int
    is_bot: bool = False
    is_late: bool = False  # came after the deal
    points: int = 0
    has_moved: bool = False
    is_out: bool = False
    has_walked_away: bool = False


class Board(Struct, omit_defaults=True):
    id: int  # from 1
    puzzle: Puzzle
    lives_left: int
    moves: tuple[Move, ...] = ()
    found: int = 0  # cells revealed
    turn: int | None = None  # the seat that may guess now
    turn_number: int = 0
    last_guesser: int = 0
    deadline: int | None = None  # of the turn
    outcome: Outcome | None = None
    place: int | None = None

    def end_turn(self) -> None:
        self.turn = self.deadline = None


class Round(Struct, omit_defaults=True):
    number: int
    rules: Settings  # as they were at the deal
    blank: Puzzle  # what each board starts from
    letters: int = 0  # the cells that a board must find
    boards: list[Board] = []
    stakes: dict[str, Stake] = {}  # by identity, of all who were dealt in
    list_id: str = ""
    setter_identity: str | None = field(default=None, name="setter_key")
    setter_id: str | None = None
    setter_points: int = 0
    hint: str = ""
    counts: bool = False  # on the leaderboard
    outcome: Outcome | None = None  # won, if any board was

    @property
    def play(self) -> Play:
        return PLAYS[self.rules.play]

    @property
    def secret(self) -> str:
        """In evil mode it changes on the board."""
        return (self.boards[0].puzzle if self.boards else self.blank).secret

    def board_of(self, seat: Seat) -> Board | None:
        """The board that they see. Of several, a watcher sees none."""
        if self.play.is_shared:
            return self.boards[0]
        stake = self.stakes.get(seat.identity)
        return self.boards[stake.board - 1] if stake and seat.role == "player" else None

    def team_of(self, seat: Seat) -> int | None:
        """That of their board, even if they have stood up or been moved since the deal. The setter has no board."""
        return stake.board if (stake := self.stakes.get(seat.identity)) else seat.team

    def restake(self, identity: str, **changes: Any) -> None:
        if stake := self.stakes.get(identity):
            self.stakes[identity] = replace(stake, **changes)


class Room(Struct, omit_defaults=True, tag_field="format", tag=FORMAT):
    code: str
    uid: str  # a code is used again after its room is gone
    settings: Settings
    version: int = 0
    opened_from: str = ""
    password: str | None = None  # hashed
    list_id: str = ""  # of the list that the owner sent, which is stored beside the room
    own_words: int = 0
    playable_words: int = 0  # of those, how many the settings leave
    alphabet: str = ""
    language: str = ""
    daily: str | None = None  # the date, if this is someone's daily word
    daily_streak: int = 0  # up to the day before
    daily_totals: tuple[int, int] = (0, 0)  # likewise: played and won
    has_won_today: bool = False  # in another pack, so that the streak stands whatever happens here
    seats: list[Seat] = []
    seats_made: int = 0
    host: int = 0
    owner: int = 0
    kicked: tuple[str, ...] = ()
    phase: Phase = "lobby"
    round: Round | None = None
    match_round: int = 0
    team_scores: dict[int, int] = {}  # in this match
    podium: tuple[Place, ...] = ()
    used: tuple[str, ...] = ()
    can_review: bool = False  # the last word that ended
    has_new_rules: bool = False  # that wait for the next word
    chooser: int | None = None
    last_setter: int = 0
    turns_given: int = 0
    deadline: int | None = None  # of the phase; all times are in ms on the store's clock
    idle: bool = False  # no person is moving
    held_at: int | None = None  # when the host paused
    deserted_at: int | None = None
    # What the step that made this version brought about.
    events: list[Event] = []
    results: list[Result] = []
    record: Record | None = None
    attempt: Attempt | None = None

    @property
    def paused(self) -> bool:
        return self.idle or self.held_at is not None or self.deserted_at is not None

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

    @property
    def humans_playing(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_playing and not seat.level]

    @property
    def waits_for_owner(self) -> bool:
        """A lesson deals no word without its teacher."""
        if not self.settings.lesson or self.phase != "reveal" or self.match_round >= self.settings.rounds:
            return False
        return not ((owner := self.seat(self.owner)) and owner.connection)

    def seat(self, number: int | None) -> Seat | None:
        for seat in self.seats:
            if seat.number == number:
                return seat
        return None

    def seat_of(self, identity: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.identity == identity), None)

    def enter(self, phase: Phase) -> None:
        self.phase, self.idle, self.chooser, self.deadline = phase, False, None, None
        if phase == "lobby":
            self.held_at = None
        for seat in self.seats:
            seat.vote = None

    def tell(self, what: str, seat: Seat | None = None, **details: Any) -> None:
        self.events.append(Event(what, seat.id, seat.name, **details) if seat else Event(what, **details))

    def tell_board(self, board: Board, what: str, seat: Seat | None = None, **details: Any) -> None:
        """For that board's players alone."""
        self.tell(what, seat, board=None if self.current.play.is_shared else board.id, **details)

    def is_small_step_from(self, before: Room) -> bool:
        """A guess or a vote that brought nothing else about, as most do. A clock can end a phase with no event."""
        return len(self.events) == 1 and self.events[0].type in ("guessed", "voted") and self.phase == before.phase

    def draft(self) -> Room:
        """The next version, which a step may change without touching this one."""
        seats, round_ = list(map(replace, self.seats)), self.round
        if round_:
            round_ = replace(round_, boards=list(map(replace, round_.boards)), stakes=round_.stakes.copy())
        return replace(
            self, version=self.version + 1, seats=seats, round=round_, events=[], results=[], record=None, attempt=None
        )


class Context(Struct, frozen=True):
    """All that a step may know besides the room."""

    now: int
    rng: Random
    words: Callable[[Settings], Dictionary | None]  # the room's words; None if there is no such pack
    was_stalled: bool = False  # the server has stood still since the room's last step
