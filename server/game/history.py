"""What is kept of a word after it has ended, outside its room. These structs are stored formats."""

from msgspec import Struct


class Move(Struct, frozen=True, array_like=True):
    seat: int
    text: str  # a key, or a whole answer
    hit: bool
    is_answer: bool = False


class Result(Struct, frozen=True):
    """What one word adds to one person's line on the leaderboard, and to their record."""

    key: str
    name: str
    points: int
    won: bool
    word: str = ""
    hint: str = ""
    misses: int = 0


class Record(Struct, frozen=True, omit_defaults=True):
    """One word in one room, for the report and the review."""

    number: int
    word: str
    hint: str = ""


class Attempt(Struct, frozen=True):
    """One person's go at one day's word. It is stored at every move, and outlives its room."""

    key: str
    pack: str
    date: str  # YYYY-MM-DD
    word: str  # so that it finishes even if the pack changes
    moves: tuple[Move, ...] = ()
    outcome: str | None = None
    streak: int = 0  # days in a row that end with this one, if it was won
