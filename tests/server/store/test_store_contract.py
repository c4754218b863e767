"""What the hub may count on, on both stores."""

import time
from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from server.game.records.history import Result
from server.game.records.runs import FirstTry, StoredChallenge
from server.game.rules.room import Seat
from server.game.runs import challenges
from server.store import ChallengeBounds, RunOutdated, StoreError, UnreadableRoom
from server.store.cards import card_of
from server.store.redis import RedisStore
from server.store.sqlite import SqliteStore
from shared.limits import ROWS
from shared.protocol import LeaderRow, Leaders
from shared.settings import Settings
from tests.support.processes import PATIENCE_S
from tests.support.redis import redis_server as redis_server
from tests.support.stores import Ears, after, daily_run, new_room, record
from tests.support.stores import opened as opened
from tests.support.table import Table

DAY_MS = 24 * 3_600_000


@pytest.fixture(params=["sqlite", "redis"])
def make(request, tmp_path):
    if request.param == "sqlite":
        return lambda: SqliteStore(tmp_path / "hangman.db")
    url = request.getfixturevalue("redis_server").url
    return lambda: RedisStore(url)


@pytest.fixture
async def store(make, opened):
    return await opened(make())


async def test_a_new_store_is_empty_and_alive(store):
    assert (store.cards, await store.load("KQXP"), await store.leaders("key")) == ({}, None, Leaders([]))
    assert await store.heartbeat() == {store.server_id}


async def test_a_room_in_play_comes_back_as_it_went_in(store):
    table = Table("cabbage", players=["Åsa", "李"], bots=["easy"])
    table.play("ax")
    assert await store.commit(None, table.room, {"señor": 'a "hint"'})
    assert await store.load("KQXP") == table.room
    assert await store.commit(table.room, after(table.room))
    assert await store.load_words("KQXP") == {"señor": 'a "hint"'}


async def test_a_commit_against_any_other_room_changes_nothing(store):
    first = new_room()
    second = after(first)
    assert await store.commit(None, first, {"cabbage": ""})
    assert await store.commit(first, second)
    results = [Result("key", "Ann", 10, True)]
    for before in (None, first, after(second), replace(second, uid="other"), replace(second, code="ZZZZ")):
        for seats in ([], [Seat(2, "key", "Bob")]):
            if before or seats:
                wish = after(before or first, seats=seats, results=results)
                assert not await store.commit(before, wish, {"turnip": ""})
    assert await store.load("KQXP") == second
    assert await store.load_words("KQXP") == {"cabbage": ""}
    assert (store.cards, await store.leaders("key")) == ({"KQXP": card_of(second)}, Leaders([]))


async def test_an_empty_room_is_deleted_with_its_words_but_its_results_count(store):
    room = new_room()
    await store.commit(None, room, {"cabbage": ""})
    assert await store.commit(room, after(room, seats=[], results=[Result("key", "Ann", 10, False)]))
    assert (store.cards, await store.load("KQXP")) == ({}, None)
    with pytest.raises(UnreadableRoom):
        await store.load_words("KQXP")
    assert (await store.leaders("key")).you.score == 10
    assert await store.commit(None, new_room(uid="second"))
    assert not await store.commit(room, after(room))


async def test_results_add_up_and_a_loss_ends_a_streak(store):
    room = new_room()
    await store.commit(None, room)
    for name, won in [("Ann", True), ("Ann", True), ("Ann", False), ('Å/"李"', True)]:
        await store.commit(room, room := after(room, results=[Result("key", name, 10, won)]))
    row = LeaderRow('Å/"李"', score=40, played=4, wins=3, streak=1, best_streak=2)
    assert await store.leaders("key") == Leaders([row], row, rank=1)
    assert await store.leaders(None) == await store.leaders("a stranger") == Leaders([row])


async def test_a_late_loss_ends_only_a_streak_that_was_won_before_the_word_was_left(store):
    await store.commit(None, room := replace(new_room(), results=[Result("key", "Ann", 10, True, at=50)]))
    for left_at, streak in ((40, 1), (30, 1), (60, 0)):
        await store.commit(
            room, room := after(room, results=[Result("key", "Ann", 0, False, at=left_at, is_late=True)])
        )
        assert (await store.leaders("key")).you.streak == streak


