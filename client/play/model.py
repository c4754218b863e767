"""What the client knows."""

import math
import time
from dataclasses import dataclass, field

from client.address import Address
from shared.protocol import Invite, LeaderRow, Place, Player, Round, SettingRow, State

PODIUM_PLACES = 3


@dataclass
class Model:
    state: State
    player_id: str
    address: Address
    is_solo: bool = False
    came_to_watch: bool = False
    outage: str | None = None  # why the connection is lost, while it is
    received_at: float = field(default_factory=time.monotonic)
    options: list[SettingRow] = field(default_factory=list)
    invite: Invite | None = None
    standing: LeaderRow | None = None
    round_counted: bool = False  # the last round changed `standing`
    word_to_set: str | None = None  # typed by the setter, who is now asked for a hint

    @property
    def is_online(self) -> bool:
        return self.outage is None

    @property
    def me(self) -> Player:
        return self.player(self.player_id) or Player(self.player_id, "", "watcher", True, 0, None, False, False, [])

    @property
    def board(self) -> Round | None:
        return self.state.round if self.state.phase in ("guessing", "reveal", "voting") else None

    @property
    def mover(self) -> Player | None:
        return self.player(self.state.turn.player if self.state.turn else self.state.chooser)

    @property
    def podium(self) -> list[Place]:
        """The places worth showing: the first few, and the player's own."""
        return [each for each in self.state.podium if each.place <= PODIUM_PLACES or each.player == self.player_id]

    @property
    def has_company(self) -> bool:
        return any(not player.bot and player.id != self.player_id for player in self.state.players)

    @property
    def is_typing_secret(self) -> bool:
        return self.can("set_word") and self.word_to_set is None

    @property
    def enter_takes_a_seat(self) -> bool:
        # Not for a teacher who hosts to watch, and presses Enter once too often to start.
        return self.me.role == "watcher" and not (self.came_to_watch and self.state.host == self.player_id)

    def player(self, player_id: str | None) -> Player | None:
        return next((player for player in self.state.players if player.id == player_id), None)

    def can(self, command: str) -> bool:
        return command in self.me.can

    def points(self, player: Player) -> int:
        return player.match_score if self.state.settings.rounds > 1 else player.score

    def seconds_left(self) -> int | None:
        if self.state.ms_left is None or not self.is_online:
            return None
        return max(0, math.ceil(self.state.ms_left / 1000 - (time.monotonic() - self.received_at)))
