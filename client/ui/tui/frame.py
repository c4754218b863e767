"""All that one drawing of a game depends on."""

from typing import NamedTuple

from client.play.model import Model
from client.ui.terminal import Terminal
from shared.protocol import Round


class Frame(NamedTuple):
    terminal: Terminal
    model: Model
    before: Round | None = None  # the word before the move that is being animated
    progress: float = 1  # of the animation, from 0 to 1
    pressed: str = ""  # a letter that is on its way to the server

    @property
    def has_won(self) -> bool:
        """The word on the player's board is found, even if others still play on theirs."""
        round_, own = self.model.round, self.model.own_board
        return (own.outcome if own else round_ and round_.outcome) == "won"
