"""Runs and challenges as data. These structs are stored formats.

A run is one identity's way through some words. It is stored outside any room, in the same commit as each move, and its
room is rebuilt from it.
"""

from msgspec import Struct, field

from server.game.records.history import Move
from shared.protocol import Outcome
from shared.settings import Settings

UNPLAYED = -1
REPORT_KEPT_MS = 30 * 24 * 3_600_000


class Run(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    """The word on show, and what has been played on it."""

    identity: str = field(name="key")
    word: str  # kept here, so that it can be finished even if its pack changes
    hint: str = ""
    moves: tuple[Move, ...] = ()
    outcome: Outcome | None = None
    dealt: int = 1  # how many words so far, this one included


# Version 1.1 reads these from the same file, so their fields keep their names.
class DailyRun(Run, frozen=True, kw_only=True, tag="daily"):
    """One day's word in one pack."""

    pack: str
    date: str  # YYYY-MM-DD
    streak: int = 0  # days in a row that end with this one, if it was won
    streak_before: int = 0  # likewise, up to the day before
    has_won_today: bool = False  # in another pack, so that the streak stands whatever happens here
    earlier: tuple[int, int] = (0, 0)  # daily words played and won on all earlier days, whose runs may be gone
    chosen: dict[str, str] = {}  # the settings that were the player's choice


class Begun(Struct, frozen=True, array_like=True):
    """A word that has been moved on and has not ended."""

    at: int
    moves: tuple[Move, ...]


class ListRun(Run, frozen=True, kw_only=True, tag="list"):
    """The way through a challenge's words. Without a `challenge` it is practice, which only its room holds."""

    name: str
    # For each place in the list, the lives that were left after the first try. A word that was missed has none.
    lives_left: tuple[int, ...]
    place: int = 0  # of the word on show
    first_move_at: int = 0  # on that word, by the store's clock
    is_again: bool = False  # the first try is over, and they are playing the words that they missed
    points: int = 0
    challenge: str = ""
    version: int = 0  # the store takes only the next one, so two devices cannot both play a word
    number: int = 0  # in the challenge, which makes the report's id
    began: int = 0  # by the calendar
    expires: int | None = None  # likewise
    set_aside: dict[int, Begun] = {}  # by place: what a merge found begun on the other device
    merged_into: str | None = None  # the identity whose run this one's token now opens
    is_kicked: bool = False

    @property
    def id(self) -> str:
        return f"p{self.number}"

    @property
    def has_moved(self) -> bool:
        return bool(self.moves) or self.dealt > 1

    @property
    def is_finished(self) -> bool:
        return UNPLAYED not in self.lives_left

    @property
    def missed(self) -> list[int]:
        return [place for place, lives in enumerate(self.lives_left) if not lives]


class FirstTry(Struct, frozen=True, array_like=True):
    """How one word of a challenge went for one player. It is stored once, beside the run, for the report."""

    place: int
    first_move_at: int
    guesses: int
    misses: int
    lives_left: int
    points: int
    wrong_answers: tuple[str, ...]


class StoredChallenge(Struct, frozen=True, omit_defaults=True):
    code: str
    list_id: str  # a secret, from which each player's order and keys follow
    owner: str
    sender: str
    opened_from: str
    title: str
    expires: int  # by the calendar
    settings: Settings
    words: dict[str, str]
    # These two are stored beside the rest, and filled in when it is loaded.
    version: int = 0  # goes up when someone comes in and when the owner changes a run, which keeps names unique
    runs: dict[str, ListRun] = {}  # by identity

    @property
    def kept_until(self) -> int:
        return self.expires + REPORT_KEPT_MS

    @property
    def players(self) -> list[ListRun]:
        """The runs that hold a place and a name, oldest first."""
        runs = (run for run in self.runs.values() if not (run.merged_into or run.is_kicked))
        return sorted((run for run in runs if run.identity != self.owner), key=lambda run: run.number)

    def run_of(self, identity: str) -> ListRun | None:
        run = self.runs.get(identity)
        return self.runs.get(run.merged_into) if run and run.merged_into else run

    def identities_of(self, run: ListRun) -> list[str]:
        return [identity for identity, each in self.runs.items() if run.identity in (identity, each.merged_into)]
