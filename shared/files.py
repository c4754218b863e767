"""Where both programs keep their files, and how one process claims a file."""

import os
import re
import sqlite3
from pathlib import Path, PurePath

from platformdirs import user_data_path

_MOUNTS = Path("/proc/self/mounts")
_NETWORK_KINDS = re.compile(r"nfs4?|cifs|smb3|afs|ceph|9p|lustre|gpfs|beegfs|fuse\.(sshfs|glusterfs|rclone)")


def data_folder() -> Path:
    return user_data_path("hangman", appauthor=False)


def default_store_path() -> Path:
    return data_folder() / "hangman.db"


def is_on_network(path: PurePath) -> bool:
    """Whether a resolved path is on a network drive, as far as Windows or Linux tells."""
    if path.drive.startswith("\\\\"):
        return True
    try:
        mounts = [line.split(" ")[1:3] for line in os.fsdecode(_MOUNTS.read_bytes()).split("\n") if line]
    except OSError:
        return False
    kinds = {PurePath(folder.replace("\\040", " ")): kind for folder, kind in mounts}
    nearest = next((kinds[each] for each in (path, *path.parents) if each in kinds), "")
    return bool(_NETWORK_KINDS.fullmatch(nearest))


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