async def test_a_challenges_runs_change_all_or_none_and_only_from_what_was_loaded(store):
    sent = StoredChallenge("CODE", "secret", "owner", "Ann", "10.0.0.1", "", 1_000, Settings(), {"señor": '"'})
    assert [await store.add_challenge(sent, ChallengeBounds()) for _ in range(2)] == ["added", "code_taken"]
    bob, cy = (
        challenges.run_for(replace(sent, version=seen), name, name, 0) for seen, name in enumerate(["Bob", "Cy"])
    )
    first_try = FirstTry(0, 5, 1, 0, 7, 170, ("x\ny",))
    with pytest.raises(RunOutdated):
        await store.commit(None, replace(new_room("Cy"), run=cy, has_new_run=True))
    for run in (bob, cy):
        await store.commit(None, replace(new_room(run.name), run=run, has_new_run=True, first_try=first_try))
    loaded = await store.challenge("CODE")
    assert loaded == replace(sent, version=2, runs={"Bob": bob, "Cy": cy})
    renamed = replace(bob, version=2, name="Rob")
    for seen, runs in ((sent, [renamed]), (loaded, [renamed, replace(cy, version=3)])):
        with pytest.raises(RunOutdated):
            await store.change_runs(seen, runs)
    assert (await store.challenge("CODE"), await store.first_tries("CODE", "Bob")) == (loaded, [first_try])
    assert [await store.challenge_to_delete(sent.kept_until + ms) for ms in (-1, 0)] == [None, "CODE"]
    await store.delete_challenge("CODE")
    assert (await store.challenge("CODE"), await store.first_tries("CODE", "Bob")) == (None, [])
    assert (await store.challenges_of("owner"), await store.challenge_to_delete(sent.kept_until)) == ([], None)


async def test_the_leaders_are_the_best_and_the_asker(store):
    results = [Result(f"key {number}", f"P{number}", number, True) for number in range(ROWS + 20)]
    await store.commit(None, replace(new_room(), results=results))
    leaders = await store.leaders("key 0")
    assert [row.score for row in leaders.rows] == list(range(ROWS + 19, 19, -1))
    assert (leaders.you, leaders.rank) == (LeaderRow("P0", 0, 1, 1, 1, 1), ROWS + 20)


async def test_the_rank_is_the_place_in_the_rows_among_equals_too(store):
    results = [Result(key, key, points, True) for key, points in zip("dbeac", (5, 5, 9, 5, 0), strict=True)]
    await store.commit(None, replace(new_room(), results=results))
    assert [row.name for row in (await store.leaders(None)).rows] == list("eabdc")
    assert [(await store.leaders(key)).rank for key in "eabdcz"] == [1, 2, 3, 4, 5, None]


async def test_a_list_is_replaced_kept_or_deleted_at_any_commit(store):
    await store.commit(None, room := new_room(), {"cabbage": ""})
    await store.commit(room, room := after(room), {"zebra": "", "10": "ten", "apple": ""})
    await store.commit(room, room := after(room))
    assert list(await store.load_words("KQXP")) == ["zebra", "10", "apple"]
    await store.commit(room, after(room), {})
    with pytest.raises(UnreadableRoom):
        await store.load_words("KQXP")


async def test_the_last_hundred_words_are_kept_of_a_room_while_it_lasts_and_of_a_player(store):
    await store.commit(None, room := new_room())
    records = [record(number) for number in range(103)]
    results = [Result("key", "Ann", number, True, "señor", 'a "hint"/', 2) for number in range(103)]
    for each, result in zip(records, results, strict=True):
        await store.commit(room, room := after(room, record=each, results=[result]))
    assert await store.history("KQXP", 500) == await store.history("KQXP") == records[3:]
    assert (await store.history("KQXP", 2), await store.history("KQXP", 0)) == (records[-2:], [])
    assert await store.history("ZZZZ") == await store.results("a stranger") == []
    await store.commit(room, after(room, seats=[], record=record(104)))
    assert (await store.history("KQXP"), await store.results("key")) == ([], results[3:])
    assert (await store.leaders("key")).you.played == 103


async def test_a_daily_run_only_moves_forward_and_an_outdated_one_writes_nothing(store):
    await store.commit(None, room := replace(new_room(), has_new_run=True, run=daily_run(0)))
    await store.commit(room, room := after(room, has_new_run=True, run=daily_run(2)))
    for moves in (1, 2):
        wish = after(
            room, has_new_run=True, run=daily_run(moves), record=record(1), results=[Result("key", "Ann", 1, True)]
        )
        for before, each in ((room, wish), (room, replace(wish, seats=[])), (None, replace(wish, code="ZZZZ"))):
            with pytest.raises(RunOutdated):
                await store.commit(before, each)
    assert not await store.commit(None, replace(room, has_new_run=True, run=daily_run(3)))
    assert (await store.load("KQXP"), await store.load("ZZZZ"), store.cards) == (room, None, {"KQXP": card_of(room)})
    assert await store.history("KQXP") == await store.results("key") == []
    await store.commit(room, after(room, seats=[], has_new_run=True, run=daily_run(0, pack="animals")))
    assert await store.daily_runs("key") == [daily_run(0, pack="animals"), daily_run(2)]
    assert (await store.daily_runs("a stranger"), await store.leaders("key")) == ([], Leaders([]))


async def test_the_latest_150_daily_runs_are_kept(store):
    await store.commit(None, room := new_room())
    runs = [daily_run(0, str(date(2027, 1, 1) + timedelta(days))) for days in range(153)]
    for each in runs[1:] + runs[:1]:
        await store.commit(room, room := after(room, has_new_run=True, run=each))
    assert await store.daily_runs("key") == runs[3:]


