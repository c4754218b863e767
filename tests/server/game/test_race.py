from contextlib import suppress

import pytest

from server.game import Dictionary
from server.game.rules import dealing
from server.game.view import moved_boards
from shared.protocol import Refusal, encode
from tests.support.table import Table, refused

FOUR = ["Ann", "Bob", "Cy", "Di"]


def race(words="cabbage", players=("Ann", "Bob"), **settings):
    return Table(words, players, play="race", **settings)


def progress(table):
    return [(board.found, board.lives_left, board.outcome, board.place) for board in table.state.boards]


def test_everyone_guesses_at_their_own_pace_on_their_own_board():
    table = race()
    table.join("Projector", watch=True)
    table.race("Bob", "abz")
    table.race("Ann", "e")
    assert table.shows("?abba??", to="Bob", misses=["z"], lives_left=6, turn="Bob", ms_left=90_000)
    assert table.shows("??????e", to="Ann", misses=[], lives_left=7, turn="Ann")
    assert table.shows("???????", to="Projector", hits=[], turn=None, scores={"Ann": 0, "Bob": 0, "Projector": 0})
    assert [table.seen_by(name).board for name in ("Ann", "Bob", "Projector")] == [1, 2, None]
    assert progress(table) == [(1, 7, None, None), (4, 6, None, None)]


@pytest.mark.parametrize("keep_turn", [False, True])
def test_a_quick_second_tap_is_never_stale_but_one_for_the_last_word_is(keep_turn):
    table = race(["ox", "ax"], ["Ann"], rounds=2, keep_turn=keep_turn)
    number = table.seen_by("Ann").turn.number
    for letter in "xzoa"[: 3 if table.secret == "ox" else 4]:
        table.guess("Ann", letter, turn=number)
    table.wait(4)
    with refused("stale_turn"):
        table.guess("Ann", "x", turn=number)


def test_a_wrong_answer_costs_a_life_once_and_the_racer_goes_on():
    table = race(solving="turn")
    table.solve("Bob", "baggage")
    assert (table.told("Bob"), table.told("Ann")) == (["solve_missed"], [])
    with refused("already_guessed", "Nothing lost"):
        table.solve("Bob", "BAGGAGE")
    with refused("cannot_fit"):
        table.solve("Bob", "cab")
    table.solve("Bob", "cabbage")
    assert progress(table)[1] == (7, 6, "won", 1)


def test_the_word_ends_when_all_are_done_and_only_then_is_it_told():
    table = race(players=FOUR[:3], lives=2)
    table.join("Projector", watch=True)
    table.race("Ann", "axy")
    table.solve("Bob", "cabbage")
    assert table.shows("?a??a??", to="Ann", word=None, outcome=None, turn=None)
    assert table.shows("cabbage", to="Bob", word=None, outcome=None, turn=None)
    with refused("not_your_turn", "out until"):
        table.guess("Ann", "b")
    with refused("not_your_turn", "You found the word"):
        table.solve("Bob", "cabbage")
    table.race("Cy", "xy")
    for name, outcome in {"Ann": "lost", "Bob": "won", "Cy": "lost", "Projector": "won"}.items():
        assert table.shows(to=name, phase="voting", word="cabbage", outcome=outcome)
        assert table.seen_by(name).events[-1].outcome == outcome
    assert table.results == []


def test_the_end_of_a_board_scores():
    table = race("abracadabra cab", [*FOUR, "Ed", "Flo"])
    table.race("Di", "xy")
    for name in ("Di", "Cy", "Bob", "Ann"):
        table.solve(name, "abracadabra cab")
    table.race("Ed", "r")
    table.race("Flo", "abrc")
    table.wait(90)
    expected = {"Di": 100 + 50 + 50, "Cy": 100 + 70 + 30, "Bob": 190, "Ann": 170, "Flo": 50, "Ed": 2 * 5}
    assert {player.name: player.gained for player in table.state.players} == expected
    assert [row[:2] for row in table.podium] == [(1, "Cy"), (1, "Di"), (3, "Bob"), (4, "Ann"), (5, "Flo"), (6, "Ed")]
    assert [row.medal for row in table.state.podium] == [True] * 3 + [False] * 3


