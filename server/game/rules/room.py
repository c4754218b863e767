"""A room as data. These structs are the stored format too: `stored.py` says how they may change."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from server.game.records.history import Move, Record, Result
from server.game.records.runs import DailyRun, FirstTry, ListRun
from server.game.rules.kinds import KINDS, Kind
from server.game.spelling.dictionary import Dictionary
from server.game.spelling.model import SpellingModel
from server.game.spelling.puzzle import Puzzle
from shared.plays import PLAYS, Play
from shared.protocol import Challenge, Event, Level, Outcome, Phase, Place, Role
from shared.settings import Settings

FORMAT = 3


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
    has_moved: bool = False  # in any word
    last_team: int | None = None  # that they played for in this match
    own_name: str | None = None  # the one that they chose, if the host has given them another
    held_name: str | None = None  # the one that they chose, while it could tell the word
    resembles: int | None = None  # the seat that may be theirs too, on another device
    was_kicked: bool = False  # of a former seat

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
    is_absent: bool = False  # has not been connected since the deal
    awaits_turn: bool = False  # has not had one yet
    began: int = 0  # the room's version at their first move
    has_lapsed: bool = False  # has gone away in their team's turn
    sits_out: bool = False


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
    uncounted: str | None = None  # a sentence's key, which says why not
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
    kind_name: str = "party"
    version: int = 0
    opened_from: str = ""
    password: str | None = None  # hashed
    list_id: str = ""  # of the list that the owner sent, which is stored beside the room
    own_words: int = 0
    playable_words: int = 0  # of those, how many the settings leave
    alphabet: str = ""
    language: str = ""
    run: DailyRun | ListRun | None = None
    challenge: Challenge | None = None  # how far a run through a list has got
    seats: list[Seat] = []
    former: tuple[Seat, ...] = ()  # of those who have gone and whom the report knows, oldest first
    aliases: dict[str, str] = {}  # each identity that was merged away, and the one whose seat it opens
    seats_made: int = 0
    host: int = 0
    owner: int = 0
    kicked: tuple[str, ...] = ()
    phase: Phase = "lobby"
    round: Round | None = None
    match_round: int = 0
    first_word: int = 0  # the number of this match's
    extra_rounds: int = 0  # played in this match before its list was replaced
    last_marked: int = 0  # the number of the last word that was dealt for a teacher
    report_after: int = 0  # the words up to this number were an earlier owner's
    team_scores: dict[int, int] = {}  # in this match
    podium: tuple[Place, ...] = ()
    used: tuple[str, ...] = ()
    is_sitting_over: bool = False  # a vote has ended the play
    can_review: bool = False  # the last word that ended
    has_new_rules: bool = False  # that wait for the next word
    chooser: int | None = None
    last_setter: int = 0
    have_set: tuple[int, ...] = ()  # the seats that have had their go, since everyone last had
    passed_over: tuple[int, ...] = ()  # and those that have missed it once
    turns_given: int = 0
    deadline: int | None = None  # of the phase; all times are in ms on the store's clock
    idle: bool = False  # no person is moving
    held_at: int | None = None  # when the host paused
    deserted_at: int | None = None
    # What the step that made this version brought about.
    events: list[Event] = []
    results: list[Result] = []
    record: Record | None = None
    has_new_run: bool = False
    first_try: FirstTry | None = None

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_name]

    @property
    def shown_code(self) -> str:
        return self.run.challenge if isinstance(self.run, ListRun) and self.run.challenge else self.code

    @property
    def shows_friends(self) -> bool:
        """A pupil never learns how another did."""
        return bool(self.challenge and self.challenge.done and self.challenge.sender and not self.settings.lesson)

    @property
    def play(self) -> Play:
        """Of the next word."""
        return PLAYS[self.settings.play]

    @property
    def match_rounds(self) -> int:
        return self.settings.rounds + self.extra_rounds

    @property
    def paused(self) -> bool:
        return self.idle or self.held_at is not None or self.deserted_at is not None

    @property
    def is_empty(self) -> bool:
        return all(seat.level for seat in self.seats)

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
        if not self.kind.needs_owner or self.phase != "reveal" or self.match_round >= self.match_rounds:
            return False
        return not ((owner := self.seat(self.owner)) and owner.connection)

    def seat(self, number: int | None) -> Seat | None:
        for seat in self.seats:
            if seat.number == number:
                return seat
        return None

    def seat_of(self, identity: str) -> Seat | None:
        identity = self.aliases.get(identity, identity)
        return next((seat for seat in self.seats if seat.identity == identity), None)

    def former_seat_of(self, identity: str) -> Seat | None:
        return next((seat for seat in self.former if seat.identity == identity), None)

    def everyone(self) -> list[Seat]:
        return [*self.seats, *self.former]

    def unseat(self, seat: Seat) -> None:
        """Takes a seat out of the room, or a former one out of its memory."""
        self.seats = [each for each in self.seats if each is not seat]
        self.former = tuple(each for each in self.former if each is not seat)

    def editable(self, seat: Seat) -> Seat:
        """`draft` does not copy the former seats, so that they cost a move nothing. This copies one when it must."""
        if all(each is not seat for each in self.former):
            return seat
        copy = replace(seat)
        self.former = tuple(copy if each is seat else each for each in self.former)
        return copy

    def enter(self, phase: Phase) -> None:
        self.phase, self.idle, self.chooser, self.deadline = phase, False, None, None
        self.is_sitting_over = False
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
        seats, round_ = [replace(seat) for seat in self.seats], self.round
        if round_:
            round_ = replace(round_, boards=[replace(board) for board in round_.boards], stakes=round_.stakes.copy())
        return replace(
            self,
            version=self.version + 1,
            seats=seats,
            round=round_,
            events=[],
            results=[],
            record=None,
            has_new_run=False,
            first_try=None,
        )


class Context(Struct, frozen=True):
    """All that a step may know besides the room."""

    now: int
    rng: Random
    words: Callable[[Settings], Dictionary | None]  # the room's words; None if there is no such pack
    was_stalled: bool = False  # the server has stood still since the room's last step
    spelling: Callable[[str], SpellingModel | None] = lambda language: None  # a language's model, if it is ready