class Visitors:
    """Plays one word for each name, in a store that keeps the leaders and five more of each kind of player."""

    def __init__(self, store, monkeypatch):
        monkeypatch.setattr("server.store.PLAYERS_KEPT", ROWS + 5)
        monkeypatch.setattr("server.store.NEWEST_KEPT", 2)
        self.store, self.room = store, None

    async def play(self, names, points=1, after_ms=0, **changes):
        self.store.clock.set(self.store.clock.now() + after_ms)
        results = [Result(name, name, points, True) for name in names]
        room = after(self.room or new_room(), results=results, **changes)
        assert await self.store.commit(self.room, room)
        self.room = room

    async def kept(self, names):
        return [name for name in names if (await self.store.leaders(name)).you or await self.store.results(name)]


BEST = [f"best {number}" for number in range(ROWS)]


async def test_a_flood_of_newcomers_replaces_only_its_own_until_the_earlier_ones_are_a_week_old(store, monkeypatch):
    visitors, flood = Visitors(store, monkeypatch), [f"flood {number}" for number in range(50)]
    await visitors.play(BEST, points=500)
    await visitors.play(["regular"])
    await visitors.play(["regular", "key"], after_ms=DAY_MS, has_new_run=True, run=daily_run(1))
    await visitors.play(flood)
    assert await visitors.kept(["regular", "key", *flood]) == ["regular", "key", *flood[:2], *flood[-2:]]
    assert await store.daily_runs("key") == [daily_run(1)]

    await visitors.play(["late"], after_ms=8 * DAY_MS)
    assert await visitors.kept(["regular", "key", "late", *BEST]) == ["regular", "late", *BEST]
    assert await store.daily_runs("key") == []


async def test_a_new_regular_replaces_the_one_who_is_longest_unseen_but_no_leader(store, monkeypatch):
    visitors = Visitors(store, monkeypatch)
    await visitors.play(["loyal", "a", "b", "c", "d", "new"])
    await visitors.play(["loyal"], after_ms=DAY_MS)
    monkeypatch.setattr("server.store.PLAYERS_KEPT", 1_000)
    await visitors.play(BEST, points=500)
    monkeypatch.setattr("server.store.PLAYERS_KEPT", ROWS + 5)
    await visitors.play([*BEST, "a", "b", "c", "d", "loyal", "new"], after_ms=DAY_MS)
    assert await visitors.kept(["loyal", "a", "b", "new", *BEST]) == ["loyal", "b", "new", *BEST]


async def test_a_name_is_forgotten_in_all_its_disguises_while_the_server_runs(store, make):
    names = ["Rude", "r u d e", "RUDЕ", "Rudy", *(f"P{number}" for number in range(600))]
    results = [Result(name, name, 0 if name[0] == "P" else 10, True) for name in names]
    await store.commit(None, room := replace(new_room(), results=results))
    assert (await make().forget("rude"), await make().forget("rude")) == (3, 0)
    assert [row.name for row in (await store.leaders(None)).rows][:2] == ["Rudy", "P0"]
    assert (await store.results("Rude"), await store.heartbeat()) == ([], {store.server_id})
    await store.commit(room, after(room, results=[Result("Rude", "Polite", 1, True)]))
    assert (await store.leaders("Rude")).you == LeaderRow("Polite", 1, 1, 1, 1, 1)


async def test_there_is_nothing_to_forget_where_there_is_no_store(make, tmp_path):
    with pytest.raises(StoreError, match="no store"):
        await make().forget("Rude")
    assert not list(tmp_path.iterdir())


def test_a_card_tells_the_kind_of_room_and_hides_a_daily_word():
    card = card_of(replace(new_room(), settings=Settings(play="race", lesson=True)))
    assert (card.row.play, card.row.lesson, card.listed) == ("race", True, True)
    assert not card_of(replace(new_room(), kind_name="daily")).listed


@pytest.mark.parametrize("step_ms", [DAY_MS, -DAY_MS])
async def test_setting_the_computers_clock_moves_the_stores_neither_now_nor_at_a_restart(
    make, opened, monkeypatch, step_ms
):
    old = make()
    await old.open(Ears())
    began, time_ns = old.clock.now(), time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: time_ns() + step_ms * 10**6)
    await old.heartbeat()
    stopped = old.clock.now()
    await old.close()
    assert began <= stopped <= (await opened(make())).clock.now() + 100 < began + PATIENCE_S * 1000


async def test_all_is_there_after_a_restart_with_the_cards_oldest_first(make, opened):
    old = make()
    await old.open(Ears())
    rooms = [new_room(code) for code in ("MMMM", "ZZZZ", "BBBB")]
    for room in rooms:
        await old.commit(None, room)
    changed = after(rooms[0], phase="voting", results=[Result("key", "Ann", 10, True)])
    await old.commit(rooms[0], changed)
    await old.close()
    new = await opened(make())
    assert list(new.cards.items()) == [(room.code, card_of(room)) for room in (changed, *rooms[1:])]
    assert await new.load("MMMM") == changed
    assert (await new.leaders("key")).you.score == 10
    assert await new.heartbeat() == {new.server_id} != {old.server_id}


async def test_a_store_does_not_hear_itself(store):
    await store.subscribe("KQXP")
    await store.commit(None, new_room())
    await store.publish_chat("KQXP", b"hello")
    await store.load("KQXP")
    assert store.heard == []
