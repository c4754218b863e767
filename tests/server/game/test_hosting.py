"""The owner, whoever stands in for them, and the host's commands."""

import pytest

from server.game import Dictionary
from shared.limits import PEOPLE_IN_ROOM
from shared.protocol import Readmit
from tests.support.table import Table, refused

THREE = ["Ann", "Bob", "Cy"]


def notes(table):
    return [note.key for note in table.state.notes]


def test_the_owner_is_host_again_however_late_and_whatever_the_stand_in_did():
    table = Table(players=THREE, turn_seconds=0)
    table.guess("Ann", "a")
    table.drop("Ann")
    table.wait(10)
    for number in range(PEOPLE_IN_ROOM - 3):
        table.join(f"Pupil {number}")
    table.configure("Bob", password="keep out", locked=True)
    table.wait(7 * 86_400)
    assert table.shows(host="Bob", owner="p1")
    table.join("Ann")
    assert table.shows(host="Ann") and table["Ann"].score == 20


def test_a_stand_in_has_none_of_the_owners_rights():
    table = Table()
    table.drop("Ann")
    table.wait(10)
    with refused("not_host", "Ann owns this room"):
        table.kick("Bob", "Ann")
    for change in ({"lesson": True}, {"words": ["cat"]}, {"words": []}):
        with refused("not_host", "owner, Ann"):
            table.configure("Bob", **change)
    table.configure("Bob", lesson=False, lives=3)
    assert not {"report", "words"} & set(table["Bob"].can)


def test_leaving_gives_the_room_away():
    table = Table()
    table.leave("Ann")
    table.join("Ann")
    assert table.shows(host="Bob", owner="p2") and "report" in table["Bob"].can


def test_some_settings_take_effect_at_once_and_the_others_with_the_next_word():
    table = Table({"cabbage": "a vegetable"}, rounds=2)
    table.configure("Ann", locked=True, chat=False)
    with refused("locked"):
        table.join("Cy")
    with refused("chat_off"):
        table.chat("Bob", "hello")
    assert notes(table) == []
    table.configure("Ann", lives=1, play="race", keep_turn=True, hint_at="start")
    assert table.state.events[0].changes == {"lives": 1, "play": "race", "keep_turn": True, "hint_at": "start"}
    table.play("za")
    assert table.shows(lives_left=6, turn="Ann", boards=[], hint=None) and notes(table) == ["note.next_word"]
    table.solve("Bob", "cabbage")
    table.wait(4)
    assert table.shows(to="Bob", lives_left=1, turn="Bob", hint="a vegetable", notes=[])


def test_fewer_rounds_than_have_been_played_end_the_match_with_this_word():
    table = Table(rounds=5)
    table.solve("Ann", "cabbage")
    table.wait(4)
    table.configure("Ann", rounds=1)
    assert table.shows(match_round=2, match_rounds=2)
    table.solve("Ann", "cabbage")
    assert table.shows(phase="voting")


def test_another_mode_while_a_word_is_being_chosen_deals_at_once():
    table = Table(mode="setter")
    table.configure("Ann", mode="classic")
    assert table.shows("???????", turn="Ann", chooser=None)


def test_a_new_list_keeps_the_players_the_scores_and_the_word_in_play():
    table = Table("cabbage", rounds=2, bots=["hard"])
    table.play("ab")
    table.packs["english"] = Dictionary(["ox"])
    table.configure("Ann", words=["ox"])
    table.wait(1.3)
    table.solve("Bob", "cabbage")
    table.wait(4)
    assert (table.secret, table.room.used, table["Ann"].score) == ("ox", (), 20)


def test_a_pause_stops_every_clock_and_move_until_the_host_ends_it():
    table = Table(bots=["hard"])
    table.wait(20)
    with refused("not_host"):
        table.pause("Bob")
    table.pause("Ann")
    table.wait(3_600)
    table.pause("Ann")
    assert table.shows(paused=True, held=True, ms_left=None, turn=None, guesses=0)
    assert "start" in table["Ann"].can and table["Bob"].can == ["watch"]
    with refused("not_host"):
        table.start("Bob")
    for move in (lambda: table.guess("Ann", "a"), lambda: table.solve("Bob", "cabbage"), lambda: table.skip("Ann")):
        with refused("wrong_phase", "paused"):
            move()
    table.pause("Ann", on=False)
    table.pause("Ann", on=False)
    assert table.shows(paused=False, turn="Ann", ms_left=10_000)


def test_a_phone_that_sleeps_through_a_pause_keeps_its_seat():
    table = Table(play="race", word_seconds=0)
    table.drop("Bob")
    table.wait(100)
    table.pause("Ann")
    table.wait(3_600)
    table.start("Ann")
    table.wait(499)
    assert table.shows(players=["Ann", "Bob"])
    table.wait(1)
    assert table.shows(players=["Ann"])


def test_a_stand_in_can_end_the_pause_of_a_host_who_is_gone():
    table = Table()
    table.pause("Ann")
    table.drop("Ann")
    table.wait(10)
    table.start("Bob")
    assert table.shows(turn="Bob", ms_left=30_000)


def test_stop_shows_the_word_and_goes_to_the_lobby_with_the_podium_so_far():
    table = Table(rounds=5)
    table.solve("Bob", "cabbage")
    table.wait(4)
    table.pause("Ann")
    table.stop("Ann")
    assert table.shows(phase="lobby", word="cabbage", paused=False)
    assert table.podium == [(1, "Bob", 105), (2, "Ann", 0)]
    assert table.state.events[-1].reason == "Ann stopped the match."
    with refused("wrong_phase", "not started"):
        table.stop("Ann")


