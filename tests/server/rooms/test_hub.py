"""The hub and its janitor, with real sessions and a real store file, on a loop where waiting takes no time."""

import asyncio
import json
from contextlib import closing
from itertools import pairwise, takewhile
from random import Random

import apsw
import pytest
from msgspec.structs import replace

from server.net.invites import Invites
from server.net.limits import Guard
from server.net.session import CLOSE_BAD_MANNERS, Services, Session
from server.rooms.audience import CLOSE_TRY_AGAIN
from server.rooms.hub import Hub
from server.rooms.janitor import keep_house
from server.store import StoreError
from server.store.sqlite import SqliteStore
from server.words import packs, room_words
from server.words.room_words import Library
from shared.settings import Settings
from tests.simulation.loop import VirtualLoop

ROOMS_PER_ADDRESS = 3
TEN_MINUTES_S = 600
DAY_S = 86_400


class House:
    def __init__(self, path):
        self.path, self.loop = path, VirtualLoop()
        self.start()

    def start(self):
        self.store = SqliteStore(self.path)
        self.hub = Hub(self.store, Library({"cabbage": ""}, ["english"]), self.loop.now, Random(self.loop.ms))
        self.services = Services(self.hub, Guard(ROOMS_PER_ADDRESS, self.loop.now), Invites())
        self.loop.finish(self.store.open(self.hub.cache))
        self.do(self.hub.tasks.spawn, keep_house(self.hub))

    def stop(self):
        self.loop.finish(self.hub.tasks.stop())
        self.loop.finish(self.store.close())

    def do(self, what, *arguments):
        self.loop.call_soon(what, *arguments)
        self.loop.run_for(0)

    def wait(self, seconds):
        """Only the last minute is lived through, to spare the janitor a day of rounds."""
        self.loop.jump(max(0, seconds - 60) * 1000)
        self.hub.awake_at = self.loop.ms  # it has not stalled
        self.loop.run_for(min(seconds, 60) * 1000)

    def sql(self, statement, *values):
        with closing(apsw.Connection(str(self.path))) as database:
            return database.execute(statement, values).fetchall()

    @property
    def stored(self):
        return {code for (code,) in self.sql("SELECT code FROM rooms")}


class Guest:
    def __init__(self, house, name, address="10.0.0.1"):
        self.house, self.name = house, name
        self.seen, self.close_code = [], None
        self.session = Session(house.services, address, lambda frame: self.seen.append(json.loads(frame)), self._close)

    def _close(self, code, reason):
        self.close_code = code

    def ask(self, type, **fields):
        """The answer's type, or its code if it is a refusal."""
        command = {"type": type, "id": len(self.seen), "name": self.name, "token": self.name * 16, **fields}
        self.house.do(self.session.receive, json.dumps(command).encode())
        answer = next(message for message in self.seen if message.get("id") == command["id"])
        return answer.get("code", answer["type"])

    def open_room(self, started=True, **fields):
        assert self.ask("create", **fields) == "joined"
        assert not started or self.ask("start") == "ok"
        return self

    def drop(self):
        self.house.do(self.session.closed)
        return self

    @property
    def state(self):
        return next(message for message in reversed(self.seen) if message["type"] == "state")

    @property
    def room(self):
        return self.state["room"]


@pytest.fixture
def house(tmp_path):
    house = House(tmp_path / "hangman.db")
    yield house
    house.stop()
    assert not house.loop.errors


def test_a_bug_in_one_rooms_step_stops_no_other_and_is_logged_without_the_word(house, monkeypatch, caplog):
    ann, bob = Guest(house, "Ann").open_room(), Guest(house, "Bob").open_room()
    from server.game.step import step

    def buggy(room, *rest):
        if room.code == ann.room:
            raise KeyError(room.round.secret)
        return step(room, *rest)

    with monkeypatch.context() as patch:
        patch.setattr("server.rooms.hub.step", buggy)
        assert ann.ask("guess", letter="a") == "internal_error"
        assert bob.ask("guess", letter="a") == "ok"
        house.wait(31)
    assert (ann.state["round"]["lives_left"], bob.state["round"]["lives_left"]) == (7, 6)
    assert "bug: KeyError" in caplog.text
    assert "cabbage" not in caplog.text + json.dumps(ann.seen)

    house.wait(2)
    assert ann.state["round"]["lives_left"] == 6, "the timeout that met the bug is tried again"
    assert ann.ask("guess", letter="a") == "ok"


def test_a_room_that_is_unreadable_at_the_start_is_left_alone_and_stops_no_other(house, caplog):
    damaged, sound = Guest(house, "Ann").open_room().room, Guest(house, "Bob").open_room().room
    house.stop()
    house.sql("UPDATE rooms SET body = 'rubbish' WHERE code = ?", damaged)
    house.start()

    assert Guest(house, "Ann").ask("join", room=damaged) == "no_such_room"
    assert (bob := Guest(house, "Bob")).ask("join", room=sound) == "joined"
    assert bob.ask("guess", letter="a") == "ok"
    assert f"room {damaged} cannot be read" in caplog.text
    house.wait(2 * DAY_S)
    assert house.sql("SELECT body FROM rooms WHERE code = ?", damaged) == [("rubbish",)]