def test_the_clock_is_the_words_and_nobody_is_benched():
    table = race(word_seconds=100)
    table.wait(99)
    table.guess("Ann", "a")
    assert table.shows(to="Bob", ms_left=1_000, turn="Bob")
    table.wait(1)
    assert table.told() == ["time_up", "round_ended"] and table.shows(paused=False, outcome="lost")


def test_the_room_pauses_if_no_person_moved_during_a_whole_word():
    table = race(Dictionary(["cabbage"], title="Pack"), rounds=2, bots=["hard"])
    table.wait(3_600)
    assert table.shows(phase="reveal", paused=True, outcome="won")
    table.start("Bob")
    table.wait(4)
    assert table.shows(phase="guessing", paused=False, match_round=2)


def test_a_vote_ends_that_pause_too():
    table = race()
    table.wait(90)
    table.vote(Bob=True)
    assert table.shows(paused=False, ms_left=15_000)


def test_a_bot_races_at_a_persons_pace():
    table = race(["cabbage", "baggage"], bots=["hard"])
    table.wait(2.499)
    assert progress(table)[2] == (0, 7, None, None)
    table.wait(3.002)
    assert 1 <= len(table.room.current.boards[2].moves) <= 2


def test_a_bot_whose_list_has_changed_under_it_gives_its_wrong_answer_once():
    table = race(Dictionary(["cabbage"], title="Pack"), bots=["hard"], word_seconds=0)
    table.packs = {"english": Dictionary(["cabbagy"], title="Pack")}
    table.wait(600)
    assert [move.text for move in table.room.current.boards[2].moves if move.is_answer] == ["cabbagy"]
    assert progress(table)[2][2] == "won"


def test_someone_who_arrives_gets_a_board_at_once_and_may_solve():
    table = race()
    table.wait(30)
    table.join("Cy")
    assert table.shows("???????", to="Cy", turn="Cy", ms_left=60_000)
    table.solve("Cy", "cabbage")
    assert table["Cy"].score == 220


def test_the_boards_of_one_word_are_bounded():
    table = race()
    for number in range(dealing.MOST_STAKES):
        table.join(f"Scout {number}")
        with suppress(Refusal):
            table.guess(f"Scout {number}", "a")
        table.leave(f"Scout {number}")
    table.join("Cy")
    assert len(table.room.current.boards) == dealing.MOST_STAKES
    with refused("not_your_turn", "from the next word"):
        table.guess("Cy", "a")


@pytest.mark.parametrize("play", ["race", "teams"])
def test_an_identity_keeps_its_board_through_leave_and_watch(play):
    table = Table(play=play)
    table.race("Bob", "az")
    table.watch("Bob")
    assert table.shows("???????", to="Bob", misses=[])
    table.leave("Bob")
    table.join("Cy")
    table.join("Bob")
    assert table.shows("?a??a??", to="Bob", lives_left=6)


@pytest.mark.parametrize("play", ["race", "teams"])
@pytest.mark.parametrize("goes", [Table.leave, Table.watch, Table.drop])
def test_an_absent_board_holds_up_nothing(play, goes):
    table = Table(play=play, word_seconds=0, turn_seconds=0)
    table.solve("Ann", "cabbage")
    goes(table, "Bob")
    table.wait(10)
    assert table.shows(phase="voting", outcome="won")


@pytest.mark.parametrize("play", ["race", "teams"])
def test_a_word_with_nobody_at_any_board_is_given_up(play):
    table = Table(players=["Ann"], play=play, word_seconds=0)
    table.watch("Ann")
    table.wait(30)
    assert "abandoned" in table.told()


@pytest.mark.parametrize("play", ["race", "teams"])
def test_the_hosts_skip_ends_the_word_once(play):
    table = Table(play=play, rounds=2)
    table.guess("Bob", "a")
    table.skip("Ann", round=1, phase="guessing")
    assert table.told() == ["word_skipped", "round_ended"]
    with refused("stale_turn"):
        table.skip("Ann", round=1, phase="guessing")
    assert table.shows(phase="reveal", scores={"Ann": 0, "Bob": 10})


