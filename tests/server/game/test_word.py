import pytest

from server.game import Dictionary
from shared.protocol import Event
from tests.support.table import Table, refused


def test_a_hit_reveals_every_place_and_a_miss_costs_a_shared_life():
    table = Table("cabbage")
    table.guess("Ann", "B")
    assert table.state.events == [
        Event("guessed", "p1", "Ann", letter="b", count=2, points=40, sentence="event.guessed.scored")
    ]
    table.guess("Bob", "z")
    assert table.shows("??bb???", hits=["b"], misses=["z"], guesses=2, lives_left=6, word=None, outcome=None)


def test_the_last_cell_wins():
    table = Table("cabbage")
    table.play("cabge")
    assert table.shows("cabbage", outcome="won", word="cabbage", phase="voting", turn=None)


def test_the_last_life_loses():
    table = Table("cabbage")
    table.play("rstealnbgz")
    assert table.shows("?abbage", lives_left=1, outcome=None)
    table.play("q")
    assert table.shows("?abbage", guesses=11, lives_left=0, outcome="lost", word="cabbage")


@pytest.mark.parametrize(
    ("typed", "code", "saying"),
    [
        ("A", "already_guessed", "a was already"),
        ("z", "already_guessed", "z was already"),
        ("7", "not_a_letter", "digit"),
        ("?", "not_a_letter", "symbol"),
        ("\u0301", "not_a_letter", "symbol"),
        ("", "not_a_letter", "empty"),
        (" \u200b", "not_a_letter", "empty"),
        ("bc", "not_a_letter", "several"),
        ("ж", "not_a_letter", "alphabet"),
    ],
)
def test_a_slip_is_named_and_costs_nothing(typed, code, saying):
    table = Table("cabbage")
    table.play("az")
    with refused(code, saying):
        table.guess("Ann", typed)
    assert table.shows("?a??a??", turn="Ann", lives_left=6, guesses=2)


def test_a_guess_is_checked_in_the_documented_order():
    table = Table(start=False)
    with refused("wrong_phase", "not started"):
        table.guess("Bob", "7", turn=99)
    table.start("Ann")
    with refused("stale_turn"):
        table.guess("Bob", "7", turn=99)
    with refused("not_your_turn", "It is Ann's turn."):
        table.guess("Bob", "7", turn=1)
    with refused("not_a_letter"):
        table.guess("Ann", "7", turn=1)


def test_anyone_may_solve_out_of_turn():
    table = Table("cabbage")
    table.solve("Bob", "Cabbage", round=1)
    assert table.shows("cabbage", outcome="won", guesses=0)


def test_a_solve_for_an_earlier_word_is_refused():
    table = Table("cabbage")
    table.solve("Bob", "cabbage", round=1)
    table.vote(Ann=True, Bob=True)
    with refused("stale_turn", "earlier word"):
        table.solve("Bob", "cabbage", round=1)


def test_a_wrong_solve_puts_that_player_out_until_the_next_word():
    table = Table("cabbage")
    table.solve("Ann", "baggage")
    assert table["Ann"].out
    assert table.shows(turn="Bob", lives_left=7)
    table.guess("Bob", "a")
    with refused("not_your_turn", "You are out"):
        table.solve("Ann", "cabbage")
    table.solve("Bob", "cabbage")
    table.vote(Ann=True, Bob=True)
    assert not table["Ann"].out
    assert table.shows(turn="Ann")


def test_leaving_and_coming_back_does_not_undo_being_out():
    table = Table("cabbage")
    table.solve("Ann", "baggage")
    table.leave("Ann")
    table.join("Ann")
    table.guess("Bob", "a")
    assert table["Ann"].out
    assert table.shows(turn="Bob")


def test_the_round_is_lost_when_all_are_out():
    table = Table("cabbage")
    table.solve("Ann", "baggage")
    table.solve("Bob", "garbage")
    assert table.shows(outcome="lost", word="cabbage", lives_left=7)