@pytest.mark.parametrize("damage", ["version = 99", "version = 99, body = 'rubbish'"])
def test_a_room_that_is_damaged_in_play_lets_its_players_go_and_stops_no_other(house, caplog, damage):
    ann, bob = Guest(house, "Ann").open_room(), Guest(house, "Bob").open_room()
    house.sql(f"UPDATE rooms SET {damage} WHERE code = ?", ann.room)

    assert ann.ask("guess", letter="a") == "no_such_room"
    assert ann.close_code == CLOSE_TRY_AGAIN
    assert bob.ask("guess", letter="a") == "ok"
    house.wait(60)
    assert caplog.text.count("cannot be read") == 1
    bob.ask("rooms")
    assert [row["room"] for row in bob.seen[-1]["rooms"]] == [bob.room]


def test_news_that_is_missed_during_a_load_brings_another_load(house, monkeypatch):
    ann = Guest(house, "Ann").open_room(started=False)
    load = house.store.load

    async def slow(code):
        room = await load(code)
        await asyncio.sleep(1)
        return room

    monkeypatch.setattr(house.store, "load", slow)
    house.do(house.hub.cache.news_missed)
    before = house.loop.finish(load(ann.room))
    house.loop.finish(house.store.commit(before, before.draft()))  # as another server would
    house.do(house.hub.cache.news_missed)
    house.wait(3)
    assert ann.state["version"] == before.version + 1


def test_progress_comes_within_half_a_second_and_at_most_four_times_a_second(house):
    ann = Guest(house, "Ann").open_room(False, settings={"play": "race", "lives": 12})
    bob = Guest(house, "Bob")
    assert bob.ask("join", room=ann.room) == "joined" and ann.ask("start") == "ok"
    states, moved_at, told = len(bob.seen), {}, []
    for ms in range(0, 3_000, 10):
        if ms in (0, 10, 20, 270, 290, 300, 700, 2_000, 2_010):
            assert ann.ask("guess", letter="dfhijklmn"[len(moved_at)]) == "ok"
            moved_at[ann.state["version"]] = ms
        house.loop.run_for(10)
        told += [(ms, message["version"]) for message in bob.seen[states + len(told) :]]
    assert {message["type"] for message in bob.seen[states:]} == {"progress"}
    assert all(later[0] - earlier[0] > 250 for earlier, later in pairwise(told))
    for version, ms in moved_at.items():
        assert min(at for at, shown in told if shown >= version) - ms < 500
    assert "progress" not in {message["type"] for message in ann.seen}


def test_the_time_that_the_store_is_away_costs_no_life(house, monkeypatch):
    ann = Guest(house, "Ann").open_room(settings={"turn_seconds": 10})

    async def away(*_):
        raise StoreError("It is away.")

    with monkeypatch.context() as patch:
        patch.setattr(house.store, "heartbeat", away)
        patch.setattr(house.store, "commit", away)
        house.loop.run_for(20_000)
    house.loop.run_for(9_000)
    assert ann.state["round"]["lives_left"] == 7
    house.loop.run_for(3_000)
    assert ann.state["round"]["lives_left"] == 6


def test_play_goes_on_while_a_new_list_is_read_and_other_rooms_keep_their_words(house, monkeypatch):
    monkeypatch.setattr(room_words, "_FEW_WORDS", 0)
    house.hub.library.words(Settings())
    ann, cy = Guest(house, "Ann").open_room(False), Guest(house, "Cy").open_room(False)
    bob = Guest(house, "Bob")
    assert bob.ask("join", room=ann.room) == "joined" and ann.ask("start") == "ok"
    house.do(ann.session.receive, b'{"type": "configure", "words": ["otter"]}')
    house.loop.run_for(300)
    assert bob.ask("solve", word="cabbage") == "ok" and "configured" not in json.dumps(bob.seen)
    house.wait(1)
    assert ann.ask("vote", again=True) == bob.ask("vote", again=True) == cy.ask("start") == "ok"
    assert [len(guest.state["round"]["cells"]) for guest in (bob, cy)] == [5, 7]


def test_after_a_restart_no_move_has_to_read_a_pack(house, monkeypatch):
    packs.load("animals")
    ann = Guest(house, "Ann").open_room(settings={"pack": "animals", "mode": "evil"})
    assert ann.ask("configure", settings={"pack": "english"}) == "ok"
    house.stop()
    monkeypatch.setattr(packs, "_loaded", {})
    house.start()
    house.wait(1)
    assert packs.is_loaded("animals"), "the word in play is still from this one"


def test_a_pack_that_another_server_chose_is_read_before_any_move_needs_it(house, monkeypatch):
    ann = Guest(house, "Ann").open_room(started=False)
    before = house.loop.finish(house.store.load(ann.room))
    after = replace(before.draft(), settings=Settings(pack="animals"))
    house.loop.finish(house.store.commit(before, after))
    monkeypatch.setattr(packs, "_loaded", {})
    house.do(house.hub.cache.room_changed, after)
    house.wait(1)
    assert packs.is_loaded("animals") and ann.state["settings"]["pack"] == "animals"


