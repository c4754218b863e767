"""The store that several servers share, on Redis or Valkey. What happens inside Redis is in the Lua files here."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha1
from pathlib import Path
from time import monotonic
from typing import Any

import msgspec

from server import store
from server.game.records.history import Record, Result
from server.game.records.runs import DailyRun, FirstTry, ListRun, StoredChallenge
from server.game.rules.room import FORMAT, Room
from server.store import (
    DAILY_RUNS_KEPT,
    NEWCOMER_SAFE_MS,
    RECORDS_KEPT,
    REGULAR_AFTER_MS,
    RESULTS_KEPT,
    Added,
    ChallengeBounds,
    Listener,
    RunOutdated,
    StoreError,
    UnreadableRoom,
    decode_challenge,
    decode_each,
    decode_history,
    decode_room,
    decode_words,
    encode,
    run_to_drop,
    run_to_keep,
)
from server.store.cards import Card, card_of
from server.store.clock import Clock
from server.store.redis.link import Argument, Link, RedisAddress
from shared.limits import ROWS
from shared.protocol import LeaderRow, Leaders
from shared.text import same_name

log = logging.getLogger("hangman")

LIFE_MS = 5_000  # of a server, after its last heartbeat
RECONNECT_S = 0.25
_PARTS = ("servers", "players", "challenges", "rooms")  # each uses only those before it
_SCRIPT = b"".join(Path(__file__).with_name(f"{part}.lua").read_bytes() for part in _PARTS)
_SCRIPT += b"return calls[ARGV[1]](unpack(ARGV, 2))"
_SCRIPT_ID = sha1(_SCRIPT, usedforsecurity=False).hexdigest()
# The script compares cards as bytes, so a set must come out in the same order on every server.
_encode_card = msgspec.json.Encoder(order="deterministic").encode
_decode_card = msgspec.json.Decoder(Card).decode


class RedisStore:
    def __init__(self, url: str) -> None:
        self.server_id = secrets.token_hex(4)
        self.cards: dict[str, Card] = {}
        self.clock = Clock()
        self.shortage: str | None = None
        self._knows_time = False
        self._address = RedisAddress(url)
        # Unlike keys, channels are common to all the numbered databases.
        self._channels = f"hangman:{self._address.database}:"
        self._redis_ahead_ms = 0.0  # its clock, less monotonic()

    async def open(self, listener: Listener) -> None:
        self._listener = listener
        self._link = await self._connect()
        self._reconnecting = asyncio.create_task(self._stay_connected())

    async def close(self) -> None:
        self._reconnecting.cancel()
        await asyncio.wait([self._reconnecting])
        with suppress(StoreError):
            await _run(self._link, "leave", self.server_id)
        self._link.end("the store is closed")
        await self._link.ended()

    async def heartbeat(self) -> frozenset[str]:
        link = self._link
        try:
            return await self._beat(link)
        except StoreError as error:
            # Starting afresh mends a flushed script or database, and finds the new primary after a failover.
            link.end(error)
            raise

    async def load(self, code: str) -> Room | None:
        body = await _run(self._link, "read", code, "body")
        return None if body is None else decode_room(code, body)

    async def load_words(self, code: str) -> dict[str, str]:
        return decode_words(code, await _run(self._link, "read", code, "words"))

    async def commit(self, before: Room | None, after: Room, words: Mapping[str, str] | None = None) -> bool:
        card = None if after.is_empty else card_of(after)

        def keep_card(done: int) -> None:
            if done > 0 and card:
                self.cards[after.code] = card
            elif done > 0:
                self.cards.pop(after.code, None)

        deadline = int(self._link.gives_up_at * 1000 + self._redis_ahead_ms)
        expected = (before.uid, before.version) if before else (after.uid, "")
        contents = (encode(after), _encode_card(card) if card else "", "" if words is None else encode(words))
        arguments = (after.code, *expected, after.version, *contents, _beside_the_room(after, self.clock.now()))
        done = await _run(self._link, "commit", self.server_id, self._channels, deadline, *arguments, then=keep_card)
        if done < 0:
            raise RunOutdated
        return bool(done)

    async def history(self, code: str, most: int = RECORDS_KEPT) -> list[Record]:
        return await decode_history(await _run(self._link, "history", code, most))

    async def results(self, identity: str) -> list[Result]:
        return decode_each(Result, await _run(self._link, "results", identity))

    async def daily_runs(self, identity: str) -> list[DailyRun]:
        runs = decode_each(DailyRun, _bodies(await _run(self._link, "daily_runs", identity)))
        return sorted(runs, key=lambda run: (run.date, run.pack))

    async def leaders(self, identity: str | None) -> Leaders:
        return msgspec.json.decode(await _run(self._link, "leaders", ROWS, identity or ""), type=Leaders)

    async def forget(self, name: str) -> int:
        link, cursor, count = Link(self._address, self._hear), None, 0
        try:
            await link.call("SCRIPT", "LOAD", _SCRIPT)
            # Not upgraded, which would stop any older server that is running.
            if await link.call("GET", "hangman:format") not in [b"%d" % (known + 1) for known in range(FORMAT)]:
                raise self._address.failure("it holds no store that this version of Hangman knows")
            while cursor != b"0":
                cursor, found = await _run(link, "some_rows", cursor or 0)
                for key, row in zip(found[::2], found[1::2], strict=True):
                    if same_name(msgspec.json.decode(row, type=LeaderRow).name, name):
                        count += await _run(link, "remove_row", key)
        finally:
            link.end("it is done")
            await link.ended()
        return count

    async def add_challenge(self, challenge: StoredChallenge, bounds: ChallengeBounds) -> Added:
        new = (challenge.code, challenge.owner, challenge.opened_from, challenge.kept_until, encode(challenge))
        outcome: Added = (await _run(self._link, "add_challenge", *new, *bounds)).decode()
        return outcome

    async def challenge(self, code: str) -> StoredChallenge | None:
        if not (found := await _run(self._link, "challenge", code)):
            return None
        body, version, runs = found
        return decode_challenge(code, body, int(version), _bodies(runs))

    async def challenges_of(self, owner: str) -> list[str]:
        return [code.decode() for code in await _run(self._link, "challenges_of", owner)]

    async def first_tries(self, code: str, identity: str) -> list[FirstTry]:
        return decode_each(FirstTry, (await _run(self._link, "first_tries", code, identity)).splitlines())

    async def change_runs(self, challenge: StoredChallenge, runs: Sequence[ListRun]) -> None:
        changed = encode(list(map(_for_lua, runs)))
        if not await _run(self._link, "change_runs", challenge.code, challenge.version, changed):
            raise RunOutdated

    async def delete_challenge(self, code: str) -> None:
        await _run(self._link, "delete_challenge", code)

    async def challenge_to_delete(self, calendar_ms: int) -> str | None:
        code = await _run(self._link, "challenge_to_delete", calendar_ms)
        return code.decode() if code else None

    async def subscribe(self, code: str) -> None:
        await self._link.call("SUBSCRIBE", self._channel(code))

    def unsubscribe(self, code: str) -> None:
        self._link.tell("UNSUBSCRIBE", self._channel(code))

    async def publish_chat(self, code: str, frame: bytes) -> None:
        await self._link.call("PUBLISH", self._channel(code), f"chat {self.server_id} {code} ".encode() + frame)

    def _channel(self, code: str) -> str:
        return f"{self._channels}room:{code}"

    async def _connect(self) -> Link:
        link = Link(self._address, self._hear)
        try:
            await link.call("SCRIPT", "LOAD", _SCRIPT)
            self._epoch = await _run(link, "open", self.server_id, FORMAT)
            if not self._epoch:
                raise self._address.failure("its data is from a newer version of Hangman. Upgrade to open it")
            await self._beat(link)
            await link.call("SUBSCRIBE", f"{self._channels}cards")
            await _run(link, "cards", then=self._replace_cards)
        except BaseException:
            link.end("it never got ready")
            await link.ended()
            raise
        return link

    async def _stay_connected(self) -> None:
        while True:
            await self._link.ended()
            await asyncio.sleep(RECONNECT_S)
            with suppress(StoreError):
                self._link = await self._connect()
                # The subscriptions ended with the old link. The hub renews each as it loads the room again.
                self._listener.news_missed()

    async def _beat(self, link: Link) -> frozenset[str]:
        reached = self.clock.now() if self._knows_time else 0
        redis_ms, now, refusal, living = await _run(
            link, "heartbeat", self.server_id, FORMAT, self._epoch, LIFE_MS, reached
        )
        self._redis_ahead_ms = redis_ms - monotonic() * 1000
        # Each side only ever moves forward to the other, so a slow answer does no harm and all servers agree.
        self.clock.set(max(now, self.clock.now()) if self._knows_time else now)
        self._knows_time = True
        self.shortage = str(self._address.failure(refusal.decode())) if refusal else None
        return frozenset(server.decode() for server in living)

    def _hear(self, message: bytes) -> None:
        kind, server, code, body = message.split(b" ", 3)
        if server.decode() == self.server_id:
            return
        if kind == b"card":
            self._keep_card(code.decode(), body)
        elif kind == b"chat":
            self._listener.chat_arrived(code.decode(), body)
        elif kind == b"room":
            with suppress(UnreadableRoom):  # reported when the next move here conflicts and loads it
                self._listener.room_changed(decode_room(code.decode(), body))

    def _replace_cards(self, lines: bytes) -> None:
        self.cards.clear()
        for line in lines.splitlines():
            code, _, body = line.partition(b" ")
            self._keep_card(code.decode(), body)

    def _keep_card(self, code: str, body: bytes) -> None:
        if not body:
            self.cards.pop(code, None)
            return
        try:
            self.cards[code] = _decode_card(body)
        except ValueError:
            log.error("room %s cannot be read and is left as it is", code)


def _beside_the_room(room: Room, now: int) -> bytes:
    """What a commit brings besides the room. Bodies go as strings, since Lua's JSON would change them."""
    if not (room.results or room.record or room.has_new_run or room.is_empty or room.deserted_at is not None):
        return b""
    rest: dict[str, object] = {
        "now": now,
        "kept": {
            "records": RECORDS_KEPT,
            "results": RESULTS_KEPT,
            "daily_runs": DAILY_RUNS_KEPT,
            "leaders": ROWS,
            "players": store.PLAYERS_KEPT,
            "newest": store.NEWEST_KEPT,
            "safe_ms": NEWCOMER_SAFE_MS,
            "regular_after_ms": REGULAR_AFTER_MS,
        },
        "is_deserted": room.deserted_at is not None,
        "results": [
            {
                "key": each.identity,
                "name": each.name,
                "points": each.points,
                "won": each.won,
                "left_at": each.is_late and each.at,
                "body": encode(each).decode(),
            }
            for each in room.results
        ],
    }
    if room.record:
        rest["record"] = encode(room.record).decode()
    if isinstance(run := run_to_keep(room), DailyRun):
        day, body = f"{run.date} {run.pack}", encode(run).decode()
        rest["daily_run"] = {"key": run.identity, "day": day, "moves": len(run.moves), "body": body}
    elif run:
        rest["run"] = _for_lua(run) | ({"first_try": encode(room.first_try).decode()} if room.first_try else {})
    elif unplayed := run_to_drop(room):
        rest["unplayed_run"] = _for_lua(unplayed)
    return encode(rest)


def _for_lua(run: ListRun) -> dict[str, object]:
    which = {"challenge": run.challenge, "key": run.identity, "version": run.version, "number": run.number}
    return which | {"body": encode(run).decode()}


def _bodies(lines: bytes) -> list[bytes]:
    """Each line is a number, a space and a body. One string is read far sooner than a list of as many."""
    return [line.partition(b" ")[2] for line in lines.splitlines()]


async def _run(link: Link, *arguments: Argument, then: Callable[[Any], None] | None = None) -> Any:
    """Calls one of the script's `calls`."""
    return await link.call("EVALSHA", _SCRIPT_ID, 0, *arguments, then=then)
