import pytest

from server.game import Dictionary
from server.game.rules import clocks, hosting
from server.game.rules.sight import pronounce
from server.game.step import Replay, seat_at
from shared.protocol import Pronunciation
from tests.support.lessons import WORDS, all_solve, lesson
from tests.support.table import Table, refused

DAY = 86_400


def test_the_word_goes_on_without_the_teacher_and_then_the_room_waits():
    table = lesson()
    table.drop("Ann")
    table.wait(60)
    all_solve(table)
    table.wait(3_600)
    assert table.shows(phase="reveal", host="Ann", ms_left=None) and table["Bob"].can == ["watch"]
    assert [note.key for note in table.state.notes] == ["note.waiting_for_owner"]
    table.join("Ann")
    table.wait(4)
    assert table.shows(phase="guessing", match_round=2)


def test_no_word_is_dealt_during_a_blip_of_the_teachers():
    table = lesson()
    all_solve(table)
    table.drop("Ann")
    table.wait(9)
    assert table.shows(phase="reveal")


def test_a_pause_outlasts_the_teachers_absence():
    table = lesson()
    table.pause("Ann")
    table.drop("Ann", "Bob", "Cy")
    table.join("Bob")
    table.wait(60)
    table.join("Ann")
    assert table.shows(paused=True, held=True)


def test_the_room_waits_for_a_day_at_most_however_pupils_come_and_go():
    table = lesson()
    table.drop("Ann")
    ends = table.now + DAY * 1000
    table.wait(DAY - 100)
    table.drop("Bob", "Cy")
    assert clocks.kept_until(table.room) == ends
    table.join("Bob")
    table.wait(99)
    assert not table.room.is_empty
    table.wait(1)
    assert table.room.is_empty


def test_the_room_closes_when_the_teacher_leaves():
    table = lesson()
    table.leave("Ann")
    assert table.room.is_empty


def test_there_is_no_vote_and_the_podium_stays_in_the_lobby():
    table = lesson(rounds=1)
    all_solve(table)
    assert table.shows(phase="reveal", podium=[])
    table.drop("Ann")
    table.wait(4)
    assert table.shows(phase="lobby") and table.podium == [(1, "Bob", 220), (2, "Cy", 200)]
    assert "start" not in table["Bob"].can


def test_becoming_a_lesson_ends_an_open_vote_and_keeps_words_off_the_leaderboard():
    table = Table()
    table.solve("Bob", "cabbage")
    table.configure("Ann", lesson=True)
    table.start("Ann")
    table.solve("Bob", "cabbage")
    assert table.shows(phase="reveal") and len(table.results) == 2


@pytest.mark.parametrize("order", ["listed", "shuffled"])
def test_an_own_list_is_played_whole_before_a_word_repeats(order):
    table, played = lesson(order=order, rounds=6), []
    for _ in range(6):
        played.append(table.secret)
        all_solve(table)
        table.wait(4)
    assert set(played[:3]) == set(played[3:]) == set(WORDS)
    assert order == "shuffled" or played == [*WORDS, *WORDS]


def test_the_lobby_says_when_the_settings_leave_only_a_part_of_the_list():
    table = Table(WORDS, start=False, order="listed")
    assert table.shows(notes=[])
    table.configure("Ann", difficulty="hard")
    assert "only 1 of the list's 3 words" in table.state.notes[0].message
    table.start("Ann")
    assert [table.secret] == table.packs["english"].pool(0, "hard")


def test_the_hint_can_be_the_question_and_is_shown_with_the_answer():
    assert lesson(hint_at="start").shows(to="Bob", hint="coffee, to go")
    table = lesson()
    assert table.shows(to="Bob", hint=None)
    all_solve(table)
    assert table.shows(to="Bob", hint="coffee, to go")


@pytest.mark.parametrize("seed", range(5))
def test_where_the_hint_is_the_question_a_pack_deals_words_that_have_one(seed):
    pack = Dictionary({"cat": "", "dog": "it barks", "ox": ""}, title="Animals")
    assert Table(pack, hint_at="start", seed=seed).shows(hint="it barks")


def own_list(words, **settings):
    return Table(words, ["Ann", "Bob"], start=False, list_id="own", lesson=True, play="race", **settings)


def use_list(table, words):
    table.packs["english"] = Dictionary(words)


def play_to_the_end(table):
    played = []
    while table.state.phase != "lobby":
        if table.state.phase == "guessing":
            played.append(table.secret)
        table.skip("Ann")
    return played


def test_rounds_follow_what_the_length_leaves_of_the_list():
    table = own_list(["ox", "cat", "dog", "wolf"], rounds=4)
    table.configure("Ann", length=3)
    assert table.shows(match_rounds=2)
    table.configure("Ann", length=0)
    assert table.shows(match_rounds=4, notes=[])
    table.configure("Ann", rounds=3)
    table.configure("Ann", length=3)
    assert table.shows(match_rounds=3)


