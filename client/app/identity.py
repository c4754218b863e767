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
from shared.sentences import Problem
from shared.text import clean

MOST_TERMINALS = 64
# The subjects of an account's notes, besides its names.
LAST_PACK, LAST_DAILY_PACK, LAST_SERVER = "pack", "daily-pack", "server"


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
            with suppress(OSError):  # a read-only home costs the memory of this, but not the game
                _write(self.file, msgspec.json.encode(self.saved))


class Identities(Protocol):
    """Where a terminal's identities come from: an account's folder, or an ssh guest's key."""

    def chosen_name(self) -> str | None: ...

    def usual_name(self) -> str:
        """The chosen one, or else one to suggest."""

    def choose_name(self, name: str) -> None: ...

    def candidates(self, server: Address, name: str, belongs: Callable[[Saved], object]) -> Generator[Identity]:
        """Ann, Ann 2, and so on, each held until the next is asked for. One that `belongs` there comes first."""


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[: NAME_CHARS - 3]} {number}" for number in range(2, MOST_TERMINALS + 1))


class Account:
    """The identities of a user of this computer, in a folder that all their terminals share."""

    def __init__(self, folder: Path, server: Address = SOLO) -> None:
        self.folder, self._server = folder, server

    def on(self, server: Address) -> Account:
        """The same account, with the name that a key may have given it on that server."""
        return Account(self.folder, server)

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

    def known(self, server: Address) -> list[Identity]:
        """Those that have been on that server: the usual name's, and then the others, the latest first."""
        usual, found = self.on(server).usual_name(), []
        with suppress(OSError):
            if self._file(server, usual).exists():
                found.append(self.identity(server, usual))
            for file in sorted(self.folder.glob("players/*.json"), key=lambda file: -file.stat().st_mtime_ns):
                if (saved := _read(file)) and self._file(server, saved.name) == file != self._file(server, usual):
                    found.append(Identity(saved.name, saved, file))
        return found

    def latest(self, server: Address, name: str | None = None) -> Identity:
        """Of that name, or else the likeliest that has been there."""
        known = [] if name else self.known(server)
        return known[0] if known else self.identity(server, name or self.on(server).usual_name())

    def adopt(self, server: Address, name: str, token: str) -> str | None:
        """Becomes that player on that server. Returns the new name of anyone who had theirs. Raises OSError."""
        earlier, kept_as = _read(self._file(server, name)), None
        if earlier and earlier.token != token:
            kept_as = self._free_name(server, name, earlier.token)
            _write(self._file(server, kept_as), msgspec.json.encode(msgspec.structs.replace(earlier, name=kept_as)))
        kept = earlier if earlier and not kept_as else Saved(token)
        _write(self._file(server, name), msgspec.json.encode(msgspec.structs.replace(kept, name=name)))
        _write(self.folder / f"{self.on(server)._own_name_note}.txt", name.encode())
        return kept_as

    def _free_name(self, server: Address, name: str, token: str) -> str:
        for each in numbered(name):
            saved = _read(self._file(server, each))
            if each != name and (not saved or saved.token == token):  # one that was put aside before needs no copy
                return each
        raise Problem("join.too_many_named", name=name)

    def note(self, subject: str) -> str:
        """A line that the account has kept, or the empty string."""
        with suppress(OSError, ValueError):
            return clean((self.folder / f"{subject}.txt").read_text(encoding="utf-8"))
        return ""

    def keep_note(self, subject: str, text: str) -> None:
        with suppress(OSError):
            _write(self.folder / f"{subject}.txt", text.encode())

    def chosen_name(self) -> str | None:
        return (self.note(self._own_name_note) or self.note("name"))[:NAME_CHARS] or None

    def usual_name(self) -> str:
        with suppress(OSError, KeyError, ImportError):
            return self.chosen_name() or clean(getpass.getuser()).capitalize()[:NAME_CHARS] or "Player"
        return "Player"

    def choose_name(self, name: str, takes_over: bool = False) -> None:
        """With `takes_over`, what was played alone under the usual name goes with the new one."""
        with suppress(OSError):
            if takes_over and not (named := self._file(SOLO, name[:NAME_CHARS])).exists():
                self._file(SOLO, self.on(SOLO).usual_name()).rename(named)
                self.identity(SOLO, name[:NAME_CHARS]).remember()
        self.keep_note(self._own_name_note if self.note(self._own_name_note) else "name", name)

    @property
    def _own_name_note(self) -> str:
        return f"names/{self._file(self._server, '').stem}"

    def _file(self, server: Address, name: str) -> Path:
        host = "localhost" if server.is_this_computer else server.host
        digest = sha256(f"{host}:{server.port}{server.path}\n{name.casefold()}".encode()).hexdigest()[:24]
        return self.folder / "players" / f"{digest}.json"


def _read(file: Path) -> Saved | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(file.read_bytes(), type=Saved)
    return None


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = file.with_suffix(f".{secrets.token_hex(4)}")
    draft.write_bytes(data)
    draft.replace(file)
