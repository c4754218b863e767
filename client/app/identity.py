"""Who this terminal is: a name, and a token for each server and name, kept in the user's data folder."""

import getpass
import secrets
import sqlite3
from collections.abc import Callable, Collection, Generator
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from client.address import Address
from shared.files import claim, data_folder
from shared.limits import NAME_CHARS
from shared.text import clean

MOST_TERMINALS = 64
# The same address as a server hosted on the usual port, so that both add to one streak.
SOLO = Address("localhost")


class Saved(msgspec.Struct):
    token: str
    # Set while in a room, so that the same command after a crash goes back there.
    room: str | None = None
    opened_with: str | None = None


class Identity:
    def __init__(self, server: Address, name: str) -> None:
        self.name = name
        host = "localhost" if server.is_this_computer else server.host
        digest = sha256(f"{host}:{server.port}{server.path}\n{name.casefold()}".encode()).hexdigest()[:24]
        self.file = data_folder() / "players" / f"{digest}.json"
        self._lock: sqlite3.Connection | None = None
        try:
            self.saved = msgspec.json.decode(self.file.read_bytes(), type=Saved)
        except (OSError, ValueError):
            self.saved = Saved(secrets.token_urlsafe(24))

    def hold(self) -> bool:
        """False if a running terminal has this identity."""
        try:
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = claim(self.file.with_suffix(".lock"))
        except (OSError, sqlite3.Error):
            return True  # with nowhere to keep a token, nobody shares this one
        return self._lock is not None

    def release(self) -> None:
        if self._lock:
            self._lock.close()

    def remember(self, room: str | None = None, opened_with: str | None = None) -> None:
        self.saved = Saved(self.saved.token, room, opened_with)
        self.save()

    def save(self) -> None:
        _write(self.file, msgspec.json.encode(self.saved))


def identities(server: Address, name: str, belongs: Callable[[Saved], bool]) -> Generator[Identity, None, None]:
    """Ann, Ann 2, and so on, each held until the next is asked for. One that `belongs` there comes first."""
    names = [name, *(f"{name[: NAME_CHARS - 3]} {number}" for number in range(2, MOST_TERMINALS + 1))]
    for identity in sorted((Identity(server, each) for each in names), key=lambda each: not belongs(each.saved)):
        if identity.hold():
            try:
                yield identity
            finally:
                identity.release()


def room_left_by_a_crash(server: Address, name: str, among: Collection[str]) -> str | None:
    with closing(identities(server, name, lambda saved: saved.room in among)) as candidates:
        room = next((identity.saved.room for identity in candidates), None)
    return room if room in among else None


def chosen_name() -> str | None:
    with suppress(OSError, ValueError):
        return clean((data_folder() / "name.txt").read_text(encoding="utf-8"))[:NAME_CHARS] or None
    return None


def choose_name(name: str) -> None:
    if not chosen_name():
        # Solo never asks for a name, so the streak so far is under the account's. It goes with the player.
        with suppress(OSError):
            if not (named := Identity(SOLO, name)).file.exists():
                Identity(SOLO, usual_name()).file.rename(named.file)
    _write(data_folder() / "name.txt", name.encode())


def usual_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        return chosen_name() or clean(getpass.getuser()).capitalize()[:NAME_CHARS] or "Player"
    return "Player"


def _write(file: Path, data: bytes) -> None:
    # A read-only home costs the memory of this, but not the game.
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = file.with_suffix(f".{secrets.token_hex(4)}")
        draft.write_bytes(data)
        draft.replace(file)
