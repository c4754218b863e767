"""Where rooms and results live. The store holds the truth; a hub only caches it."""

import asyncio
import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from server.game.records.history import Record, Result
from server.game.records.runs import DailyRun, FirstTry, ListRun, StoredChallenge
from server.game.rules import stored
from server.game.rules.room import Room
from server.store.cards import Card
from server.store.clock import Clock
from shared.protocol import Leaders

log = logging.getLogger("hangman")

RECORDS_KEPT = 100  # of one room
RESULTS_KEPT = 100  # of one player
DAILY_RUNS_KEPT = 150  # of one player
# So many regulars are kept, and so many newcomers. Each replaces only one of their own kind, and never a leader, so
# that a flood of fresh tokens pushes out nobody who has come back. Of the regulars, the longest unseen goes.
PLAYERS_KEPT = 50_000
REGULAR_AFTER_MS = 12 * 3_600_000  # a newcomer who plays again after so long is a regular
# Of the newcomers the oldest goes, unless all came within this time. That is a flood, and then one of its own goes:
# the latest to come, but for the newest few, who are still playing.
NEWCOMER_SAFE_MS = 7 * 24 * 3_600_000
NEWEST_KEPT = 1_000
_RECORDS_AT_ONCE = 10  # a few milliseconds, if forty raced for each word
Kept = TypeVar("Kept", Record, Result, DailyRun, FirstTry)
Added = Literal["added", "code_taken", "of_owner", "of_address", "of_server"]


class StoreError(Exception):
    """The store cannot do it now. The text is one sentence for the operator."""


class UnreadableRoom(Exception):
    """One room is damaged or from a newer version. It is left as it is."""


class RunOutdated(Exception):
    """The stored run or its challenge has moved on, on another device or by its owner's hand. Nothing was written."""


class ChallengeBounds(NamedTuple):
    """How many challenges there may be. Beyond that a new one is refused, so that none pushes out another."""

    of_owner: int = 100
    of_address: int = 400
    of_server: int = 20_000


class Listener(Protocol):
    """Hears what other servers do in the rooms that this one subscribes to."""

    def room_changed(self, room: Room) -> None: ...

    def chat_arrived(self, code: str, frame: bytes) -> None: ...

    def news_missed(self) -> None: ...


class Store(Protocol):
    """Every async method but `close` may raise StoreError."""

    server_id: str  # new at every start
    cards: dict[str, Card]  # by room code, kept up to date by the store
    clock: Clock  # right once the store is open
    shortage: str | None  # why it takes no moves, though it answers and rooms can be deleted

    async def open(self, listener: Listener) -> None: ...

    async def close(self) -> None: ...

    async def heartbeat(self) -> frozenset[str]:
        """Check that the store works, and return the ids of the servers that are alive."""

    async def load(self, code: str) -> Room | None: ...

    async def load_words(self, code: str) -> dict[str, str]: ...

    async def commit(self, before: Room | None, after: Room, words: Mapping[str, str] | None = None) -> bool:
        """All or nothing: replace the room, or delete it if it is empty, and keep its results, record and run.

        False if the stored room is not `before`; a new room has none. `words` replaces the room's own list, and an
        empty one deletes it. A challenge's run without a move is deleted with its room. May raise RunOutdated.
        """

    async def history(self, code: str, most: int = RECORDS_KEPT) -> list[Record]:
        """The room's latest words, oldest first."""

    async def results(self, identity: str) -> list[Result]:
        """The player's latest words, oldest first."""

    async def daily_runs(self, identity: str) -> list[DailyRun]:
        """The player's latest daily words, by date and then pack."""

    async def leaders(self, identity: str | None) -> Leaders: ...

    async def forget(self, name: str) -> int:
        """Delete the leaderboard's rows of that name, with their results, and count them. It needs no `open`."""

    async def add_challenge(self, challenge: StoredChallenge, bounds: ChallengeBounds) -> Added:
        """Unless it is added, the answer says why not."""

    async def challenge(self, code: str) -> StoredChallenge | None:
        """With its version and its runs."""

    async def challenges_of(self, owner: str) -> list[str]:
        """Their codes, newest first."""

    async def first_tries(self, code: str, identity: str) -> list[FirstTry]: ...

    async def change_runs(self, challenge: StoredChallenge, runs: Sequence[ListRun]) -> None:
        """All or nothing. Raises RunOutdated unless the challenge is as it was loaded, and each run is the next."""

    async def delete_challenge(self, code: str) -> None: ...

    async def challenge_to_delete(self, calendar_ms: int) -> str | None:
        """The code of one that has been kept long enough."""

    async def subscribe(self, code: str) -> None: ...

    def unsubscribe(self, code: str) -> None: ...

    async def publish_chat(self, code: str, frame: bytes) -> None: ...


encode = msgspec.json.Encoder().encode
_decode_run = msgspec.json.Decoder(ListRun).decode


def decode_room(code: str, body: bytes) -> Room:
    try:
        return stored.decode(body)
    except (ValueError, TypeError):
        raise UnreadableRoom(code) from None


def decode_words(code: str, body: bytes | None) -> dict[str, str]:
    try:
        return msgspec.json.decode(body or b"", type=dict[str, str])
    except (ValueError, TypeError):
        raise UnreadableRoom(code) from None


def decode_challenge(code: str, body: bytes, version: int, runs: Iterable[bytes]) -> StoredChallenge:
    """No damaged run is left out, since its player would then have a second first try."""
    try:
        by_identity = {run.identity: run for run in map(_decode_run, runs)}
        return replace(msgspec.json.decode(body, type=StoredChallenge), version=version, runs=by_identity)
    except (ValueError, TypeError):
        raise UnreadableRoom(code) from None


def run_to_keep(room: Room) -> DailyRun | ListRun | None:
    """Practice is held by its room alone."""
    is_practice = isinstance(room.run, ListRun) and not room.run.challenge
    return room.run if room.has_new_run and not is_practice else None


def run_to_drop(room: Room) -> ListRun | None:
    """Of someone who came and went without a move. One that the owner has changed stays, to keep that change."""
    return (
        room.run
        if isinstance(room.run, ListRun) and room.run.challenge and room.run.version == 1 and room.is_empty
        else None
    )


def decode_each(kind: type[Kept], bodies: Iterable[bytes]) -> list[Kept]:
    """One that is damaged does not hide the others."""
    found = []
    for body in bodies:
        try:
            found.append(msgspec.json.decode(body, type=kind))
        except (ValueError, TypeError):
            log.error("a stored %s cannot be read and is left out", kind.__name__.lower())
    return found


async def decode_history(bodies: Sequence[bytes]) -> list[Record]:
    """Decodes a few at a time, so that other rooms can play in between."""
    records = decode_each(Record, bodies[:_RECORDS_AT_ONCE])
    for start in range(_RECORDS_AT_ONCE, len(bodies), _RECORDS_AT_ONCE):
        await asyncio.sleep(0)
        records += decode_each(Record, bodies[start : start + _RECORDS_AT_ONCE])
    return records
