"""One server's unreliable way to a real SQLite store, which it shares with the others as it would share Redis."""

import asyncio
from functools import partial

from server.store import StoreError

HEARTBEAT_LASTS_MS = 3_000


class FlakyStore:
    shortage = None

    def __init__(self, world, server_id):
        self.server_id = server_id
        self.cards = world.database.cards
        self.beat_at = world.loop.ms
        self.away_until = 0
        self.is_deaf = self.is_dead = False
        self._world, self._database, self._loop, self._rng = world, world.database, world.loop, world.rng
        self._subscribed = set()
        self._news_at = 0

    async def open(self, listener):
        self._listener = listener

    async def heartbeat(self):
        await self._travel()
        self.beat_at = now = self._loop.ms
        stores = self._world.stores if self._world.size > 1 else [self]
        living = frozenset(store.server_id for store in stores if now - store.beat_at < HEARTBEAT_LASTS_MS)
        await self._travel()
        return living

    def __getattr__(self, name):
        """Every other call goes to the database as it is."""
        return partial(self._call, getattr(self._database, name))

    async def commit(self, before, after, words=None):
        return await self._call(self._commit, before, after, words, self._loop.ms)

    async def _commit(self, before, after, words, stepped_at):
        if done := await self._database.commit(before, after, words):
            # Read back, so that the checks see what is stored and not what the server meant to store.
            stored = after if after.is_empty else await self._database.load(after.code)
            self._world.ledger.committed(before, after, stored, words, stepped_at)
            self._publish(after.code, "room_changed", stored)
        else:
            self._world.note("conflict", self.server_id, after.code)
        return done

    async def subscribe(self, code):
        await self._travel()
        self._subscribed.add(code)

    def unsubscribe(self, code):
        self._subscribed.discard(code)

    async def publish_chat(self, code, frame):
        await self._travel()
        self._publish(code, "chat_arrived", code, frame)
        await self._travel()

    def go_deaf(self, seconds):
        self._world.note("goes deaf", self.server_id)
        self.is_deaf = True
        self._loop.call_later(seconds, self.hear_again)

    def hear_again(self):
        if self.is_deaf and not self.is_dead:
            self.is_deaf = False
            self._world.note("news missed", self.server_id)
            self._subscribed.clear()  # they ended with the connection
            self._listener.news_missed()

    async def _call(self, method, *arguments, **named):
        await self._travel()
        result = await method(*arguments, **named)
        await self._travel("reply lost")  # what was asked has happened
        return result

    async def _travel(self, failure="store failed"):
        weather = self._world.weather
        if weather.slow and self._rng.random() < weather.slow:
            delay_s = self._rng.random() ** 3
            if self._world.size > 1 and self._rng.random() < weather.failing:
                self.go_deaf(delay_s / 2)  # and hear again while this call is still under way
            await asyncio.sleep(delay_s)
        if self.is_dead:
            raise asyncio.CancelledError
        if self._loop.ms < self.away_until or (weather.failing and self._rng.random() < weather.failing):
            self._world.note(failure, self.server_id)
            raise StoreError("The store failed on purpose.")

    def _publish(self, code, kind, *news):
        for store in self._world.stores:
            if store is not self and code in store._subscribed and not store.is_deaf:
                lag_ms = int(self._world.weather.slow * self._rng.random() * 1000)
                store._news_at = max(store._news_at, self._loop.ms + lag_ms)
                self._loop.at(store._news_at, store._hear, kind, news)

    def _hear(self, kind, news):
        if not self.is_deaf and not self.is_dead:
            getattr(self._listener, kind)(*news)
