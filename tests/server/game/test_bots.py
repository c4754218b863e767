import pytest
from msgspec.structs import replace

from server.game import Dictionary
from server.game.spelling import search
from server.game.spelling.keyboards import commonest_first
from server.words import packs, spelling_models
from tests.support.table import Table

LEVELS = ["easy", "normal", "hard"]


class TableWithModels(Table):
    @property
    def context(self):
        return replace(super().context, spelling=spelling_models.learn)


def as_pack(words):
    words = [words] if isinstance(words, str) else words
    return words if isinstance(words, Dictionary) else Dictionary(words, language="auto", title="Test")


def bot_alone(words, level, wait=0, **settings):
    table = TableWithModels(as_pack(words), ["Ann"], bots=[level], start=False, **settings)
    table.watch("Ann")
    table.start("Ann")
    table.wait(wait)
    return table


def bot_against(word, words, level, **settings):
    table = TableWithModels(as_pack(words), ["Ann"], bots=[level], mode="setter", **settings)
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
    table = bot_alone(["jug", "mud", "bus", "tee", "eerie", "geese", "melee"], "hard", wait=2, length=3)
    assert moves(table)[0] == "u"


def test_of_equally_likely_letters_hard_picks_the_one_that_tells_most():
    assert moves(bot_alone(["eat", "eta"], "hard", wait=2))[0] == "a"


def test_a_bot_solves_when_it_is_sure_and_half_the_word_shows():
    table = bot_alone("cabbage", "hard")
    table.wait(60)
    assert moves(table) == ["e", "a", "c", "solved"]


def test_a_bot_that_joined_late_only_guesses():
    table = Table(as_pack("cabbage"), ["Ann"])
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


def test_a_bot_never_solves_a_setters_word_even_if_it_is_the_only_one_listed():
    table = bot_against("cabbage", "cabbage", "hard")
    assert table.shows(outcome="won") and "solved" not in moves(table)


def test_a_setters_word_need_not_have_the_rooms_difficulty():
    table = bot_against("jazz", ["relations", "plant", "jazz"], "hard", difficulty="easy")
    assert table.shows(outcome="won", misses=[])


@pytest.mark.parametrize(
    ("pack", "word"), [("english", "unrelentingly"), ("english", "the quickest thinking"), ("russian", "колонка")]
)
def test_hard_spells_out_a_word_that_is_in_no_list(pack, word):
    assert word not in packs.load(pack).pool()
    assert bot_against(word, packs.load(pack), "hard").shows(outcome="won")


def test_a_bot_has_not_read_an_own_list():
    one, other = (moves(bot_alone(Dictionary([word], language="en"), "hard", wait=60)) for word in ("jxqz", "zqvw"))
    assert one == other and len(one) == 7


def test_in_a_language_without_a_pack_a_bot_tries_the_commonest_letters():
    assert moves(bot_against("แมว", "cat", "hard", language="th"))[:2] == list(commonest_first("th")[:2])


def test_each_level_wins_clearly_more_than_the_one_below():
    def wins(level):
        table = bot_alone(packs.load("english"), level, wait=3600, rounds=50)
        assert "solve_failed" not in moves(table)
        return sum(event.outcome == "won" for event in table.events)

    easy, normal, hard = map(wins, LEVELS)
    assert easy + 5 < normal < hard - 5
