"""The daily word through real sockets, on a clock that starts at 08:00 UTC on 15 January 2027."""

import json
from datetime import date
from string import ascii_lowercase

import pytest

from server.store.sqlite import SqliteStore
from server.words import packs
from tests.support.redis import redis_server as redis_server

DAY_S = 86_400


def word_of(day):
    return packs.daily_word("english", date(2027, 1, day))


def misses_of(day):
    return [letter for letter in ascii_lowercase if letter not in word_of(day)]


@pytest.fixture
def attempt(dial):
    def open_(server, day, name="Ann"):
        player = dial(server, name)
        player.do("create", daily=f"2027-01-{day}")
        return player

    return open_


def win(player, day):
    player.do("solve", word=word_of(day))
    return player.state["daily"]["streak"]


def test_the_streak_grows_day_by_day_and_a_missed_or_lost_day_ends_it(server, attempt, dial):
    def streak():
        return dial(server).do("stats", token=ann.token)["daily_streak"]

    ann = attempt(server, 15)
    assert win(ann, 15) == 1
    server.wait(DAY_S)
    assert streak() == 1, "it stands until the day is over"
    assert win(attempt(server, 16), 16) == streak() == 2
    server.wait(2 * DAY_S)
    assert streak() == 0
    assert win(attempt(server, 18), 18) == 1
    server.wait(DAY_S)
    assert attempt(server, 19).guess(misses_of(19)[:7])["round"]["outcome"] == "lost"
    assert streak() == 0


def test_the_day_is_the_players_own_within_a_day_of_the_servers(server, attempt, dial):
    for name, day in (("Honolulu", 14), ("London", 15), ("Auckland", 16)):
        assert win(attempt(server, day, name), day) == 1
    assert len({word_of(day) for day in (14, 15, 16)}) == 3
    for wrong in ("2027-01-13", "2027-01-17", "2027-1-15", "2027-02-30", ""):
        assert dial(server).refusal("create", daily=wrong) == "bad_settings"
    assert dial(server).do("stats", token="the secret token of London", date="1970-01-01")["daily_streak"] == 1


def test_a_word_that_was_begun_before_midnight_ends_as_that_days(serve, attempt):
    server = serve(now=1_800_000_000_000 + 16 * 3_600_000 - 5_000)
    ann = attempt(server, 15)
    server.wait(10)
    assert win(ann, 15) == 1 and ann.state["daily"]["date"] == "2027-01-15"
    assert win(attempt(server, 16), 16) == 2


def test_one_attempt_goes_on_after_leaving_and_a_restart_and_then_shows_its_result(serve, attempt, tmp_path):
    server, miss = serve(tmp_path / "store.db"), misses_of(15)[0]
    ann = attempt(server, 15)
    ann.guess(miss)
    ann.do("leave")
    board = attempt(server, 15).guess(word_of(15)[0])["round"]
    server.stop()

    server = serve(tmp_path / "store.db", seed=1)
    ann = attempt(server, 15)
    assert ann.state["round"] == board and board["misses"] == [miss]
    win(ann, 15)
    again = attempt(server, 15)
    assert again.state["daily"] == ann.state["daily"] and again.state["daily"]["marks"] == [False, True, True]
    assert again.refusal("guess", letter="a") == again.refusal("start") == "wrong_phase"
    assert [move["letter"] for move in again.do("review")["moves"]] == [miss, word_of(15)[0]]
    assert again.do("leaders")["rows"] == []


@pytest.mark.parametrize("servers", [1, 2])
def test_a_second_device_takes_the_attempt_over(serve, attempt, request, servers):
    store = request.getfixturevalue("redis_server").url if servers == 2 else ":memory:"
    first = serve(store)
    second = serve(store, seed=1) if servers == 2 else first
    one, two, three = misses_of(15)[:3]
    phone = attempt(first, 15)
    phone.guess(one)
    laptop = attempt(second, 15)
    assert phone.close_code() == 4000
    laptop.guess(two)
    assert attempt(first, 15).guess(three)["round"]["misses"] == [one, two, three]
    assert laptop.close_code() == 4000


def test_it_is_the_shipped_word_and_nobody_else_learns_it(server, attempt, dial, caplog):
    ann, bob = attempt(server, 15), dial(server, "Bob")
    assert len(ann.board) == len(word_of(15)) and word_of(15) != "cabbage"
    assert bob.refusal("join", room=ann.room, watch=True) == "locked"
    assert word_of(15) not in json.dumps(ann.seen)
    win(ann, 15)
    assert bob.do("rooms")["rooms"] == []
    assert word_of(15) not in caplog.text + json.dumps(bob.seen)


def test_the_code_of_its_room_opens_it_again_long_after_the_room_has_gone(server, dial):
    ann, hub = dial(server), server.server.web.services.hub
    ann.do("create", daily="2027-01-15", settings={"picture": "snowman", "hint_language": "es", "lives": 1})
    board = ann.guess(misses_of(15)[0])["round"]
    ann.do("leave")
    server.wait(DAY_S)
    assert not hub.store.cards and dial(server, "Bob").refusal("join", room=ann.room) == "no_such_room"
    back = dial(server).join(ann.room)
    assert back.state["round"] == board and back.state["settings"] == ann.state["settings"]
    assert [back.state["settings"][name] for name in ("picture", "hint_language", "lives")] == ["snowman", "es", 7]
    assert back.do("stats", date="2027-01-15").get("today") is None
    win(back, 15)
    assert [back.do("stats", date=f"2027-01-{day}").get("today") for day in (15, 16)] == ["won", None]


def test_a_move_on_a_board_that_solo_has_overtaken_is_refused_and_the_board_catches_up(serve, attempt, tmp_path):
    server, solo = serve(tmp_path / "store.db"), serve(SqliteStore(tmp_path / "store.db", results_only=True))
    one, two, three = misses_of(15)[:3]
    phone = attempt(server, 15)
    attempt(solo, 15).guess(one + two)
    assert phone.refusal("guess", letter=three) == "stale_turn"
    assert phone.guess(three)["round"]["misses"] == [one, two, three]
