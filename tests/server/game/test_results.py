"""What counts on the leaderboard."""

import pytest

from server.game import Dictionary
from server.game.rules import clocks
from server.words import packs
from tests.support.table import Table


def losers(results):
    assert not any(result.won for result in results)
    return [result.name for result in results]


@pytest.mark.parametrize("walks", [Table.leave, Table.stop, lambda table, name: (table.watch(name), table.skip(name))])
def test_walking_away_after_a_move_is_a_loss_and_before_one_is_free(walks):
    moved, fresh = Table(players=["Ann"]), Table(players=["Ann"])
    moved.guess("Ann", "z")
    walks(moved, "Ann")
    walks(fresh, "Ann")
    assert (losers(moved.results), fresh.results) == (["Ann"], [])


def test_letting_the_room_expire_is_a_loss_but_a_dropped_connection_is_not():
    table = Table()
    table.guess("Ann", "z")
    table.drop("Ann", "Bob")
    assert table.results == []
    assert losers(clocks.closed(table.room).results) == ["Ann"]
    table.join("Ann")
    table.solve("Ann", "cabbage")
    assert clocks.closed(table.room).results == []


def test_someone_elses_stop_costs_only_those_who_had_walked_away_and_not_come_back():
    table = Table(players=["Ann", "Bob", "Cy", "Di"])
    table.skip("Ann")
    table.play("xyz")
    table.leave("Cy")
    table.watch("Di")
    table.watch("Di", on=False)
    table.stop("Ann")
    assert losers(table.results) == ["Cy"]


def test_whoever_walked_away_wins_if_the_others_find_it():
    table = Table()
    table.guess("Ann", "a")
    table.leave("Ann")
    table.solve("Bob", "cabbage")
    assert [result.won for result in table.results] == [True, True]


@pytest.mark.parametrize("listed", [True, False])
def test_whether_a_word_counts_is_fixed_when_it_is_dealt(listed):
    table = Table(players=["Ann"], listed=listed, lives=1)
    table.configure("Ann", listed=not listed)
    table.guess("Ann", "z")
    assert bool(table.results) == listed


@pytest.mark.parametrize(("size", "counts"), [(49, False), (50, True)])
def test_a_pack_counts_only_if_the_settings_leave_fifty_words(size, counts):
    words = [*packs.load("english").pool(5)[:size], *packs.load("english").pool(6)[:50]]
    table = Table(Dictionary(words, title="Pack"), length=5)
    table.solve("Ann", table.secret)
    assert bool(table.results) == counts


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({}, None),
        ({"listed": False}, "private"),
        ({"play": "race"}, "boards"),
        ({"list_id": "own"}, "own_list"),
        ({"speak": True}, "spoken"),
    ],
)
def test_a_word_says_at_its_end_why_it_did_not_count(settings, why):
    table = Table(players=["Ann"], **settings)
    assert table.shows(uncounted=None)
    table.solve("Ann", "cabbage")
    assert table.shows(uncounted=why and f"uncounted.{why}") and len(table.results) == (why is None)


def test_a_word_left_in_a_room_that_expires_counts_from_when_it_was_left():
    table = Table()
    table.play("a")
    table.drop("Ann", "Bob")
    assert [(each.name, each.at, each.is_late) for each in clocks.closed(table.room).results] == [
        ("Ann", table.now, True)
    ]
