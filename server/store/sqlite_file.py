"""Opens the SQLite file: makes it if it is new, and refuses, without touching it, one that is not safe to use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from server.store import StoreError

VERSION = 1
BUSY_MS = 250
_APPLICATION_ID = int.from_bytes(b"HANG")
_TABLES = {"rooms", "words", "leaders", "probe"}
_ROOM_TABLES = """
CREATE {kind} TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY, uid TEXT NOT NULL, version INTEGER NOT NULL, body BLOB NOT NULL
);
CREATE {kind} TABLE IF NOT EXISTS words (code TEXT PRIMARY KEY, body BLOB NOT NULL);
"""
_SCHEMA = f"""
BEGIN IMMEDIATE;
{_ROOM_TABLES.format(kind="")}
CREATE TABLE IF NOT EXISTS leaders (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, score INTEGER NOT NULL, played INTEGER NOT NULL,
    wins INTEGER NOT NULL, streak INTEGER NOT NULL, best_streak INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS leaders_by_score ON leaders (score DESC);
CREATE TABLE IF NOT EXISTS probe (filler BLOB);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


def connect(path: Path | None, results_only: bool) -> sqlite3.Connection:
    if path and not path.exists():
        path.touch(0o600)  # it holds the words in play
    is_new = path is None or _is_blank(path)
    database = sqlite3.connect(path or ":memory:", isolation_level=None)
    try:
        # NORMAL survives kill -9; a power cut may cost the last moves, but never the file.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY")
        if is_new:
            database.executescript(_SCHEMA)
        if results_only:
            # Temporary tables hide the file's own.
            database.executescript(_ROOM_TABLES.format(kind="TEMP"))
        database.execute(f"PRAGMA busy_timeout = {BUSY_MS}")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _is_blank(path: Path) -> bool:
    """Raises a StoreError unless the file is blank or a sound store that this version can read."""
    damaged = StoreError(f"The store {path} is damaged, or is no Hangman store. Restore a backup or move it away.")
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
        try:
            application, version = database.execute(
                "SELECT * FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            is_ours = application == _APPLICATION_ID
            # SQLite takes a file of one byte for an empty one.
            is_blank = not (names or application) and path.stat().st_size != 1
            if version > VERSION and (is_ours or is_blank):
                raise StoreError(f"The store {path} is from a newer version of Hangman. Upgrade to open it.")
            if not is_blank and not (
                is_ours and names >= _TABLES and database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            ):
                raise damaged
        except sqlite3.OperationalError:
            raise
        except (sqlite3.DatabaseError, UnicodeDecodeError):  # the second, if SQLite's complaint quotes the damage
            raise damaged from None
    return is_blank
