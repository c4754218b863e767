import pytest

from tests.support.table import Table, refused


def setter_table(players=("Ann", "Bob", "Cy"), **settings):
    return Table("unused", players, mode="setter", **settings)


def test_players_take_turns_to_set_and_score_for_the_misses():
    table = setter_table(lives=4)
    assert table.shows(phase="choosing", chooser="Ann", turn=None, ms_left=60_000)
    with refused("not_your_turn", "Ann is choosing"):
        table.set_word("Bob", "kiwi")
    table.set_word("Ann", " Kiwi ", "a fruit")
    assert table.shows("????", setter="p1", turn="Bob", hint=None)
    table.play("xy")
    assert table.shows(turn="Bob", hint="a fruit", scores={"Ann": 30, "Bob": 0, "Cy": 0})
    with refused("not_your_turn", "You chose this word"):
        table.solve("Ann", "kiwi")
    table.solve("Cy", "kiwi")
    table.vote(Ann=True, Bob=True, Cy=True)
    assert table.shows(phase="choosing", chooser="Bob")


@pytest.mark.parametrize(
    ("word", "hint", "why"),
    [
        ("1234", None, "one letter"),
        ("k" * 41, None, "longer than 40"),
        ("kiwi", "x" * 201, "longer than 200"),
        ("киви", None, "alphabet"),
        ("kiwis", None, "4 letters"),
        ("kiwi", "K-I-W-I", "gives the word away"),
    ],
)
def test_the_word_is_checked_before_it_is_used(word, hint, why):
    table = setter_table(length=4)
    with refused("bad_word", why):
        table.set_word("Ann", word, hint)
    assert table.shows(phase="choosing", chooser="Ann")


def test_the_setter_cannot_put_the_word_in_chat():
    table = setter_table()
    table.set_word("Ann", "kiwi")
    for text in ("it is KIWI!", "k i w i", "kí\u200bwi"):
        with refused("bad_word"):
            table.chat("Ann", text)
    assert table.chat("Ann", "a fruit") == "a fruit"
    # To refuse a guesser would tell them the word.
    assert table.chat("Bob", "kiwi?") == "kiwi?"
    table.solve("Bob", "kiwi")
    assert table.chat("Ann", "kiwi it was") == "kiwi it was"


def test_a_setter_who_leaves_and_returns_still_cannot_guess():
    table = setter_table(["Ann", "Bob"])
    table.set_word("Ann", "kiwi")
    table.leave("Ann")
    table.guess("Bob", "x")
    table.join("Ann")
    table.guess("Bob", "y")
    assert table.shows(turn="Bob")
    assert "solve" not in table["Ann"].can


def test_the_round_is_lost_when_all_but_the_setter_are_out():
    table = setter_table(["Ann", "Bob"])
    table.set_word("Ann", "kiwi")
    table.solve("Bob", "lime")
    assert table.shows(outcome="lost", word="kiwi")


def test_the_next_one_chooses_if_the_setter_takes_a_minute_or_goes():
    table = setter_table(["Ann", "Bob", "Cy", "Di"], turn_seconds=0)
    table.wait(60)
    assert table.shows(chooser="Bob", ms_left=60_000)
    table.leave("Bob")
    table.drop("Cy")
    assert table.shows(chooser="Cy")
    table.wait(10)
    assert table.shows(chooser="Di", ms_left=60_000)


def test_it_needs_two_seats():
    with refused("bad_settings", "two seats"):
        setter_table(["Ann"], max_players=1)
    with refused("too_few_players"):
        setter_table(["Ann"])
    table = setter_table(["Ann", "Bob"])
    table.leave("Bob")
    assert table.shows(phase="lobby", chooser=None)


def test_bots_never_set():
    table = setter_table(["Ann"], bots=["easy", "hard"])
    table.wait(60)
    assert table.shows(chooser="Ann")
    table.watch("Ann")
    assert table.shows(phase="lobby")


def setters(table, passes):
    """Who sets each word of the match, when those named are skipped so many times."""
    found = []
    while table.state.phase == "choosing":
        name = next(player.name for player in table.state.players if player.id == table.state.chooser)
        if passes.get(name):
            passes[name] -= 1
            table.skip("Ann")
            continue
        found.append(name)
        table.set_word(name, "kiwi")
        table.solve("Bob" if name == "Ann" else "Ann", "kiwi")
        table.wait(4)
    return found


@pytest.mark.parametrize(
    ("passes", "expected"),
    [
        ({"Bob": 1}, ["Ann", "Cy", "Bob", "Cy"]),
        ({"Bob": 9}, ["Ann", "Cy", "Cy", "Ann"]),
        ({"Cy": 1}, ["Ann", "Bob", "Ann", "Cy"]),
    ],
)
def test_a_skipped_setter_is_asked_once_more(passes, expected):
    assert setters(Table(players=["Ann", "Bob", "Cy"], mode="setter", rounds=4), dict(passes)) == expected


def test_alone_with_a_bot_the_setter_has_no_clock_and_points_name_no_winner():
    table = Table(players=["Ann"], bots=["hard"], mode="setter", kind="solo")
    assert table.shows(phase="choosing", ms_left=None)
    table.set_word("Ann", "kiwi")
    table.wait(60)
    table.vote(Ann=False)
    assert table.shows(phase="lobby", notes=[]) and table["Bolt"].score > 0


def test_those_who_never_choose_do_not_keep_the_others_from_their_go():
    table, asked = Table(players=["Ann", "Bob", "Cy"], mode="setter", rounds=2), []
    table.set_word("Ann", "kiwi")
    table.solve("Bob", "kiwi")
    table.wait(4)
    for _ in range(5):
        asked.append(table.state.chooser)
        table.skip("Ann")
    assert asked == ["p2", "p3", "p2", "p3", "p1"]


def test_setting_a_word_is_a_move_so_that_one_who_then_leaves_keeps_their_rows():
    table = Table(players=["Ann", "Bob", "Cy"], mode="setter", rounds=2)
    table.set_word("Ann", "kiwi")
    table.solve("Cy", "kiwi")
    table.wait(4)
    table.set_word("Bob", "lime")
    table.leave("Bob")
    assert [each.name for each in table.report.players] == ["Bob", "Cy"]


def test_a_setters_share_of_the_misses_is_a_whole_number():
    table = Table(players=["Ann", "Bob", "Cy"], mode="setter", play="race")
    table.set_word("Ann", "kiwi")
    table.race("Bob", "zkiw")
    table.race("Cy", "kiw")
    assert table["Ann"].score == 7


def test_a_race_that_nobody_moved_in_gives_its_setter_nothing():
    table = Table(mode="setter", play="race")
    table.set_word("Ann", "kiwi")
    table.skip("Ann")
    assert table.shows(phase="voting", scores={"Ann": 0, "Bob": 0})


def test_each_miss_adds_to_what_the_setter_has_gained():
    table = Table(mode="setter")
    table.set_word("Ann", "cabbage")
    table.play("xz")
    assert table["Ann"].gained == table["Ann"].score == 30