def test_the_lobby_says_when_the_list_is_longer_than_the_match():
    table = own_list([a + b for a in "abcdef" for b in "abcdefghij"], rounds=50)
    assert [note.message for note in table.state.notes] == ["This match plays 50 of the list's 60 words."]


def test_a_shorter_list_in_mid_match_is_played_whole():
    table = own_list(["ox", "cat", "dog", "wolf"], rounds=4)
    table.start("Ann")
    for _ in range(5):
        table.skip("Ann")
    use_list(table, ["hen", "pig"])
    table.configure("Ann", words=["hen", "pig"], rounds=2)
    assert table.shows(match_round=3, match_rounds=5)
    assert sorted(play_to_the_end(table)) == ["hen", "pig"]
    table.start("Ann")
    assert table.shows(match_round=1, match_rounds=2)


@pytest.mark.parametrize("seed", range(8))
def test_after_a_stop_the_rest_of_the_list_comes_first_and_no_word_twice(seed):
    words = ["ox", "cat", "dog", "wolf", "hen"]
    table = own_list(words, rounds=5, seed=seed)
    table.start("Ann")
    first = [table.secret]
    table.skip("Ann")
    table.skip("Ann")
    first.append(table.secret)
    table.stop("Ann")
    table.start("Ann")
    second = play_to_the_end(table)
    assert sorted(second) == sorted(words) and set(second[3:]) == set(first)


@pytest.mark.parametrize("stops_first", [True, False])
def test_the_missed_words_are_played_in_one_step(stops_first):
    table = lesson(length=0)
    table.solve("Bob", "café")
    table.race("Cy", "z")
    table.skip("Ann")
    table.wait(4)
    all_solve(table)
    if stops_first:
        table.stop("Ann")
    replay = Replay(hosting.wishes_for(table.report.missed))
    use_list(table, {"café": "coffee, to go"})
    with refused("not_host"):
        table.send("Bob", replay)
    table.send("Ann", replay)
    assert table.shows(phase="guessing", match_round=1, match_rounds=1) and table.secret == "café"
    all_solve(table)
    assert sorted((word.word, word.attempt) for word in table.report.words) == [("café", 1), ("café", 2), ("ox", 1)]
    with refused("wrong_phase", "Everyone found every word"):
        hosting.wishes_for(table.report.missed)


def test_a_spoken_word_has_its_hint_from_the_start_and_only_a_watching_owner_hears_it():
    table = lesson(speak=True, hints=False)
    table.join("Projector", watch=True)
    assert table.shows(to="Bob", hint="coffee, to go")
    assert pronounce(table.room, seat_at(table.room, "Ann")) == Pronunciation("café", "")
    table.configure("Ann", speak=False)
    assert "pronounce" in table["Ann"].can
    table.watch("Ann", False)
    for name in ("Ann", "Bob", "Projector"):
        with refused("not_host", "while watching"):
            pronounce(table.room, seat_at(table.room, name))


def test_speech_needs_the_setting_and_classic_mode():
    table = lesson()
    with refused("wrong_phase", "not said aloud"):
        pronounce(table.room, seat_at(table.room, "Ann"))
    with refused("bad_settings", "classic"):
        table.configure("Ann", speak=True, mode="setter")


@pytest.mark.parametrize(
    ("change", "rounds"),
    [({"words": list(WORDS)}, 4), ({"lives": 5}, 3), ({"words": list(WORDS), "rounds": 2}, 2)],
)
def test_only_a_new_list_that_is_to_be_played_whole_makes_the_match_longer(change, rounds):
    table = lesson()
    table.configure("Ann", **change)
    assert table.shows(match_round=1, match_rounds=rounds)


def test_the_missed_words_are_played_whatever_chose_among_the_words_before():
    table = lesson(length=2, difficulty="easy", play="together", mode="evil")
    table.send("Ann", Replay(wishes := hosting.wishes_for(["café", "ox", "cat"])))
    settings = table.state.settings
    assert (settings.mode, settings.length, settings.difficulty, settings.rounds) == ("classic", 0, "any", 3)
    assert wishes.words == ["café", "ox", "cat"]


@pytest.mark.parametrize("seed", range(4))
def test_a_list_of_two_never_deals_one_word_twice_in_a_row(seed):
    table, dealt = Table(["ox", "cat"], seed=seed), []
    for _ in range(6):
        dealt.append(table.secret)
        table.stop("Ann")
        table.start("Ann")
    assert dealt == dealt[:2] * 3


def test_a_pupil_who_left_comes_back_to_a_new_match_without_the_last_ones_points():
    table = lesson()
    all_solve(table)
    points = table["Bob"].score
    table.leave("Bob")
    table.stop("Ann")
    table.start("Ann")
    table.join("Bob")
    assert (table["Bob"].score, table["Bob"].match_score) == (points, 0)