def test_chat_from_those_who_are_done_stays_among_them_until_the_word_ends():
    table = race(players=FOUR[:3], lives=1)
    table.join("Di", watch=True)
    table.solve("Ann", "cabbage")
    table.guess("Bob", "z")
    table.watch("Ann")
    assert table.hearers("Ann") == table.hearers("Bob") == ["Ann", "Bob"]
    assert table.hearers("Cy") == table.hearers("Di") == FOUR
    table.guess("Cy", "z")
    assert table.hearers("Ann") == FOUR


def test_a_setter_has_no_board_and_scores_for_the_misses_of_an_average_one():
    table = race(players=FOUR, mode="setter")
    table.set_word("Ann", "kiwi")
    table.race("Bob", "abckiw")
    table.race("Cy", "akiw")
    assert table.shows("????", to="Ann", turn=None) and table["Ann"].score == 0
    with refused("not_your_turn", "You chose this word"):
        table.guess("Ann", "k")
    table.skip("Ann")
    assert table["Ann"].score == table["Ann"].gained == 15 * (3 + 1) // 2


def test_the_hint_comes_to_each_board_at_its_own_two_lives():
    table = race({"cabbage": "a vegetable"}, lives=3)
    table.guess("Bob", "z")
    assert table.shows(to="Bob", hint="a vegetable") and table.shows(to="Ann", hint=None) and table.shows(hint=None)


@pytest.mark.parametrize("play", ["race", "teams"])
def test_evil_mode_needs_one_board(play):
    with refused("bad_settings", "one board"):
        Table(play=play, mode="evil")
    with refused("bad_settings", "one board"):
        Table(mode="evil").configure("Ann", play=play)


@pytest.mark.parametrize("play", ["race", "teams"])
@pytest.mark.parametrize("mode", ["classic", "setter"])
def test_other_letters_on_one_board_give_everyone_else_the_same_bytes_in_every_phase(play, mode):
    def frames(letters, wrong):
        table = Table("cabbage", FOUR[:3], play=play, teams=3, mode=mode, rounds=2, chat=True)
        table.join("Projector", watch=True)
        if mode == "setter":
            table.set_word("Ann", "cabbage")
        for move in (
            lambda: table.solve("Bob", wrong) if play == "race" else None,
            *(lambda letter=letter: table.guess("Bob", letter) for letter in letters),
            lambda: table.solve("Bob", wrong) if play == "teams" else None,
            lambda: table.pause("Ann"),
            lambda: table.start("Ann"),
            lambda: table.skip("Ann"),
            lambda: table.configure("Ann", rounds=1),
            lambda: table.wait(4),
            lambda: table.vote(Ann=False, Bob=False, Cy=False),
            lambda: table.start("Ann"),
        ):
            move()
            yield [encode(table.seen_by(name)) for name in ("Ann", "Cy", "Projector")]

    assert list(frames("axc", "caboage" if play == "teams" else "dolphin")) == list(
        frames("bqe", "dubbide" if play == "teams" else "sparrow")
    )


def test_a_move_concerns_its_board_alone_and_anything_else_the_whole_room():
    table = race()
    first = table.room
    table.guess("Bob", "a")
    second = table.room
    table.guess("Ann", "a")
    third = table.room
    table.join("Cy")
    assert (moved_boards(first, second), moved_boards(second, third)) == ({2}, {1})
    assert moved_boards(first, third) is moved_boards(None, third) is moved_boards(third, table.room) is None


def test_ranks_put_the_found_first_then_the_open_then_the_lost():
    table = Table("cabbage", ["Lost", "Two", "Tied", "Hurt", "Four", "Second", "First"], play="race", lives=2)
    for name, letters in {"Lost": "abcxy", "Two": "a", "Tied": "b", "Hurt": "ax", "Four": "abx", "First": "x"}.items():
        table.race(name, letters)
    table.solve("First", "cabbage")
    table.solve("Second", "cabbage")
    assert [board.rank for board in table.state.boards] == [7, 4, 4, 6, 3, 2, 1]
    assert [board.score for board in table.state.boards] == [25, 0, 0, 0, 0, 150, 160]
