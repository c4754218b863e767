import pytest

from server.game.rules import clocks
from server.game.rules.seating import Enter
from server.game.step import Tick
from tests.support.table import Table, refused

THREE = ["Ann", "Bob", "Cy"]


def test_the_first_word_waits_for_the_host():
    table = Table(start=False)
    table.wait(3600)
    assert table.shows(phase="lobby", round=None, turn=None, ms_left=None)
    with refused("not_host", "Ann"):
        table.start("Bob")
    table.start("Ann")
    assert table.shows("???????", phase="guessing", turn="Ann", ms_left=30_000)


def test_the_turn_passes_after_every_guess():
    table, turns = Table("cabbage", THREE), []
    for letter in "azbx":
        turns.append((table.state.turn.number, table.turn))
        table.play(letter)
    assert turns == [(1, "Ann"), (2, "Bob"), (3, "Cy"), (4, "Ann")]


def test_with_keep_turn_a_hit_gives_a_new_turn_and_a_new_clock():
    table = Table("cabbage", keep_turn=True)
    table.wait(20)
    table.guess("Ann", "a", turn=1)
    assert table.shows(turn="Ann", ms_left=30_000)
    with refused("stale_turn"):
        table.guess("Ann", "b", turn=1)
    table.guess("Ann", "z", turn=2)
    assert table.shows(turn="Bob")


def test_the_order_and_the_turn_number_carry_on_to_the_next_word():
    table = Table("ox", THREE)
    table.play("ox")
    table.vote(Ann=True, Bob=True, Cy=True)
    assert table.shows(number=2, turn="Cy")
    assert table.state.turn.number == 3


def test_a_latecomer_sits_last_and_may_guess_but_not_solve():
    table = Table("cabbage")
    table.join("Cy")
    table.play("ab")
    with refused("not_your_turn", "joined during this word"):
        table.solve("Cy", "cabbage")
    table.guess("Cy", "c")
    table.solve("Ann", "cabbage")
    table.vote(Ann=True, Bob=True, Cy=True)
    assert "solve" in table["Cy"].can


def test_the_turn_skips_a_player_who_left():
    table = Table("cabbage", THREE)
    table.guess("Ann", "a")
    table.leave("Bob")
    assert table.shows("?a??a??", turn="Cy", lives_left=7, players=["Ann", "Cy"])


def test_a_timeout_passes_the_turn_and_costs_no_life():
    table = Table()
    table.wait(29.999)
    assert table.shows(turn="Ann", ms_left=1)
    table.wait(0.001)
    assert table.shows(turn="Bob", lives_left=7, ms_left=30_000)


def test_a_guess_and_a_timeout_at_the_same_instant_move_the_turn_once():
    table = Table("cabbage", THREE)
    table.now += 30_000
    with refused("stale_turn"):
        table.guess("Ann", "a", turn=1)
    table.send("", Tick())
    table.send("", Tick())
    assert table.shows("???????", turn="Bob")


def test_what_is_overdue_expires_before_a_command():
    table = Table("cabbage", THREE)
    table.now += 30_000
    table.guess("Bob", "a")
    assert [event.type for event in table.state.events] == ["timed_out", "guessed"]


def test_two_timeouts_in_a_row_make_a_watcher_who_can_come_back():
    table = Table("cabbage")
    table.guess("Ann", "a")
    score = table["Ann"].score
    for letter in "bc":
        table.guess("Bob", letter)
        table.wait(30)
    assert table.shows(watchers=["Ann"], turn="Bob")
    table.watch("Ann", on=False)
    table.guess("Bob", "g")
    assert table.shows(turn="Ann")
    assert table["Ann"].score == score


def test_a_guess_between_two_timeouts_saves_the_seat():
    table = Table("cabbage")
    table.wait(30)
    table.play("abc")
    table.wait(30)
    assert table.shows(watchers=[], turn="Bob")


def test_the_room_pauses_when_every_human_has_timed_out():
    table = Table("cabbage", THREE)
    table.wait(3600)
    assert table.shows(paused=True, turn=None, ms_left=None, watchers=[], lives_left=7)
    with refused("wrong_phase", "paused"):
        table.guess("Ann", "a", turn=1)
    table.start("Cy")
    assert table.shows(paused=False, turn="Ann", number=1)
    table.wait(30)
    assert table.shows(paused=False, turn="Bob", watchers=[])


def test_bots_do_not_play_on_for_someone_who_walked_away():
    table = Table("cabbage", ["Ann"], bots=["hard"])
    table.wait(3600)
    assert table.shows(paused=True, guesses=0)


def test_someone_alone_loses_a_life_at_each_timeout():
    table = Table("cabbage", ["Ann"], lives=3)
    table.wait(60)
    assert table.shows(lives_left=1, turn="Ann", paused=False, guesses=0)
    table.wait(30)
    assert table.shows(outcome="lost", word="cabbage")


