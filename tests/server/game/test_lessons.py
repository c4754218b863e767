import pytest

from server.game import Dictionary
from server.game.rules import clocks
from shared.settings import for_a_lesson
from tests.support.table import Table

DAY = 86_400
WORDS = {"café": "coffee, to go", "ox": "", "cat": "=purrs"}


def lesson(pupils=("Bob", "Cy"), **settings):
    settings = for_a_lesson(len(WORDS)) | {"order": "listed"} | settings
    table = Table(
        WORDS, ["Ann", *pupils], start=False, list_id="own", alphabet="abcdefghijklmnopqrstuvwxyz", **settings
    )
    table.watch("Ann")
    table.start("Ann")
    return table


def all_solve(table):
    for name in ("Bob", "Cy"):
        table.solve(name, table.secret)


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


def test_the_report_matches_figures_worked_out_by_hand():
    table = lesson(["Zoë", "=1+1", "Quiet"], bots=["hard"])
    table.race("Zoë", "cxafe")
    table.race("=1+1", "az")
    table.solve("=1+1", "cake")
    table.solve("=1+1", "cave")
    table.skip("Ann")
    table.wait(4)
    table.solve("=1+1", "ox")
    table.race("Zoë", "ox")
    table.join("Late")
    table.solve("Late", "ox")
    table.skip("Ann")
    table.wait(4)
    table.race("Zoë", "cat")

    made = table.report
    assert made.csv.splitlines() == [
        "round,word,hint,player,guesses,misses,found,points,wrong_answers",
        '1,café,"coffee, to go",Zoë,5,1,yes,210,',
        '1,café,"coffee, to go",\'=1+1,2,1,no,5,cake; cave',
        '1,café,"coffee, to go",Quiet,0,0,no,0,',
        "2,ox,,Zoë,2,0,yes,200,",
        "2,ox,,'=1+1,0,0,yes,220,",
        "2,ox,,Quiet,0,0,no,0,",
        "2,ox,,Late,0,0,yes,190,",
    ]
    assert [(word.word, word.found, word.players, word.misses) for word in made.words] == [
        ("café", 1, 3, 2),
        ("ox", 3, 4, 0),
    ]
    assert [(each.name, each.words, each.found, each.points, each.took_part) for each in made.players] == [
        ("=1+1", 2, 1, 225, True),
        ("Late", 1, 1, 190, True),
        ("Quiet", 2, 0, 0, False),
        ("Zoë", 2, 2, 410, True),
    ]
    assert [(wrong.word, wrong.answer) for wrong in made.players[0].wrong_answers] == [
        ("café", "cake"),
        ("café", "cave"),
    ]
    assert made.missed == ["café\tcoffee, to go"]  # only Quiet did not find ox


def test_the_hardest_words_come_first_and_one_that_was_since_found_is_no_longer_missed():
    table = lesson(rounds=4)
    for misses in ("z", "", "zq", ""):
        table.race("Bob", misses)
        table.skip("Ann") if misses else all_solve(table)
        table.wait(4)
    made = table.report
    assert [word.round for word in made.words] == [3, 1, 2, 4]
    assert made.missed == ["cat\t=purrs"] and "3,cat,'=purrs,Bob,2,2,no,0," in made.csv


def test_a_word_stopped_before_any_move_has_no_rows():
    table = Table(play="race")
    table.stop("Ann")
    made = table.report
    assert "cabbage" not in made.csv and made.words == made.missed == made.players == []
