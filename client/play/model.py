"""What the client knows."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from client.address import Address
from shared.plays import PLAYS, Play
from shared.protocol import Board, Command, Info, Invite, LeaderRow, Player, Review, Round, State
from shared.sentences import Catalogue

_LONGEST_CLOCK_MS = 24 * 3600 * 1000


class Question(NamedTuple):
    """An offer, which `yes` on the next line takes. Any line but that and `no` is played as usual."""

    text: str
    command: Command


class Purpose(NamedTuple):
    """What a line without a slash would be taken for."""

    is_secret: bool
    is_vote: bool
    word_in_play: int | None


@dataclass
class Model:
    state: State
    player_id: str
    address: Address
    t: Catalogue
    is_solo: bool = False
    has_files: bool = False
    local_time: Callable[[], datetime] = datetime.now
    outage: str | None = None  # why the connection is lost, while it is
    received_at: float = field(default_factory=time.monotonic)
    info: Info = field(default_factory=lambda: Info([]))
    invite: Invite | None = None
    ssh_command: str | None = None
    ssh_notes: list[str] = field(default_factory=list)  # for the host's lobby: how guests can check the gateway
    way_back: list[str] = field(default_factory=list)  # a sentence, and on its own line an ssh command to copy
    list_notes: list[str] = field(default_factory=list)
    standing: LeaderRow | None = None
    round_counted: bool = False  # the last round changed `standing`
    review: Review | None = None  # of the word that has just ended
    word_to_set: str | None = None  # typed by the setter, who is now asked for a hint
    question: Question | None = None
    reported: dict[str, str] = field(default_factory=dict)  # the report's names by id, also of those who have left
    result_is_printed: bool = False  # the daily word's, where it stays after the game

    @property
    def is_online(self) -> bool:
        return self.outage is None

    @property
    def server_version(self) -> tuple[int, int]:
        """As far as it shows in what the server sends."""
        return (1, 0) if self.state.owner is None else (1, 2) if self.info.commands else (1, 1)

    @property
    def is_alone(self) -> bool:
        """Nobody else can come in."""
        return self.is_solo or self.state.kind == "solo" or bool(self.state.daily or self.state.challenge)

    @property
    def has_chat(self) -> bool:
        return self.state.settings.chat and not self.is_alone

    @property
    def me(self) -> Player:
        return self.player(self.player_id) or Player(self.player_id, "", "watcher", True, 0, None, False, False, [])

    @property
    def seated(self) -> list[Player]:
        return [player for player in self.state.players if player.role == "player"]

    @property
    def round(self) -> Round | None:
        """The word on show."""
        return None if self.state.phase in ("lobby", "choosing") else self.state.round

    @property
    def own_board(self) -> Board | None:
        return next((board for board in self.state.boards if board.id == self.state.board), None)

    @property
    def has_boards(self) -> bool:
        """A race or a team game is on show."""
        return bool(self.round and self.state.boards and not self.state.challenge)

    @property
    def play(self) -> Play:
        """Of the word on show, or else of the next. One that this version does not know is taken for teams."""
        return PLAYS.get(self.round.play if self.round else self.state.settings.play, PLAYS["teams"])

    @property
    def is_race(self) -> bool:
        return self.has_boards and not self.play.has_turns

    @property
    def is_done(self) -> bool:
        """The player's board has ended, and others play on."""
        return self.state.phase == "guessing" and self.own_board is not None and self.own_board.outcome is not None

    @property
    def daily_is_over(self) -> bool:
        return self.state.daily is not None and self.state.daily.share is not None

    @property
    def run_is_over(self) -> bool:
        """The last word of a challenge has ended."""
        return self.state.challenge is not None and self.state.challenge.done

    @property
    def enter_leaves(self) -> bool:
        return self.daily_is_over or (self.run_is_over and not self.can("start"))

    @property
    def may_send_back(self) -> bool:
        run = self.state.challenge
        return bool(run and run.done and run.sender and not run.mine and not self.state.settings.lesson)

    @property
    def may_set_homework(self) -> bool:
        return "challenge" in self.info.commands and self.state.settings.lesson and self.can("report")

    @property
    def may_replay_missed(self) -> bool:
        return self.can("replay_missed" if self.server_version >= (1, 2) else "report")

    @property
    def mover(self) -> Player | None:
        return self.player(self.state.turn.player if self.state.turn else self.state.chooser)

    @property
    def in_focus(self) -> Player | None:
        """Whose colour the screen takes. In a race nobody has the turn, and that is the player."""
        return self.me if self.can("guess") else self.mover

    @property
    def is_setter(self) -> bool:
        """Of the word on show."""
        return self.round is not None and self.round.setter == self.player_id

    @property
    def has_company(self) -> bool:
        return any(not player.bot and player.id != self.player_id for player in self.state.players)

    @property
    def is_typing_secret(self) -> bool:
        return self.can("set_word") and self.word_to_set is None

    @property
    def purpose(self) -> Purpose:
        in_play = self.round.number if self.round and self.state.phase == "guessing" else None
        return Purpose(self.can("set_word"), self.can("vote"), in_play)

    @property
    def enter_takes_a_seat(self) -> bool:
        # Not for a host who chose to watch, and presses Enter once too often to start.
        runs_the_room = self.player_id in (self.state.host, self.state.owner)
        return self.me.role == "watcher" and (self.me.why is not None or not runs_the_room)

    @property
    def shows_match_points(self) -> bool:
        """In place of the room's totals, where the two differ."""
        in_match = self.state.phase != "lobby" and self.match_rounds > 1
        return in_match and any(player.match_score != player.score for player in self.state.players)

    @property
    def match_rounds(self) -> int:
        return self.state.match_rounds or self.state.settings.rounds

    def player(self, player_id: str | None) -> Player | None:
        return next((player for player in self.state.players if player.id == player_id), None)

    def name(self, player_id: str | None) -> str:
        return player.name if (player := self.player(player_id)) else "?"

    def can(self, command: str) -> bool:
        return command in self.me.can

    def points(self, player: Player) -> int:
        return player.match_score if self.shows_match_points else player.score

    def exact_seconds_left(self) -> float | None:
        ms_left = self.state.ms_left
        if ms_left is None or abs(ms_left) > _LONGEST_CLOCK_MS or not self.is_online:
            return None
        return max(0, ms_left / 1000 - (time.monotonic() - self.received_at))

    def seconds_left(self) -> int | None:
        return None if (exact := self.exact_seconds_left()) is None else math.ceil(exact)


def is_new_turn(before: State, now: State) -> bool:
    earlier, later = ((state.turn and (state.turn.number, state.turn.player), state.chooser) for state in (before, now))
    return earlier != later
