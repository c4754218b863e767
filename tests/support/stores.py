"""Small things to put in a store, and a fixture that opens one."""

import pytest
from msgspec.structs import replace

from server.game.records.history import Move, Record
from server.game.records.runs import DailyRun
from server.game.rules.room import Room, Seat
from server.store import redis
from shared.settings import Settings


class Ears(list):
    def room_changed(self, room):
        self.append(room)

    def chat_arrived(self, code, frame):
        self.append((code, frame))

    def news_missed(self):
        self.append("missed")


def new_room(code="KQXP", uid="first"):
    return Room(code, uid, Settings(), version=1, seats=[Seat(1, "key", "Ann", connection="here:1")], host=1)


def after(room, **changes):
    return replace(room.draft(), **changes)


def record(number):
    return Record(number=number, word="señor")


def daily_run(moves, date="2027-01-01", pack="english"):
    return DailyRun(identity="key", pack=pack, date=date, word="cabbage", moves=(Move(1, "z", False),) * moves)


@pytest.fixture
async def opened(monkeypatch):
    """Opens a store, with what it hears in `heard`, and closes it after the test."""
    monkeypatch.setattr(redis, "RECONNECT_S", 0.01)
    stores = []

    async def open_(store):
        store.heard = Ears()
        await store.open(store.heard)
        stores.append(store)
        return store

    yield open_
    for store in stores:
        await store.close()