def test_with_no_clock_the_host_can_skip_a_player_who_stalls():
    table = Table(turn_seconds=0)
    table.guess("Ann", "a")
    table.wait(3600)
    assert table.shows(turn="Bob", ms_left=None)
    with refused("not_host"):
        table.skip("Bob")
    table.skip("Ann")
    assert table.shows(turn="Ann", lives_left=7)


def test_a_blip_costs_nothing():
    table = Table()
    table.drop("Ann")
    table.wait(9.999)
    assert not table["Ann"].connected
    table.join("Ann")
    table.wait(5)
    assert table["Ann"].connected
    assert table.shows(turn="Ann", host="Ann", players=["Ann", "Bob"])


def test_after_ten_seconds_a_dropped_player_is_skipped_and_the_host_moves_on():
    table = Table("cabbage", THREE)
    table.drop("Ann")
    table.wait(10)
    assert table.shows(turn="Bob", host="Bob")
    table.play("ab")
    assert table.shows(turn="Bob")


@pytest.mark.parametrize(("seconds", "kept"), [(599.999, True), (600, False)])
def test_seat_and_score_are_held_for_ten_minutes(seconds, kept):
    table = Table("cabbage", turn_seconds=0)
    table.play("ab")
    table.drop("Bob")
    table.wait(seconds)
    table.join("Bob")
    assert (table["Bob"].id, table["Bob"].score) == (("p2", 40) if kept else ("p3", 0))


def test_the_late_close_of_an_old_socket_unseats_nobody():
    table = Table()
    table.send("Ann's new socket", Enter("key of Ann", "Ann"))
    before = table.room
    table.drop("Ann")
    assert table.room is before
    with refused("not_joined"):
        table.guess("Ann", "a")
    table.guess("Ann's new socket", "a")
    assert table.shows(turn="Bob")


def test_a_round_that_nobody_can_play_ends_after_thirty_seconds_and_counts_for_nobody():
    table = Table("cabbage")
    table.solve("Ann", "baggage")
    table.drop("Bob")
    table.wait(10 + 29.999)
    assert table.shows(phase="guessing", turn=None)
    table.wait(0.001)
    assert table.shows(phase="voting", word="cabbage")
    assert table.results == []


def test_taking_a_seat_rescues_a_round_that_nobody_could_play():
    table = Table("cabbage", ["Ann"], turn_seconds=0)
    table.watch("Ann")
    table.wait(29)
    table.watch("Ann", on=False)
    table.wait(60)
    assert table.shows(turn="Ann", outcome=None)


def test_with_no_human_connected_nothing_moves_and_then_all_starts_afresh():
    table = Table("cabbage", bots=["hard"])
    table.wait(25)
    table.drop("Ann")
    table.wait(4)
    table.drop("Bob")
    table.wait(7200)
    assert table.shows(paused=True, ms_left=None, guesses=0)
    table.join("Bob")
    assert table.shows(paused=False, turn="Ann", host="Ann", ms_left=30_000)
    table.wait(9.999)
    assert table.shows(turn="Ann")
    table.wait(0.001)
    assert table.shows(turn="Bob", players=["Ann", "Bob", "Bolt"])


def test_the_time_that_a_server_was_down_costs_nobody_a_turn():
    table = Table()
    table.now += 3_600_000
    table.drop("Ann", "Bob")
    table.join("Ann")
    assert table.shows(turn="Ann", ms_left=30_000, players=["Ann", "Bob"])


@pytest.mark.parametrize(("played", "kept_ms"), [(True, 86_400_000), (False, 600_000)])
def test_how_long_a_deserted_room_is_kept(played, kept_ms):
    table = Table(start=played)
    assert clocks.kept_until(table.room) is None
    table.drop("Ann", "Bob")
    assert clocks.kept_until(table.room) == table.now + kept_ms


def test_a_room_with_only_bots_is_empty():
    table = Table(bots=["easy"])
    table.leave("Ann")
    assert not table.room.is_empty
    table.leave("Bob")
    assert table.room.is_empty


def test_another_clock_does_not_cut_the_grace_short():
    table = Table(players=["Ann", "Bob", "Cy"])
    table.wait(28)
    table.drop("Bob")
    table.wait(3)
    assert table.shows(turn="Bob")


def test_the_benched_are_told_why_and_sit_down_with_a_clean_slate():
    table = Table()
    for letter in "zq":
        table.wait(30)
        table.guess("Bob", letter)
    assert table["Ann"].why == "why.benched"
    table.watch("Ann", on=False)
    table.guess("Bob", "c")
    table.wait(30)
    assert table.shows(watchers=[])
