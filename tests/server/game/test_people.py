"""Names, renaming and removing, and seats that give way."""

import pytest

from server.game.rules import people
from shared import protocol
from shared.limits import NAME_CHARS
from shared.protocol import Refusal
from tests.support.lessons import all_solve, lesson, totals
from tests.support.table import Table, refused


def names(table):
    return [player.name for player in table.state.players]


@pytest.mark.parametrize(("typed", "offered"), [("Sam", "Sam 3"), ("Sam 2", "Sam 3"), ("R 2000", "R 2000 2")])
def test_a_taken_name_gets_the_next_number(typed, offered):
    table = Table(players=["Sam", "Sam 2", "R 2000"])
    with pytest.raises(Refusal) as caught:
        table.join("New", called=typed)
    assert caught.value.params["suggestion"] == offered


def test_a_new_name_cannot_tell_the_word():
    table = lesson()
    table.solve("Bob", "café")
    table.leave("Bob")
    table.join("Bob", called="ITS CAFE")
    table.join("Friend", called="CAFE!")
    with refused("name_taken"):
        table.join("Twin", called="cafe!")
    assert names(table) == ["Ann", "Cy", "Bob", "#5"]
    assert "CAFE" not in repr(table.events) + repr(table.state)
    table.skip("Ann")
    assert names(table) == ["Ann", "Cy", "ITS CAFE", "CAFE!"] and table["ITS CAFE"].score == 220


def test_someone_who_comes_back_under_their_own_name_has_it_at_once():
    table = lesson()
    table.race("Bob", "c")
    table.leave("Bob")
    table.join("Bob")
    assert table.shows("c???", to="Bob", players=["Cy", "Bob"])


def test_a_neutral_name_is_nobody_elses():
    table = lesson(["#3"])
    table.join("Bob")
    assert names(table) == ["Ann", "#3", "#3 2"]


def test_a_rename_holds_everywhere_and_outlasts_the_seat():
    table = lesson(["Rude", "Cy"], rounds=1)
    all_solve(table, ["Rude", "Cy"])
    table.wait(4)
    with refused("not_host"):
        table.rename("Cy", "Rude", "Bob")
    with refused("name_taken"):
        table.rename("Ann", "Rude", "cy")
    with refused("bad_name"):
        table.rename("Ann", "Rude", " ")
    table.leave("Rude")
    table.rename("Ann", "Rude", "Bob")
    assert table.podium[0] == (1, "Bob", 220) and totals(table)[0] == ("Bob", 1, 1, 220)
    table.join("Rude")
    assert names(table) == ["Ann", "Cy", "Bob"] and table.state.podium[0].player == table["Bob"].id


def test_a_host_cannot_rename_anyone_on_the_leaderboard_or_the_owner_at_all():
    table = Table(players=["Ann", "Bob", "Cy"], start=False)
    table.drop("Ann")
    table.wait(10)
    with refused("not_host", "cannot be renamed"):
        table.rename("Bob", "Ann", "Fool")
    table.rename("Bob", "Cy", "Fool")
    table.start("Bob")
    table.solve("Cy", "cabbage")
    assert [result.name for result in table.results] == ["Bob", "Cy"]


def test_a_winner_who_has_left_can_be_removed_and_comes_back_whole_past_the_lock():
    table = lesson(["Rude", "Cy"], rounds=1)
    all_solve(table, ["Rude", "Cy"])
    table.wait(4)
    table.leave("Rude")
    table.configure("Ann", locked=True)
    table.kick("Ann", "Rude")
    with refused("no_such_player"):
        table.kick("Ann", "Rude")
    assert table.podium == [(1, "Cy", 200)] and totals(table) == [("Cy", 1, 1, 200)]
    table.send("Ann", protocol.Readmit())
    assert table.podium == [(1, "Rude", 220), (2, "Cy", 200)] and len(totals(table)) == 2
    with refused("locked"):
        table.join("Stranger")
    table.join("Rude")
    assert table["Rude"].score == 220


