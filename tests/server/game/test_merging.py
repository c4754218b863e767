"""Making one person of two seats."""

import pytest

from server.game.rules import merging
from shared.protocol import MergeOffer, Readmit
from tests.support.lessons import all_solve, lesson, totals
from tests.support.table import Table, refused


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


def test_someone_who_has_left_is_not_merged_with_herself():
    table = dead_tablet()
    table.wait(600)
    with refused("no_such_player", "two different"):
        table.merge("Ann", "Mia", "Mia")


@pytest.mark.parametrize("play", ["race", "teams", "together"])
def test_a_second_device_that_had_to_watch_takes_over_the_seat_and_the_board(play):
    table = lesson(["Mia", "Bob"], play=play, keep_turn=True)
    table.configure("Ann", max_players=2)
    table.guess("Mia", "c")
    team = table["Mia"].team
    table.drop("Mia")
    table.join("Mia 2")
    table.merge("Ann", "Mia 2", "Mia")
    assert table.shows("c???", to="Mia 2", players=["Bob", "Mia"]) and table["Mia"].why is None
    table.solve("Mia 2", "café")
    table.stop("Ann")
    assert table["Mia"].team == team and totals(table)[1][:3] == ("Mia", 1, 1)


@pytest.mark.parametrize("merged", [("Mia 2", "Mia"), ("Mia", "Mia 2")])
def test_of_two_tries_without_a_move_the_score_and_the_report_count_the_same(merged):
    table = lesson(["Bob", "Cy", "Mia", "Mia 2"], play="teams")
    all_solve(table, ["Cy", "Bob"])
    table.merge("Ann", *merged)
    assert totals(table)[2] == (merged[1], 1, 1, 200) and table[merged[1]].score == 200


def test_a_device_that_was_away_for_the_whole_word_does_not_take_her_off_her_board():
    table = lesson(["Bob", "Cy", "Mia"], play="teams")
    table.drop("Mia")
    table.skip("Ann")
    table.wait(4)
    table.join("Mia 2")
    table.solve("Bob", "ox")
    table.merge("Ann", "Mia 2", "Mia")
    table.solve("Cy", "ox")
    assert totals(table)[2] == ("Mia", 1, 1, 200)


@pytest.mark.parametrize(("has_second_device", "words"), [(False, 1), (True, 2)])
def test_a_merge_gives_a_row_only_if_one_of_her_devices_was_connected(has_second_device, words):
    table = lesson(["Bob", "Mia", "Tablet"])
    table.configure("Ann", max_players=3)
    all_solve(table, ["Bob", "Mia", "Tablet"])
    table.drop("Mia", "Tablet")
    table.wait(4)
    if has_second_device:
        table.join("Phone")
    table.merge("Ann", "Phone" if has_second_device else "Tablet", "Mia")
    table.solve("Bob", "ox")
    table.skip("Ann")
    assert totals(table)[1][:3] == ("Mia", 1, words)


def test_the_podium_has_the_points_of_both_devices_under_the_seat_that_stays():
    table = dead_tablet()
    table.join("Mia 2")
    all_solve(table, ["Mia 2", "Bob"])
    table.stop("Ann")
    table.merge("Ann", "Mia 2", "Mia")
    assert table.podium == [(1, "Mia", 440), (2, "Bob", 400)] and table.state.podium[0].player == table["Mia"].id


def test_a_pupil_who_moved_only_on_her_old_device_stays_in_the_report_when_she_leaves():
    table = dead_tablet()
    table.join("Mia 2")
    table.merge("Ann", "Mia 2", "Mia")
    table.leave("Mia 2")
    table.join("Mia 2")
    table.skip("Ann")
    assert table["Mia"].score == 220


def test_a_seat_that_is_held_stays_rather_than_one_that_was_given_up():
    table = dead_tablet()
    table.wait(600)
    table.join("Phone", called="Mia")
    table.drop("Phone")
    table.merge("Ann", "Phone", "Mia")
    assert table.shows(players=["Bob", "Mia"])


def test_two_merged_pupils_stay_apart_and_a_kick_reaches_both_of_ones_tokens():
    table = lesson(["Bob", "Bob 2", "Mia", "Mia 2"])
    all_solve(table, ["Bob", "Mia", "Bob 2", "Mia 2"])
    table.merge("Ann", "Bob 2", "Bob")
    table.merge("Ann", "Mia 2", "Mia")
    assert totals(table) == [("Bob", 1, 1, 220), ("Mia", 1, 1, 200)]
    table.kick("Ann", "Mia 2")
    assert totals(table) == [("Bob", 1, 1, 220)]
    with refused("kicked"):
        table.join("Mia")
    table.send("Ann", Readmit())
    table.join("Mia")
    assert table["Mia"].score == 200


def test_a_pupil_whose_name_is_still_held_back_is_offered_too():
    table = lesson()
    table.join("Mia")
    table.drop("Mia")
    table.join("Mia 2")
    assert [offer.into for offer in table.state.merge_offers] == [table.id_of("Mia")]


def test_a_room_remembers_only_so_many_merged_tokens(monkeypatch):
    monkeypatch.setattr(merging, "MOST_ALIASES", 2)
    table = Table(players=["Ann", "Mia"], start=False)
    for device in ("Tablet", "Phone", "Laptop"):
        table.join(device)
        table.drop(device)
        table.merge("Ann", device, "Mia")
    assert list(table.room.aliases) == ["key of Phone", "key of Laptop"]


def test_a_merge_after_a_team_match_leaves_the_team_its_points_and_one_row():
    table = Table(players=["Ann", "Bob", "Cy", "Di"], play="teams")
    table.solve("Bob", "cabbage")
    table.solve("Ann", "cabbage")
    points = {row.team: row.score for row in table.state.podium}
    table.watch("Bob")
    table.drop("Di")
    table.merge("Ann", "Di", "Bob")
    assert [(row.player, row.score) for row in table.state.podium if row.team == 2] == [(table["Bob"].id, points[2])]


def test_a_merge_is_offered_only_with_the_one_absent_pupil_of_that_name():
    table = lesson(["Bob", "Mia", "Tom"])
    all_solve(table, ["Bob", "Tom"])
    table.drop("Bob", "Mia")
    table.kick("Ann", "Tom")
    for device, name in (("a", "Zoe"), ("b", "Tom 2"), ("c", "Ann 2"), ("d", "Mia 2")):
        table.join(device, name)
    assert table.shows(merge_offers=[MergeOffer(table.id_of("d"), table.id_of("Mia"), "Mia")])
