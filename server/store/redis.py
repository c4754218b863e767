"""The store that several servers share, on Redis or Valkey. What happens inside Redis is in redis.lua."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha1
from pathlib import Path
from time import monotonic
from typing import Any

import msgspec

from server.game.room import Room
from server.store import Card, Listener, StoreError, UnreadableRoom, card_of, decode_room, decode_words, encode
from server.store.redis_link import Address, Argument, Link
from shared.limits import ROWS
from shared.protocol import Leaders

log = logging.getLogger("hangman")

VERSION = 1
LIFE_MS = 5_000  # of a server, after its last heartbeat
RECONNECT_S = 0.25
_SCRIPT = Path(__file__).with_suffix(".lua").read_bytes()
_SCRIPT_ID = sha1(_SCRIPT, usedforsecurity=False).hexdigest()
# The script compares cards as bytes, so a set must come out in the same order on every server.
_encode_card = msgspec.json.Encoder(order="deterministic").encode
_decode_card = msgspec.json.Decoder(Card).decode


class RedisStore:
    def __init__(self, url: str) -> None:
        self.server_id = secrets.token_hex(4)
        self.cards: dict[str, Card] = {}
        self._address = Address(url)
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
            if done and card:
                self.cards[after.code] = card
            elif done:
                self.cards.pop(after.code, None)

        deadline = int(self._link.gives_up_at * 1000 + self._redis_ahead_ms)
        expected = (before.uid, before.version) if before else (after.uid, "")
        contents = (encode(after), _encode_card(card) if card else "", encode(words) if words else "")
        arguments = (after.code, *expected, after.version, *contents, encode(after.results))
        return bool(
            await _run(self._link, "commit", self.server_id, self._channels, deadline, *arguments, then=keep_card)
        )

    async def leaders(self, key: str | None) -> Leaders:
        return msgspec.json.decode(await _run(self._link, "leaders", ROWS, key or ""), type=Leaders)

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
            if await _run(link, "format", VERSION) != b"%d" % VERSION:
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
        now_ms, living = await _run(link, "heartbeat", self.server_id, VERSION, LIFE_MS)
        self._redis_ahead_ms = now_ms - monotonic() * 1000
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


async def _run(link: Link, *arguments: Argument, then: Callable[[Any], None] | None = None) -> Any:
    """Calls a function of redis.lua."""
    return await link.call("EVALSHA", _SCRIPT_ID, 0, *arguments, then=then)
