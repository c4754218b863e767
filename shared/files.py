"""Where both programs keep their files, and how one process claims a file."""

import sqlite3
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("hangman", appauthor=False)


def default_store_path() -> Path:
    return data_folder() / "hangman.db"


def claim(path: Path) -> sqlite3.Connection | None:
    """Lock a file until the result is closed or the process dies. None if someone else holds it.

    SQLite is the standard library's one file lock that works on every platform.
    """
    lock = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise
    return lock
