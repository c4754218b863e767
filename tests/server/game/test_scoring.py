import pytest

from server.game.records.history import Result
from tests.support.table import Table


def points_for(word, letter):
    table = Table(word)
    table.guess("Ann", letter)
    return table["Ann"].score


def test_a_hit_scores_per_cell_and_more_for_rarer_letters():
    assert [points_for("jukebox", letter) for letter in "zeukx"] == [0, 10, 15, 20, 30]
    assert points_for("banana", "a") == 30


@pytest.mark.parametrize(("played", "points"), [("", 105), ("ab", 45), ("abge", 15)])
def test_a_solve_scores_for_the_cells_still_hidden(played, points):
    table = Table("cabbage")
    table.play(played)
    before = table["Bob"].score
    table.solve("Bob", "cabbage")
    assert table["Bob"].score - before == table.state.events[0].points == points


def test_a_match_ends_with_a_podium_where_equal_scores_share_a_place():
    table = Table("ox", ["Ann", "Bob", "Cy"], rounds=2)
    table.join("Di", watch=True)
    table.solve("Cy", "ox")
    table.wait(4)
    table.watch("Cy")
    table.solve("Bob", "ox")
    podium = [(row.place, row.name, row.score) for row in table.state.podium]
    assert podium == [(1, "Bob", 30), (1, "Cy", 30), (3, "Ann", 0)]
    table.vote(Ann=True, Bob=True)
    assert table.shows(podium=[], match_round=1)
    assert (table["Bob"].score, table["Bob"].match_score) == (30, 0)


def test_one_word_has_no_podium():
    table = Table("ox")
    table.play("ox")
    assert table.shows(podium=[])


def test_each_human_wins_with_the_room_unless_they_are_out():
    table = Table("cabbage", ["Ann", "Bob", "Cy"], bots=["easy"])
    table.join("Di", watch=True)
    table.play("ab")
    table.solve("Bob", "dabbage")
    table.solve("Ann", "cabbage")
    assert table.results == [
        Result("key of Ann", "Ann", 20 + 45, won=True, word="cabbage", at=table.now),
        Result("key of Bob", "Bob", 40, won=False, word="cabbage", at=table.now),
        Result("key of Cy", "Cy", 0, won=True, word="cabbage", at=table.now),
    ]
    table.vote(Ann=True)
    assert table.room.results == []


def test_leaving_a_losing_round_saves_no_streak():
    table = Table("cabbage", lives=2)
    table.guess("Ann", "x")
    table.leave("Ann")
    table.guess("Bob", "y")
    assert {result.name: result.won for result in table.results} == {"Ann": False, "Bob": False}


@pytest.mark.parametrize("settings", [{"list_id": "own"}, {"listed": False}, {"password": "x"}, {"mode": "setter"}])
def test_rounds_that_count_in_the_room_only(settings):
    table = Table("cabbage", **settings)
    if table.state.chooser:
        table.set_word("Ann", "cabbage")
    table.solve("Bob", "cabbage")
    assert table["Bob"].score == 105
    assert table.results == []
