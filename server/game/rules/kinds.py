"""The kinds of room. The rules ask a room's row, and never its name."""

from typing import NamedTuple

from shared.protocol import Phase

DAY_MS = 24 * 3_600_000
TEN_MINUTES_MS = 600_000


class Kind(NamedTuple):
    """The defaults are those of a party."""

    kept_ms: int = DAY_MS  # how long it lasts once it has played a word and everyone has dropped out
    is_open: bool = True  # others may find it and come in
    is_run: bool = False  # it is rebuilt from one player's stored run, and has no host
    needs_owner: bool = False  # nobody stands in as host; it waits for its owner, and closes when they leave
    choosing_ms: int = 60_000  # how long a setter may take; 0 is for ever
    reveal_ms: int = 4_000  # how long an ended word shows before the next; 0 is until the player asks
    after_match: Phase = "voting"
    counts: bool = True  # its words may reach the leaderboard
    is_marked: bool = False  # a teacher marks from it, so points last, names cannot cheat and the report stays theirs


_RUN = Kind(TEN_MINUTES_MS, is_open=False, is_run=True, reveal_ms=0, after_match="reveal", counts=False)
KINDS = {
    "party": Kind(),
    "solo": Kind(is_open=False, choosing_ms=0),
    "lesson": Kind(needs_owner=True, after_match="lobby", counts=False, is_marked=True),
    "daily": _RUN,
    # Its run holds everything, and a pupil who has made no move must not hold a place for long.
    "challenge": _RUN._replace(kept_ms=0),
    "practice": _RUN._replace(kept_ms=DAY_MS),
}
