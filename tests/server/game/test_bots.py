import pytest

from server.game.spelling import search
from server.words import packs
from tests.support.table import Table

LEVELS = ["easy", "normal", "hard"]


def bot_alone(words, level, wait=0, **settings):
    table = Table(words, ["Ann"], bots=[level], start=False, **settings)
    table.watch("Ann")
    table.start("Ann")
    table.wait(wait)
    return table


def bot_against(word, words, level, **settings):
    table = Table(words, ["Ann"], bots=[level], mode="setter", **settings)
    table.set_word("Ann", word)
    table.wait(60)
    return table


def moves(table):
    return [event.letter or event.type for event in table.events if event.type in ("guessed", "solved", "solve_failed")]


def test_a_bot_takes_about_a_second_and_shows_no_clock():
    table = bot_alone("cabbage", "hard", turn_seconds=0)
    table.wait(0.699)
    assert table.shows(guesses=0, turn="Bolt", ms_left=None)
    table.wait(0.601)
    assert table.shows(guesses=1)


def test_hard_picks_the_letter_in_most_of_the_fitting_words():
    table = bot_against("jug", ["jug", "mud", "bus", "tee", "eerie", "geese", "melee"], "hard")
    assert moves(table)[0] == "u"


def test_of_equally_likely_letters_hard_picks_the_one_that_tells_most():
    assert moves(bot_alone(["eat", "eta"], "hard", wait=2))[0] == "a"


def test_a_bot_solves_when_it_is_sure_and_half_the_word_shows():
    table = bot_alone("cabbage", "hard")
    table.wait(60)
    assert moves(table) == ["e", "a", "c", "solved"]


def test_a_bot_that_joined_late_only_guesses():
    table = Table("cabbage", ["Ann"])
    table.add_bot("Ann", "hard")
    table.watch("Ann")
    table.wait(60)
    assert sorted(moves(table)) == list("abceg")


def test_a_bot_is_never_sure_on_a_list_too_long_to_search(monkeypatch):
    monkeypatch.setattr(search, "MOST_SEARCHED", 1)
    for seed in range(6):
        table = bot_alone(["cabbage", "cabbagy"], "hard", seed=seed)
        table.wait(60)
        assert table.shows(phase="lobby")
        assert not {"solved", "solve_failed"} & set(moves(table))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("word", ["cabbagy", "qzx", "it's a 2-way"])
def test_bots_play_on_when_a_setters_word_is_in_no_list(word, level):
    table = bot_against(word, "cabbage", level)
    assert table.shows(phase="voting", word=word)
    assert "solve_failed" not in moves(table)


def test_a_setters_word_need_not_have_the_rooms_difficulty():
    table = bot_against("jazz", ["relations", "plant", "jazz"], "hard", difficulty="easy")
    assert table.shows(outcome="won", misses=[])


def test_with_no_fitting_word_and_no_model_a_bot_tries_the_languages_commonest_letters():
    assert moves(bot_against("юг", ["яблоко", "ёжик"], "hard", language="ru"))[:2] == ["а", "о"]


def test_each_level_wins_clearly_more_than_the_one_below():
    def wins(level):
        table = bot_alone(packs.load("english"), level, rounds=50)
        table.wait(3600)
        assert "solve_failed" not in moves(table)
        return sum(event.outcome == "won" for event in table.events)

    easy, normal, hard = map(wins, LEVELS)
    assert easy + 5 < normal < hard - 5
