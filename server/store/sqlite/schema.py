"""What the SQLite file holds, how an older one is brought up to date, and which files are not safe to use."""

from contextlib import closing
from pathlib import Path
from typing import Any

import apsw

from server.game.rules.room import FORMAT
from server.store import StoreError

APPLICATION_ID = int.from_bytes(b"HANG")
_ROOMS = """
CREATE {kind} TABLE rooms (code TEXT PRIMARY KEY, uid TEXT NOT NULL, version INTEGER NOT NULL, body BLOB NOT NULL);
CREATE {kind} TABLE words (code TEXT PRIMARY KEY, body BLOB NOT NULL);
"""
_HISTORY = """
CREATE {kind} TABLE history (
    code TEXT NOT NULL, number INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
"""
# Temporary tables hide the file's own.
TEMPORARY_ROOMS = (_ROOMS + _HISTORY).format(kind="TEMP")
# From each format to the next. A new file takes every step.
_STEPS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    {_ROOMS.format(kind="")}
    CREATE TABLE leaders (
        key TEXT PRIMARY KEY, name TEXT NOT NULL, score INTEGER NOT NULL, played INTEGER NOT NULL,
        wins INTEGER NOT NULL, streak INTEGER NOT NULL, best_streak INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX leaders_by_score ON leaders (score DESC);
    CREATE TABLE probe (filler BLOB);
    """,
    f"""
    {_HISTORY.format(kind="")}
    CREATE TABLE results (
        key TEXT NOT NULL, number INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (key, number)
    ) WITHOUT ROWID;
    CREATE TABLE attempts (
        key TEXT NOT NULL, date TEXT NOT NULL, pack TEXT NOT NULL, moves INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (key, date, pack)
    ) WITHOUT ROWID;
    CREATE TABLE players (seen INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE);
    INSERT INTO players (key) SELECT key FROM leaders ORDER BY score;
    CREATE TABLE clock (ahead_ms INTEGER NOT NULL, reached INTEGER NOT NULL);
    """,
    # A running server of version 1.1 writes format 2 back over a newer one, so this step may be met again.
    """
    CREATE TABLE IF NOT EXISTS newcomers (since INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE);
    CREATE TABLE IF NOT EXISTS challenges (
        code TEXT NOT NULL UNIQUE, owner TEXT NOT NULL, address TEXT NOT NULL, kept_until INTEGER NOT NULL,
        version INTEGER NOT NULL, body BLOB NOT NULL
    );
    CREATE INDEX IF NOT EXISTS challenges_by_owner ON challenges (owner);
    CREATE INDEX IF NOT EXISTS challenges_by_address ON challenges (address);
    CREATE INDEX IF NOT EXISTS challenges_by_age ON challenges (kept_until);
    CREATE TABLE IF NOT EXISTS runs (
        code TEXT NOT NULL, key TEXT NOT NULL, version INTEGER NOT NULL, body BLOB NOT NULL, UNIQUE (code, key)
    );
    CREATE TABLE IF NOT EXISTS first_tries (
        code TEXT NOT NULL, key TEXT NOT NULL, place INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (code, key, place)
    ) WITHOUT ROWID;
    """,
)
_TABLES = (
    {"rooms", "words", "leaders", "probe"},
    {"history", "results", "attempts", "players", "clock"},
    {"newcomers", "challenges", "runs", "first_tries"},
)


def rows(database: apsw.Connection, statement: str, *values: str | int | bytes | None) -> list[Any]:
    return database.execute(statement, values).fetchall()


def damaged(path: Path | None) -> StoreError:
    return StoreError(f"The store {path} is damaged, or is no Hangman store. Restore a backup or move it away.")


def upgrade(database: apsw.Connection) -> None:
    """All or nothing. It takes the write lock even with nothing to do, which shows that the file can be written."""
    database.execute("BEGIN IMMEDIATE")
    if steps := _STEPS[database.pragma("user_version") :]:
        database.execute(f"{''.join(steps)} PRAGMA user_version = {FORMAT}")
    database.execute("COMMIT")


def inspect(path: Path, every_page: bool) -> None:
    """Raises a StoreError, and leaves the file untouched, unless it is blank or a store that this version can read."""
    # A crash on a network drive leaves a journal to roll back, which a read-only connection cannot do.
    has_journal = Path(f"{path.resolve()}-journal").exists()
    flags = apsw.SQLITE_OPEN_READWRITE if has_journal else apsw.SQLITE_OPEN_READONLY
    with closing(apsw.Connection(str(path), flags=flags)) as database:
        database.set_busy_timeout(5_000)
        try:
            database.execute("BEGIN")  # another process may be making or upgrading it
            names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            application, version = database.pragma("application_id"), database.pragma("user_version")
            is_ours = application == APPLICATION_ID
            # SQLite takes a file of one byte for an empty one.
            is_blank = not (names or application) and path.stat().st_size != 1
            if version > FORMAT and (is_ours or is_blank):
                raise StoreError(f"The store {path} is from a newer version of Hangman. Upgrade to open it.")
            if is_blank and not version:
                return
            is_whole = is_ours and version > 0 and all(names >= tables for tables in _TABLES[:version])
            if not is_whole or (every_page and database.pragma("quick_check") != "ok"):
                raise damaged(path)
        except (apsw.CorruptError, apsw.NotADBError, apsw.SQLError, UnicodeDecodeError):  # SQLite may quote the damage
            raise damaged(path) from None
