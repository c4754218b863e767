"""What the SQLite store keeps about each player. The writes are parts of a caller's transaction."""

import apsw

from server import store
from server.game.records.history import Result
from server.game.records.runs import DailyRun
from server.store import (
    DAILY_RUNS_KEPT,
    NEWCOMER_SAFE_MS,
    REGULAR_AFTER_MS,
    RESULTS_KEPT,
    RunOutdated,
    decode_each,
    encode,
)
from server.store.sqlite.schema import rows
from shared.limits import ROWS
from shared.protocol import LeaderRow, Leaders

_COUNT_RESULT = """
INSERT INTO leaders VALUES (?1, ?2, ?3, 1, ?4, ?4, ?4)
ON CONFLICT (key) DO UPDATE SET
    name = ?2, score = score + ?3, played = played + 1, wins = wins + ?4,
    streak = iif(?5, streak, (streak + 1) * ?4), best_streak = max(best_streak, (streak + 1) * ?4)
"""
_KEEP_DAILY_RUN = """
INSERT INTO attempts VALUES (?1, ?2, ?3, ?4, ?5)
ON CONFLICT DO UPDATE SET moves = ?4, body = ?5 WHERE moves < ?4
"""
_DROP_OLD_DAILY_RUNS = f"""
DELETE FROM attempts WHERE key = ?1 AND (date, pack) <= (
    SELECT date, pack FROM attempts WHERE key = ?1 ORDER BY date DESC, pack DESC LIMIT 1 OFFSET {DAILY_RUNS_KEPT}
)
"""
_BEST = f"FROM leaders ORDER BY score DESC, key LIMIT {ROWS}"
_ROW = "name, score, played, wins, streak, best_streak"
_RANK = """
SELECT 1 + (SELECT count(*) FROM leaders WHERE score > ?1)
    + (SELECT count(*) FROM leaders WHERE score = ?1 AND key < ?2)
"""
_PLACE_IN_THE_QUEUES = """
SELECT (SELECT max(seen) FROM players) - (SELECT seen FROM players WHERE key = ?1),
    (SELECT since FROM newcomers WHERE key = ?1)
"""
_ADD_NEWCOMER = "INSERT INTO newcomers SELECT max(?, coalesce(max(since), 0) + 1), ? FROM newcomers"
_NO_LEADER = f"key NOT IN (SELECT key {_BEST})"


def add_result(database: apsw.Connection, result: Result, now: int) -> None:
    identity = result.identity
    has_won_since = result.is_late and any(each.won and each.at > result.at for each in results(database, identity))
    database.execute(_COUNT_RESULT, (identity, result.name, result.points, result.won, has_won_since))
    # RETURNING would save this query, but it sets up a temporary table each time.
    played = database.execute("SELECT played FROM leaders WHERE key = ?", (identity,)).get
    database.execute("REPLACE INTO results VALUES (?, ?, ?)", (identity, played, encode(result)))
    if played > RESULTS_KEPT:
        rows(database, "DELETE FROM results WHERE key = ? AND number <= ?", identity, played - RESULTS_KEPT)
    # A late result does not mean that its player has come back.
    _mark_as_seen(database, identity, 0 if result.is_late else now)


def keep_daily_run(database: apsw.Connection, run: DailyRun, now: int) -> None:
    rows(database, _KEEP_DAILY_RUN, run.identity, run.date, run.pack, len(run.moves), encode(run))
    if not database.changes():
        raise RunOutdated
    rows(database, _DROP_OLD_DAILY_RUNS, run.identity)
    _mark_as_seen(database, run.identity, now)


def results(database: apsw.Connection, identity: str) -> list[Result]:
    found = rows(database, "SELECT body FROM results WHERE key = ? ORDER BY number", identity)
    return decode_each(Result, (body for (body,) in found))


def daily_runs(database: apsw.Connection, identity: str) -> list[DailyRun]:
    found = rows(database, "SELECT body FROM attempts WHERE key = ? ORDER BY date, pack", identity)
    return decode_each(DailyRun, (body for (body,) in found))


def leaders(database: apsw.Connection, identity: str | None) -> Leaders:
    best = [LeaderRow(*row) for row in rows(database, f"SELECT {_ROW} {_BEST}")]
    for row in rows(database, f"SELECT {_ROW} FROM leaders WHERE key = ?", identity):
        own = LeaderRow(*row)
        return Leaders(best, own, rank=rows(database, _RANK, own.score, identity)[0][0])
    return Leaders(best)


def remove_row(database: apsw.Connection, identity: str) -> None:
    rows(database, "DELETE FROM leaders WHERE key = ?", identity)
    rows(database, "DELETE FROM results WHERE key = ?", identity)


def _mark_as_seen(database: apsw.Connection, identity: str, now: int) -> None:
    """Keeps the two queues for being forgotten, which `PLAYERS_KEPT` explains."""
    [(regulars_after, newcomer_since)] = rows(database, _PLACE_IN_THE_QUEUES, identity)
    if regulars_after is not None:
        # Most are near the end of the queue already, which saves the write.
        if regulars_after >= store.PLAYERS_KEPT // 10:
            _queue_regular(database, identity)
    elif newcomer_since is None:
        _queue_newcomer(database, identity, now)
    elif now - newcomer_since >= REGULAR_AFTER_MS:
        rows(database, "DELETE FROM newcomers WHERE key = ?", identity)
        _queue_regular(database, identity)


def _queue_regular(database: apsw.Connection, identity: str) -> None:
    rows(database, "REPLACE INTO players (key) VALUES (?)", identity)
    # Up to two go, so that a store from before the bound shrinks to it.
    if (too_many := min(2, _count(database, "players") - store.PLAYERS_KEPT)) > 0:
        for (unseen,) in rows(database, f"SELECT key FROM players WHERE {_NO_LEADER} ORDER BY seen LIMIT ?", too_many):
            _forget(database, unseen)


def _queue_newcomer(database: apsw.Connection, identity: str, now: int) -> None:
    rows(database, _ADD_NEWCOMER, now, identity)
    if _count(database, "newcomers") > store.PLAYERS_KEPT:
        candidates = f"SELECT key FROM newcomers WHERE {_NO_LEADER}"
        oldest = rows(database, f"{candidates} AND since < ? ORDER BY since LIMIT 1", now - NEWCOMER_SAFE_MS)
        recent = f"{candidates} ORDER BY since DESC LIMIT 1 OFFSET ?"
        for (replaced,) in oldest or rows(database, recent, store.NEWEST_KEPT):
            _forget(database, replaced)


def _count(database: apsw.Connection, table: str) -> int:
    return int(database.execute(f"SELECT count(*) FROM {table}").get)


def _forget(database: apsw.Connection, identity: str) -> None:
    for table in ("leaders", "results", "attempts", "players", "newcomers"):
        rows(database, f"DELETE FROM {table} WHERE key = ?", identity)
