import asyncio
from itertools import pairwise
from random import Random

from server.game.rules.room import Room, Seat
from server.game.rules.seating import Enter
from server.rooms import requests
from server.rooms.audience import Member
from server.rooms.hub import Hub
from server.rooms.janitor import keep_house
from server.store import StoreError
from server.store.sqlite import SqliteStore
from server.words.room_words import Library
from shared.protocol import Configure, Settings, Start
from tests.simulation.loop import VirtualLoop


def test_a_dead_servers_many_rooms_are_seen_to_soon_and_the_heartbeat_goes_on():
    loop, beats = VirtualLoop(), []

    class FarAway(SqliteStore):
        async def load(self, code):
            await asyncio.sleep(0.2)
            return await super().load(code)

        async def heartbeat(self):
            # The hub also asks for one whenever it meets an unknown server.
            if asyncio.current_task() is janitor:
                beats.append(loop.ms)
            return await super().heartbeat()

    store = FarAway(None)
    loop.finish(store.open())
    for number in range(1_000):
        seat = Seat(1, "key", "Ann", connection=f"dead:{number}")
        loop.finish(store.commit(None, Room(f"R{number}", "uid", Settings(), seats=[seat], host=1)))
    janitor = loop.create_task(keep_house(Hub(store, Library({"cabbage": ""}), loop.now, Random(0))))
    loop.run_for(5_000)
    janitor.cancel()
    loop.finish(store.close())

    assert [card.row.online for card in store.cards.values()] == [0] * 1_000
    assert max(later - earlier for earlier, later in pairwise(beats)) <= 1_200
    assert not loop.errors


def test_a_stall_costs_no_life_though_no_heartbeat_has_got_through_yet():
    class Unlucky(SqliteStore):
        async def heartbeat(self):
            raise StoreError("The store failed on purpose.")

    loop, store = VirtualLoop(), Unlucky(None)
    hub = Hub(store, Library({"cabbage": ""}), loop.now, Random(0))
    ann = Member(f"{store.server_id}:1", "here", lambda frame: None, lambda code, reason: None)
    loop.finish(store.open())
    janitor = loop.create_task(keep_house(hub))
    loop.finish(requests.create(hub, ann, Enter("key", "Ann"), Configure({"turn_seconds": 10})))
    loop.finish(requests.play(hub, ann, Start()))
    loop.jump(11_000)
    loop.run_for(100)
    room = loop.finish(store.load(ann.room))
    janitor.cancel()
    loop.finish(store.close())
    assert room.current.boards[0].lives_left == 7 and not loop.errors
