"""What the SQLite store keeps about each player. The writes are parts of a caller's transaction."""

from typing import Any

import apsw

from server import store
from server.game.records.history import Attempt, Result
from server.store import ATTEMPTS_KEPT, RESULTS_KEPT, AttemptOutdated, encode
from shared.limits import ROWS
from shared.protocol import LeaderRow, Leaders

_COUNT_RESULT = """
INSERT INTO leaders VALUES (?1, ?2, ?3, 1, ?4, ?4, ?4)
ON CONFLICT (key) DO UPDATE SET
    name = ?2, score = score + ?3, played = played + 1, wins = wins + ?4,
    streak = (streak + 1) * ?4, best_streak = max(best_streak, (streak + 1) * ?4)
"""
# Not RETURNING, which sets up a temporary table each time.
_STANDING = """
SELECT played, (SELECT max(seen) FROM players) - (SELECT seen FROM players WHERE key = ?1) FROM leaders WHERE key = ?1
"""
_KEEP_ATTEMPT = """
INSERT INTO attempts VALUES (?1, ?2, ?3, ?4, ?5)
ON CONFLICT DO UPDATE SET moves = ?4, body = ?5 WHERE moves < ?4
RETURNING 1
"""
_DROP_OLD_ATTEMPTS = f"""
DELETE FROM attempts WHERE key = ?1 AND (date, pack) <= (
    SELECT date, pack FROM attempts WHERE key = ?1 ORDER BY date DESC, pack DESC LIMIT 1 OFFSET {ATTEMPTS_KEPT}
)
"""
_BEST = f"FROM leaders ORDER BY score DESC, key LIMIT {ROWS}"
_ROW = "name, score, played, wins, streak, best_streak"
_RANK = """
SELECT 1 + (SELECT count(*) FROM leaders WHERE score > ?1)
    + (SELECT count(*) FROM leaders WHERE score = ?1 AND key < ?2)
"""
# Two for each newcomer, so that a store from before the bound shrinks to it.
_LONGEST_UNSEEN = f"""
SELECT key FROM players WHERE key NOT IN (SELECT key {_BEST}) ORDER BY seen LIMIT min(2, ?)
"""


def rows(database: apsw.Connection, statement: str, *values: str | int | bytes | None) -> list[Any]:
    return database.execute(statement, values).fetchall()


def add_result(database: apsw.Connection, result: Result) -> None:
    key = result.identity
    database.execute(_COUNT_RESULT, (key, result.name, result.points, result.won))
    played, behind = database.execute(_STANDING, (key,)).get
    database.execute("REPLACE INTO results VALUES (?, ?, ?)", (key, played, encode(result)))
    if played > RESULTS_KEPT:
        rows(database, "DELETE FROM results WHERE key = ? AND number <= ?", key, played - RESULTS_KEPT)
    # Most are near the end of the queue already, which saves the write.
    if behind is None or behind >= store.PLAYERS_KEPT // 10:
        _see(database, key)


def add_attempt(database: apsw.Connection, attempt: Attempt) -> None:
    if not rows(
        database, _KEEP_ATTEMPT, attempt.identity, attempt.date, attempt.pack, len(attempt.moves), encode(attempt)
    ):
        raise AttemptOutdated
    rows(database, _DROP_OLD_ATTEMPTS, attempt.identity)
    _see(database, attempt.identity)


def leaders(database: apsw.Connection, key: str | None) -> Leaders:
    best = [LeaderRow(*row) for row in rows(database, f"SELECT {_ROW} {_BEST}")]
    for row in rows(database, f"SELECT {_ROW} FROM leaders WHERE key = ?", key):
        own = LeaderRow(*row)
        return Leaders(best, own, rank=rows(database, _RANK, own.score, key)[0][0])
    return Leaders(best)


def remove_row(database: apsw.Connection, key: str) -> None:
    rows(database, "DELETE FROM leaders WHERE key = ?", key)
    rows(database, "DELETE FROM results WHERE key = ?", key)


def _see(database: apsw.Connection, key: str) -> None:
    """Moves a player to the end of the queue for being forgotten."""
    rows(database, "REPLACE INTO players (key) VALUES (?)", key)
    if database.last_insert_rowid() <= store.PLAYERS_KEPT:
        return
    too_many = rows(database, "SELECT count(*) FROM players")[0][0] - store.PLAYERS_KEPT
    for (unseen,) in rows(database, _LONGEST_UNSEEN, too_many) if too_many > 0 else ():
        remove_row(database, unseen)
        rows(database, "DELETE FROM attempts WHERE key = ?", unseen)
        rows(database, "DELETE FROM players WHERE key = ?", unseen)