@pytest.mark.parametrize(("started", "kept_s"), [(False, TEN_MINUTES_S), (True, DAY_S)])
def test_a_deserted_room_is_kept_ten_minutes_or_a_day_if_it_played(house, started, kept_s):
    room = Guest(house, "Ann").open_room(started, words=["turnip"]).drop().room
    house.wait(kept_s - 1)
    assert house.stored == {room}
    house.wait(2)
    assert house.stored == set()
    assert house.sql("SELECT * FROM words") == []
    assert room not in house.hub.cache.rooms
    assert Guest(house, "Ann").ask("join", room=room) == "no_such_room"


def test_coming_back_to_a_deserted_room_keeps_it(house):
    room = Guest(house, "Ann").open_room(started=False).drop().room
    house.wait(TEN_MINUTES_S - 1)
    assert Guest(house, "Ann").ask("join", room=room) == "joined"
    house.wait(2 * DAY_S)
    assert house.stored == {room}


def test_a_room_that_a_restart_deserted_is_kept_from_the_restart_on(house):
    room = Guest(house, "Ann").open_room().room
    house.stop()
    house.wait(2 * DAY_S)
    house.start()
    house.wait(DAY_S - 1)
    assert house.stored == {room}
    house.wait(2)
    assert house.stored == set()


@pytest.mark.parametrize(("wins_since", "streak"), [(0, 0), (2, 3)])
def test_a_word_that_was_left_is_lost_a_day_later_but_breaks_no_streak_won_since(house, wins_since, streak):
    def win():
        ann = Guest(house, "Ann").open_room(solo=True)
        assert ann.ask("solve", word="cabbage") == ann.ask("leave") == "ok"

    win()
    left = Guest(house, "Ann").open_room(solo=True)
    left.ask("guess", letter="z")
    left.drop()
    house.wait(1)
    for _ in range(wins_since):
        win()
    house.wait(DAY_S)
    assert house.sql("SELECT played - wins, streak FROM leaders") == [(1, streak)]


def test_the_last_to_leave_deletes_the_room_at_once(house):
    assert Guest(house, "Ann").open_room().ask("leave") == "ok"
    assert house.stored == set()


def test_the_room_paused_longest_gives_way_and_only_to_its_own_address(house):
    stranger = Guest(house, "Zed", "10.0.0.2").open_room().drop()
    ann, bob, cy = (Guest(house, name).open_room() for name in ("Ann", "Bob", "Cy"))
    dee = Guest(house, "Dee")
    assert dee.ask("create") == "rate_limited"

    for guest in (bob, ann):
        house.wait(1)
        guest.drop()
    assert dee.ask("create", settings={"lives": 0}) == "bad_settings"
    assert bob.room in house.stored
    dee.open_room()
    assert house.stored == {stranger.room, ann.room, cy.room, dee.room}


@pytest.mark.parametrize("flood", [{}, {"settings": {"lesson": True}}, {"settings": {"lesson": True}, "words": ["ox"]}])
def test_a_flood_of_rooms_from_a_school_replaces_its_own_and_not_the_waiting_lesson(house, flood):
    lesson = Guest(house, "Teacher").open_room(False, settings={"lesson": True}, words=["otter"]).drop().room
    for _ in range(2 * ROOMS_PER_ADDRESS):
        house.wait(1)
        Guest(house, "Pupil").open_room(False, **flood).drop()
    assert lesson in house.stored and len(house.stored) == ROOMS_PER_ADDRESS


def test_joining_and_leaving_count_for_more_in_a_large_room(house):
    def visits_in_one_burst(people):
        room = Guest(house, "Host").open_room(False).room
        assert all(Guest(house, f"P{number}").ask("join", room=room) == "joined" for number in range(people))
        guest = Guest(house, "Restless")
        return len(
            list(
                takewhile(lambda _: guest.ask("join", room=room) == "joined" and guest.ask("leave") == "ok", range(99))
            )
        )

    assert (visits_in_one_burst(1), visits_in_one_burst(30)) == (30, 3)


def test_a_connection_that_is_in_no_room_for_two_minutes_is_closed(house):
    idler, player, leaver = Guest(house, "Ann"), Guest(house, "Bob").open_room(), Guest(house, "Cy").open_room()

    def close_codes_after(seconds):
        house.wait(seconds)
        for guest in (idler, player, leaver):
            guest.session.check(house.loop.now())
        return [guest.close_code for guest in (idler, player, leaver)]

    assert close_codes_after(120) == [None, None, None]
    assert idler.ask("rooms") == "rooms"
    assert leaver.ask("leave") == "ok"
    assert close_codes_after(1) == [CLOSE_BAD_MANNERS, None, None]
    assert close_codes_after(120) == [CLOSE_BAD_MANNERS, None, CLOSE_BAD_MANNERS]