def test_the_round_is_lost_when_the_last_player_who_is_not_out_leaves():
    table = Table("cabbage")
    table.solve("Ann", "baggage")
    table.leave("Bob")
    assert table.shows(outcome="lost")


@pytest.mark.parametrize(
    ("attempt", "why"),
    [
        ("cab", "too short"),
        ("cabbages", "too long"),
        ("cubbage", "does not match"),
        ("ca-bage", "too short"),
        ("cab2age", "does not match"),
        ("carbage", "r was already"),
        ("caabage", "a was already"),
        ("", "one letter"),
        ("a" + "\u0301\u0316" * 60_000, "cannot be the word"),
    ],
    ids=lambda value: value[:20],
)
def test_a_solve_that_the_board_rules_out_costs_nothing(attempt, why):
    table = Table("cabbage")
    table.play("ar")
    with refused("cannot_fit", why):
        table.solve("Bob", attempt)
    assert not table["Bob"].out


@pytest.mark.parametrize(("chat", "shown"), [(True, "baggage"), (False, None)])
def test_a_wrong_solve_is_shown_only_where_people_may_chat(chat, shown):
    table = Table("cabbage", chat=chat)
    table.solve("Bob", "baggage")
    sentence = "event.solve_failed.word" if shown else "event.solve_failed"
    assert table.state.events == [Event("solve_failed", "p2", "Bob", word=shown, sentence=sentence)]


@pytest.mark.parametrize("mode", ["classic", "evil"])
def test_no_word_repeats_until_the_list_is_used_up(mode):
    words, played = ["ant", "bee", "cat", "dog"], []
    table = Table(words, ["Ann"], mode=mode, lives=1)
    for _ in range(40):
        table.guess("Ann", "z")
        played.append(table.state.round.word)
        table.vote(Ann=True)
    assert all(sorted(played[start : start + 4]) == words for start in range(0, 40, 4))
    assert mode == "evil" or all(played[place] != played[place + 1] for place in range(39))


def test_using_up_one_length_forgets_no_word_of_another():
    table = Table(["ant", "bee", "horse"], ["Ann"], length=3)
    first = table.secret
    for length in (5, 5, 3):
        table.solve("Ann", table.secret)
        table.configure("Ann", length=length)
        table.vote(Ann=True)
    assert {first, table.secret} == {"ant", "bee"}


def test_length_and_difficulty_choose_the_word():
    assert Table(["jazz", "tear", "milk", "quizzed"], length=4, difficulty="hard").secret == "jazz"


def test_the_hint_shows_when_two_lives_are_left():
    table = Table({"cabbage": "a vegetable"}, lives=4)
    table.play("x")
    assert table.shows(hint=None)
    table.play("y")
    assert table.shows(hint="a vegetable")


@pytest.mark.parametrize(
    ("hint", "settings"), [("a vegetable", {"hints": False}), ("a vegetable", {"mode": "evil"}), ("CABBAGE!", {})]
)
def test_when_there_is_no_hint(hint, settings):
    assert Table({"cabbage": hint}, lives=2, **settings).shows(hint=None)


def test_an_own_list_is_shuffled_unless_its_order_is_asked_for():
    words = ["ant", "bee", "cat", "dog"]
    assert {Table(words, list_id="own", seed=seed).secret for seed in range(20)} == set(words)
    assert {Table(words, list_id="own", seed=seed, order="listed").secret for seed in range(20)} == {"ant"}


def test_a_word_in_play_keeps_its_keys_when_the_next_ones_change():
    table = Table()
    table.packs["russian"] = Dictionary(["привет"], language="ru")
    table.configure("Ann", pack="russian")
    assert table.shows(alphabet="abcdefghijklmnopqrstuvwxyz", language="en")
    table.stop("Ann")
    assert "ж" in table.state.alphabet and table.state.language == "ru"