def test_outside_a_lesson_only_a_kick_keeps_the_points():
    table = Table(players=["Ann", "Bob", "Cy"])
    table.play("cab")
    table.leave("Bob")
    table.kick("Ann", "Cy")
    table.send("Ann", protocol.Readmit())
    table.join("Bob")
    table.join("Cy")
    assert table.shows(scores={"Ann": 15, "Bob": 0, "Cy": 40})


def test_a_room_remembers_only_so_many_and_the_report_still_has_the_rest(monkeypatch):
    monkeypatch.setattr(people, "MOST_FORMER", 2)
    table = lesson(["Bob", "Cy", "Di", "Idle"])
    all_solve(table, ["Bob", "Cy", "Di"])
    table.leave("Bob")
    table.kick("Ann", "Idle")
    table.leave("Cy")
    assert [seat.name for seat in table.room.former] == ["Bob", "Cy"]
    table.leave("Di")
    assert [name for name, *_ in totals(table)] == ["Bob", "Cy", "Di"] and len(table.room.former) == 2


def test_in_a_full_room_the_seat_that_has_been_away_longest_gives_way():
    table = Table(players=["Ann", "Bob", "Cy", "Di"], max_players=4, turn_seconds=0)
    table.play("cab")
    for name in ("Ann", "Cy", "Bob"):
        table.drop(name)
        table.wait(1)
    table.wait(58)
    table.join("Early")
    table.wait(5)
    table.join("Projector", watch=True)
    table.join("Late")
    assert table.shows(players=["Ann", "Bob", "Di", "Late"], watchers=["Early", "Projector"])
    table.solve("Di", "cabbage")
    assert ("Cy", 1, 1, 40) in totals(table)


def test_a_watcher_gets_into_a_crowd_in_place_of_a_seat_that_is_long_away():
    table = Table(players=["Ann", *map(str, range(63))], start=False)
    table.drop("0")
    table.wait(61)
    table.join("Projector", watch=True)
    assert "0" not in names(table)


def test_nobody_comes_into_a_solo_room():
    table = Table(players=["Ann"], kind="solo")
    with refused("locked"):
        table.join("Bob")
    table.configure("Ann", lesson=True)
    table.solve("Ann", "cabbage")
    assert table.shows(kind="solo", phase="voting") and len(table.results) == 1


def test_the_longest_name_has_room_for_its_number():
    table = Table(players=["x" * NAME_CHARS])
    with pytest.raises(Refusal) as caught:
        table.join("New", called="x" * NAME_CHARS)
    table.join("New", called=caught.value.params["suggestion"])
    assert names(table)[1].endswith("x 2")


def test_a_rename_may_mend_a_capital_and_leaves_the_others_on_the_podium_alone():
    table = lesson(["bob", "Cy"], rounds=1)
    all_solve(table, ["bob", "Cy"])
    table.wait(4)
    table.rename("Ann", "bob", "Bob")
    assert table.podium == [(1, "Bob", 220), (2, "Cy", 200)]
    assert [each.id for each in table.report.players] == [table["Bob"].id, table["Cy"].id]


def test_two_renames_leave_the_name_on_the_leaderboard_as_it_was():
    table = Table(start=False)
    table.rename("Ann", "Bob", "Fool")
    table.rename("Ann", "Bob", "Clown")
    table.start("Ann")
    table.solve("Bob", "cabbage")
    assert [result.name for result in table.results] == ["Ann", "Bob"]


def test_someone_who_leaves_without_a_move_leaves_the_podium_too():
    table = lesson(["Bob", "Idle"])
    table.solve("Bob", "café")
    table.stop("Ann")
    table.leave("Idle")
    assert table.podium == [(1, "Bob", 220)]


def test_a_second_kick_does_not_let_the_first_back_in():
    table = Table(players=["Ann", "Bob", "Cy"])
    table.kick("Ann", "Bob")
    table.kick("Ann", "Cy")
    with refused("kicked"):
        table.join("Bob")


def test_someone_who_comes_back_twice_has_their_latest_points():
    table = lesson()
    for _ in range(2):
        all_solve(table)
        table.leave("Bob")
        table.join("Bob")
        table.wait(4)
    assert table["Bob"].score == 440 and totals(table)[0] == ("Bob", 2, 2, 440)
