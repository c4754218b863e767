"""Who a player is: a name, and a secret token for each server and name."""

from __future__ import annotations

import getpass
import secrets
import sqlite3
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Protocol

import msgspec

from client.address import SOLO, Address
from shared.files import claim
from shared.limits import NAME_CHARS
from shared.text import clean

MOST_TERMINALS = 64


class Saved(msgspec.Struct):
    token: str
    # Set while in a room, so that the same command after a crash goes back there.
    room: str | None = None
    opened_with: str | None = None
    hosted: str | None = None  # the room that `hangman host` was last in
    name: str = ""


@dataclass
class Identity:
    name: str
    saved: Saved
    file: Path | None = None

    def remember(self, **changes: str | None) -> None:
        self.saved = msgspec.structs.replace(self.saved, name=self.name, **changes)
        if self.file:
            _write(self.file, msgspec.json.encode(self.saved))


class Identities(Protocol):
    """Where a terminal's identities come from: an account's folder, or an ssh guest's key."""

    def chosen_name(self) -> str | None: ...

    def usual_name(self) -> str:
        """The chosen one, or else one to suggest."""

    def choose_name(self, name: str, is_first: bool = False) -> None:
        """A first name takes over what was played under the usual one."""

    def candidates(self, server: Address, name: str, belongs: Callable[[Saved], object]) -> Generator[Identity]:
        """Ann, Ann 2, and so on, each held until the next is asked for. One that `belongs` there comes first."""


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[: NAME_CHARS - 3]} {number}" for number in range(2, MOST_TERMINALS + 1))


class Account:
    """The identities of a user of this computer, in a folder that all their terminals share."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def identity(self, server: Address, name: str) -> Identity:
        file = self._file(server, name)
        return Identity(name, _read(file) or Saved(secrets.token_urlsafe(24)), file)

    def candidates(self, server: Address, name: str, belongs: Callable[[Saved], object]) -> Generator[Identity]:
        known = (self.identity(server, each) for each in numbered(name))
        for identity in sorted(known, key=lambda each: not belongs(each.saved)):
            file = self._file(server, identity.name)
            try:
                file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not (lock := claim(file.with_suffix(".lock"))):
                    continue  # a running terminal has it
            except (OSError, sqlite3.Error):
                lock = None  # with nowhere to keep a token, nobody shares this one
            try:
                yield identity
            finally:
                if lock:
                    lock.close()

    def latest(self, server: Address) -> Identity:
        """The usual name's if it has played there, and otherwise that of the last `--name` that has."""
        usual = self.usual_name()
        with suppress(OSError):
            if not self._file(server, usual).exists():
                for file in sorted(self.folder.glob("players/*.json"), key=lambda file: -file.stat().st_mtime_ns):
                    if (saved := _read(file)) and self._file(server, saved.name) == file:
                        return Identity(saved.name, saved, file)
        return self.identity(server, usual)

    def chosen_name(self) -> str | None:
        with suppress(OSError, ValueError):
            return clean((self.folder / "name.txt").read_text(encoding="utf-8"))[:NAME_CHARS] or None
        return None

    def usual_name(self) -> str:
        with suppress(OSError, KeyError, ImportError):
            return self.chosen_name() or clean(getpass.getuser()).capitalize()[:NAME_CHARS] or "Player"
        return "Player"

    def choose_name(self, name: str, is_first: bool = False) -> None:
        # Solo never asks for a name, so the streak so far is under the account's. It goes with the player.
        with suppress(OSError):
            if is_first and not (named := self._file(SOLO, name[:NAME_CHARS])).exists():
                self._file(SOLO, self.usual_name()).rename(named)
        _write(self.folder / "name.txt", name.encode())

    def _file(self, server: Address, name: str) -> Path:
        host = "localhost" if server.is_this_computer else server.host
        digest = sha256(f"{host}:{server.port}{server.path}\n{name.casefold()}".encode()).hexdigest()[:24]
        return self.folder / "players" / f"{digest}.json"


def _read(file: Path) -> Saved | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(file.read_bytes(), type=Saved)
    return None


def _write(file: Path, data: bytes) -> None:
    # A read-only home costs the memory of this, but not the game.
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = file.with_suffix(f".{secrets.token_hex(4)}")
        draft.write_bytes(data)
        draft.replace(file)
