"""Renaming, removing and merging, and seats that give way."""

import pytest

from server.game.rules import people
from shared import protocol
from shared.protocol import MergeOffer, Refusal
from tests.support.lessons import all_solve, lesson
from tests.support.table import Table, refused


def totals(table):
    return [(each.name, each.found, each.words, each.points) for each in table.report.players]


def names(table):
    return [player.name for player in table.state.players]


def dead_tablet():
    """Mia finds the first word and loses her tablet. The second word has just been dealt."""
    table = lesson(["Bob", "Mia"])
    all_solve(table, ["Mia", "Bob"])
    table.drop("Mia")
    table.wait(4)
    return table


def test_two_devices_become_one_pupil_and_both_tokens_open_her_seat():
    table = dead_tablet()
    table.join("Mia 2")
    new = table.id_of("Mia 2")
    assert table.shows(merge_offers=[MergeOffer(new, table.id_of("Mia"), "Mia")])
    table.race("Mia 2", "o")
    table.merge("Ann", "Mia 2", "Mia")
    assert table.shows(players=["Bob", "Mia"], merge_offers=[]) and table["Mia"].id == new
    assert table.shows("o?", to="Mia 2")
    all_solve(table, ["Mia 2", "Bob"])
    table.wait(4)
    table.join("Mia")
    all_solve(table, ["Mia", "Bob"])
    table.wait(4)
    assert totals(table) == [("Bob", 3, 3, 600), ("Mia", 3, 3, 660)] and table.report.missed == []
    assert table.podium == [(1, "Mia", 660), (2, "Bob", 600)] and table["Mia"].score == 660


@pytest.mark.parametrize("words_first", [0, 1, 3])
@pytest.mark.parametrize("merged", [("Mia 2", "Mia"), ("Mia", "Mia 2")])
def test_where_both_played_a_word_only_the_earlier_try_counts(merged, words_first):
    """The earlier try is the worse one, and belongs to the later seat."""
    table = lesson(["Mia", "Mia 2", "Bob"])
    for number in range(3):
        table.race("Mia 2", "z")
        all_solve(table, ["Mia", "Mia 2"])
        if number == words_first:
            table.merge("Ann", *merged)
            table.stop("Ann")
            break
        table.solve("Bob", table.secret)
        table.wait(4)
    else:
        table.merge("Ann", *merged)
    words = min(words_first + 1, 3)
    assert totals(table)[1:] == [(merged[1], words, words, 190 * words)]
    assert table[merged[1]].score == table[merged[1]].match_score == 190 * words
    assert (1, merged[1], 190 * words) in table.podium and len(table.podium) == 2


def test_points_of_an_earlier_match_are_not_taken_off_this_one():
    table = lesson(["Mia", "Mia 2"])
    all_solve(table, ["Mia", "Mia 2"])
    table.stop("Ann")
    table.start("Ann")
    table.solve("Mia 2", table.secret)
    table.merge("Ann", "Mia 2", "Mia")
    assert (table["Mia"].score, table["Mia"].match_score) == (440, 220)


def test_a_third_device_merges_too_even_after_all_have_left():
    table = dead_tablet()
    table.wait(10)
    for device in ("Mia 2", "Mia 3"):
        table.join(device)
        all_solve(table, [device, "Bob"])
        table.leave(device)
        table.wait(4)
    table.wait(600)
    table.merge("Ann", "Mia 3", "Mia 2")
    table.merge("Ann", "Mia 2", "Mia")
    assert totals(table)[1:] == [("Mia", 3, 3, 660)]
    table.join("Mia 3", called="Mia")
    assert table["Mia"].score == 660


def test_a_merge_keeps_a_teams_score_on_the_podium():
    table = lesson(["Mia", "Bob", "Mia 2"], play="teams", rounds=1)
    all_solve(table, ["Mia", "Bob"])
    table.wait(4)
    table.merge("Ann", "Mia 2", "Mia")
    assert table.podium == [(1, "Mia", 220), (2, "Bob", 200)] and table["Mia"].score == 220


def test_who_may_merge_whom():
    table = Table(players=["Ann", "Bob", "Cy", "Di"], bots=["easy"], start=False)
    table.kick("Ann", "Di")
    with refused("not_host"):
        table.merge("Bob", "Cy", "Bob")
    for pair in (("Bob", "Bob"), ("Ann", "Bob"), ("Bob", "Ann"), ("Di", "Bob")):
        with refused("no_such_player", "two different"):
            table.merge("Ann", *pair)
    table.merge("Ann", "Cy", "Bob")
    table.start("Ann")
    table.solve("Ann", "cabbage")
    assert [result.name for result in table.results] == ["Ann"]


def test_a_setter_is_not_merged_with_a_guesser_of_their_word():
    table = Table(players=["Ann", "Bob", "Cy"], mode="setter")
    table.skip("Ann")
    table.set_word("Bob", "kiwi")
    with refused("wrong_phase", "set this word"):
        table.merge("Ann", "Cy", "Bob")


def test_a_merge_cannot_give_two_people_one_name():
    table = dead_tablet()
    table.stop("Ann")
    table.wait(600)
    table.join("Other", called="Mia")
    with refused("name_taken"):
        table.merge("Ann", "Bob", "Mia")


def test_two_who_play_side_by_side_are_not_offered_as_one():
    table = lesson(["Sam", "Sam 2"])
    table.drop("Sam")
    assert table.shows(merge_offers=[])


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