def test_a_match_that_is_stopped_before_its_first_word_has_no_podium():
    table = Table(mode="setter", play="race")
    table.stop("Ann")
    assert table.shows(phase="lobby", podium=[], round=None)


def test_a_skip_is_told_as_one_and_benches_nobody():
    table = Table()
    for _ in range(6):
        table.skip("Ann")
    assert table.told() == ["skipped"] and table.shows(watchers=[], paused=False)


def test_a_skip_costs_no_life_even_alone():
    table = Table(players=["Ann"])
    table.skip("Ann")
    assert table.shows(lives_left=7, turn="Ann")


@pytest.mark.parametrize(
    ("settings", "seen"), [({}, {"turn": 1}), ({"mode": "setter"}, {"player": "p1"}), ({"play": "race"}, {"turn": 1})]
)
def test_a_double_tap_skips_once(settings, seen):
    table = Table(players=THREE, **settings)
    table.skip("Ann", **seen)
    with refused("stale_turn", "nothing was skipped"):
        table.skip("Ann", **seen)


def test_a_kicked_name_leaves_the_podium_which_is_otherwise_as_it_was():
    table = Table(players=THREE, play="race")
    for name in ("Bob", "Cy", "Ann"):
        table.solve(name, "cabbage")
    table.leave("Cy")
    table.join("Di")
    table.kick("Ann", "Bob")
    assert table.podium == [(1, "Cy", 200), (2, "Ann", 190)]


def test_readmit_forgets_the_kicks():
    table = Table(players=THREE)
    table.kick("Ann", "Bob")
    assert "readmit" in table["Ann"].can
    with refused("not_host"):
        table.send("Cy", Readmit())
    table.send("Ann", Readmit())
    table.join("Bob")
    assert table.shows(players=["Ann", "Cy", "Bob"])


def test_solving_can_be_kept_to_ones_turn():
    table = Table(solving="turn")
    with refused("not_your_turn", "only on your turn"):
        table.solve("Bob", "cabbage")
    table.solve("Ann", "baggage")
    table.solve("Bob", "cabbage")
    assert table.shows(outcome="won")


def test_the_lobby_offers_a_race_to_a_long_queue_and_a_word_each_to_setters():
    table = Table(players=[f"Pupil {number}" for number in range(8)], start=False)
    assert table.shows(offers=[])
    table.join("Zed")
    table.configure("Pupil 0", mode="setter")
    offers = {offer.key: offer.settings for offer in table.state.offers}
    assert offers == {"offer.race": {"play": "race"}, "offer.everyone_sets": {"rounds": 9}}


def test_the_state_says_whom_the_turn_comes_to():
    table = Table(players=[f"Pupil {number}" for number in range(1, 12)])
    table.play("abcxy")
    table.solve("Pupil 8", "cabbade")
    table.watch("Pupil 2")
    table.drop("Pupil 3")
    table.wait(10)
    assert [player.id for player in table.state.players if not player.in_line] == ["p2", "p3", "p8"]


def test_a_setters_language_gives_the_keys():
    table = Table(mode="setter", start=False)
    with refused("bad_settings", "no language with the code"):
        table.configure("Ann", language="klingon")
    table.configure("Ann", language="pl")
    table.start("Ann")
    table.set_word("Ann", "żółw")
    table.play("lł")
    assert table.shows("??ł?", language="pl", misses=["l"])


def test_a_stall_of_the_server_is_a_pause():
    table = Table(players=["Ann"])
    table.stall(3_600)
    assert table.shows(lives_left=7, ms_left=30_000)


@pytest.mark.parametrize(
    "change",
    [
        {"rounds": 3},
        {"vote_seconds": 5},
        {"picture": "snowman"},
        {"locked": True},
        {"chat": False},
        {"listed": False},
        {"max_players": 5},
        {"lesson": True},
    ],
    ids=str,
)
def test_a_setting_that_changes_at_once_is_not_said_to_wait(change):
    table = Table()
    table.configure("Ann", **change)
    assert table.shows(notes=[])


def test_stopping_at_the_second_setter_shows_a_podium_whose_medals_need_points():
    table = Table(mode="setter", rounds=2)
    table.set_word("Ann", "cabbage")
    table.solve("Bob", "cabbage")
    table.wait(4)
    table.stop("Ann")
    assert [(row.name, row.medal) for row in table.state.podium] == [("Bob", True), ("Ann", False)]


@pytest.mark.parametrize(
    ("count", "mode", "offers"), [(1, "setter", []), (2, "setter", ["offer.everyone_sets"]), (9, "evil", [])]
)
def test_an_offer_is_made_only_where_it_could_be_taken(count, mode, offers):
    table = Table(players=[f"Pupil {number}" for number in range(count)], mode=mode, rounds=3, start=False)
    assert [offer.key for offer in table.state.offers] == offers


def test_a_latecomer_is_in_line_and_one_who_finds_no_seat_is_told_so():
    table = Table(max_players=3)
    table.join("Cy")
    table.join("Di")
    assert [(table[name].why, table[name].in_line) for name in ("Cy", "Di")] == [
        ("why.late", True),
        ("why.full", False),
    ]
    assert {"kick", "rename", "watch"} <= set(table["Ann"].can)
