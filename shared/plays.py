"""What each value of the setting `play` means."""

from typing import NamedTuple


class Play(NamedTuple):
    is_shared: bool  # one board for the whole room, where each guess scores; else the end of a board does
    has_turns: bool  # else each board has one player, who guesses at will against the word's clock
    has_teams: bool


PLAYS = {
    "together": Play(is_shared=True, has_turns=True, has_teams=False),
    "teams": Play(is_shared=False, has_turns=True, has_teams=True),
    "race": Play(is_shared=False, has_turns=False, has_teams=False),
}
