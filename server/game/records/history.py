"""What is kept of a word after it has ended, outside its room. These structs are stored formats."""

from msgspec import Struct, field

from server.game.spelling.puzzle import Puzzle
from shared.settings import Settings


class Move(Struct, frozen=True, array_like=True):
    seat: int
    text: str  # a key, or a whole answer
    hit: bool
    is_answer: bool = False


class Result(Struct, frozen=True):
    """What one word adds to one person's line on the leaderboard, and to their record."""

    identity: str = field(name="key")
    name: str
    points: int
    won: bool
    word: str = ""
    hint: str = ""
    misses: int = 0
    at: int = 0  # when the word ended or was left, by the store's clock
    is_late: bool = False  # it was left long before it was counted, so it must not break a streak won since


class Row(Struct, frozen=True, array_like=True):
    """How one player did on one word."""

    identity: str
    seat: int
    name: str
    board: int
    is_bot: bool
    has_moved: bool
    guesses: int
    misses: int
    found: bool
    points: int
    wrong_answers: tuple[str, ...]
    had_turn: bool = True
    began: int = 0  # orders two tries at one word, if a merge makes them one person's

    @property
    def is_first_time(self) -> bool:
        return self.found and not self.misses and not self.wrong_answers


class Record(Struct, frozen=True, omit_defaults=True):
    """One word in one room, for the report and the review."""

    number: int
    word: str
    hint: str = ""
    rows: tuple[Row, ...] = ()
    # Only of a word that can be reviewed: how it was dealt, and each board's moves.
    rules: Settings | None = None
    blank: Puzzle | None = None
    moves: tuple[tuple[Move, ...], ...] = ()
    used: tuple[str, ...] = ()  # in evil mode: earlier words of this size, to which the server could not move
    is_unplayed: bool = False  # it was called off before any person had moved
