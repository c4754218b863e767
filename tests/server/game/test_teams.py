import pytest

from shared.protocol import Shuffle, Team
from tests.support.table import Table, refused

FOUR = ["Ann", "Bob", "Cy", "Di"]


def in_teams(words="cabbage", players=FOUR, **settings):
    """Ann and Cy against Bob and Di."""
    return Table(words, players, play="teams", **settings)


def teams(table):
    return [player.team for player in table.state.players]


def test_arrivals_go_to_the_smallest_team_and_watchers_to_none():
    table = in_teams(teams=3, start=False)
    table.join("Projector", watch=True)
    table.leave("Cy")
    table.add_bot("Ann", "easy")
    assert teams(table) == [1, 2, 1, None, 3]
    table.configure("Ann", teams=2)
    assert teams(table) == [1, 2, 1, None, 2]
    table.configure("Ann", play="race")
    assert teams(table) == [None] * 5
    with refused("wrong_phase", "does not play in teams"):
        table.team("Ann", 1)


def test_people_change_teams_in_the_lobby_and_the_host_moves_them_between_words():
    table = in_teams(start=False, rounds=2)
    table.team("Bob", 1)
    with refused("not_host"):
        table.team("Bob", 2, "Cy")
    with refused("bad_settings", "1 to 2"):
        table.team("Bob", 3)
    with refused("no_such_player"):
        table.send("Ann", Team(1, "p9"))
    table.start("Ann")
    with refused("wrong_phase", "in the lobby"):
        table.team("Ann", 2, "Cy")
    table.skip("Ann")
    with refused("wrong_phase", "in the lobby"):
        table.team("Cy", 2)
    table.team("Ann", 2, "Cy")
    table.wait(4)
    assert [board.players for board in table.state.boards] == [["p1", "p2"], ["p3", "p4"]]


def test_each_team_has_its_own_turn_and_clock():
    table = in_teams()
    table.wait(20)
    table.guess("Ann", "a")
    with refused("not_your_turn", "Cy's turn"):
        table.guess("Ann", "b")
    assert table.shows("?a??a??", to="Ann", turn="Cy", ms_left=30_000)
    assert table.shows("???????", to="Di", turn="Bob", ms_left=10_000)
    table.wait(10)
    assert (table.told("Di"), table.told("Ann")) == (["timed_out"], [])
    assert table.shows(to="Di", turn="Di") and table.shows(to="Ann", turn="Cy")


def test_a_wrong_answer_puts_one_member_out_and_the_last_one_the_team():
    table = in_teams()
    table.solve("Di", "baggage")
    table.race("Bob", "ab")
    table.solve("Bob", "dabbage")
    assert [board.outcome for board in table.state.boards] == [None, "lost"]
    assert table.shows(phase="guessing", scores={"Ann": 0, "Bob": 20, "Cy": 0, "Di": 20})


def test_the_podium_is_by_team_with_a_row_for_each_member():
    table = in_teams(teams=2, rounds=2)
    for _ in range(2):
        table.solve("Di", "cabbage")
        table.solve("Ann", "cabbage")
        table.wait(4)
    assert table.podium == [(1, "Bob", 440), (1, "Di", 440), (2, "Ann", 400), (2, "Cy", 400)]
    assert [row.team for row in table.state.podium] == [2, 2, 1, 1]


def test_new_teams_wait_for_the_next_word_and_leave_the_podium_true():
    table = in_teams()
    table.configure("Ann", teams=4)
    table.watch("Di")
    table.watch("Di", on=False)
    table.join("Ed")
    assert teams(table) == [1, 2, 1, 2, 1]
    table.solve("Bob", "cabbage")
    table.skip("Ann")
    assert table.podium == [(1, "Bob", 220), (1, "Di", 220), (2, "Ann", 0), (2, "Cy", 0), (2, "Ed", 0)]


def test_someone_who_joins_a_team_in_mid_word_may_guess_but_not_solve():
    table = in_teams(players=FOUR[:3])
    table.join("Di")
    table.guess("Bob", "a")
    table.guess("Di", "b")
    with refused("not_your_turn", "joined during"):
        table.solve("Di", "cabbage")


def test_someone_who_joins_a_team_that_is_done_waits_for_the_next_word():
    table = in_teams(players=FOUR[:3])
    table.solve("Bob", "cabbage")
    table.join("Di")
    assert table.shows("???????", to="Di") and (table["Di"].team, table["Di"].why) == (2, "why.next_word")
    table.join("Ed", watch=True)
    assert (table.hearers("Bob"), table.hearers("Di"), table.hearers("Ed")) == (["Bob"], ["Di", "Ed"], ["Di", "Ed"])


def test_during_a_word_chat_reaches_only_ones_own_team():
    table = in_teams()
    table.join("Ed", watch=True)
    table.join("Flo", watch=True)
    assert [table.hearers(name) for name in ("Ann", "Di", "Ed")] == [["Ann", "Cy"], ["Bob", "Di"], ["Ed", "Flo"]]
    table.watch("Cy")
    assert (table.hearers("Ann"), table.hearers("Cy")) == (["Ann"], ["Ann", "Cy"])
    table.skip("Ann")
    assert table.hearers("Ann") == [*FOUR, "Ed", "Flo"]


def test_a_setter_sits_the_word_out_and_stays_in_their_teams_chat():
    table = in_teams(mode="setter")
    table.set_word("Ann", "kiwi")
    table.race("Cy", "zki")
    assert table.shows("????", to="Ann")
    assert table.hearers("Ann") == table.hearers("Cy") == ["Ann", "Cy"]


def test_a_setter_who_is_a_team_alone_holds_up_nothing():
    table = in_teams(players=FOUR[:2], mode="setter")
    table.set_word("Ann", "kiwi")
    table.race("Bob", "zkiw")
    assert table.shows(phase="voting", scores={"Ann": 15, "Bob": 210})


def test_a_shuffle_deals_even_teams_between_words():
    table = in_teams(players=[*FOUR, "Ed", "Flo", "Gus"], teams=3, start=False)
    deals = set()
    for _ in range(5):
        table.send("Ann", Shuffle())
        deals.add(tuple(teams(table)))
    assert len(deals) > 1 and {tuple(sorted(deal)) for deal in deals} == {(1, 1, 1, 2, 2, 3, 3)}
    with refused("not_host"):
        table.send("Bob", Shuffle())
    table.start("Ann")
    with refused("wrong_phase"):
        table.send("Ann", Shuffle())


def test_a_match_does_not_start_against_nobody():
    table = in_teams(players=[*FOUR, "Ed", "Flo", "Gus"], start=False)
    for name in ("Bob", "Di", "Flo"):
        table.leave(name)
    table.start("Ann")
    assert teams(table) == [1, 1, 2, 2]


def test_uneven_teams_that_were_chosen_stay():
    table = in_teams(start=False)
    table.team("Bob", 1)
    table.start("Ann")
    assert teams(table) == [1, 1, 1, 2]


def test_whoever_stands_up_stays_out_of_the_word():
    table = in_teams(rounds=2)
    table.solve("Ann", "cabbage")
    for name in ("Bob", "Di"):
        table.watch(name)
        table.watch(name, False)
    assert table.shows(phase="reveal")
    table.wait(4)
    assert "solve" in table["Bob"].can


def test_whoever_was_benched_stays_out_of_the_word():
    table = in_teams()
    table.solve("Ann", "cabbage")
    table.wait(30)
    table.guess("Di", "a")
    table.wait(30)
    table.watch("Bob", False)
    assert (table["Bob"].why, table["Bob"].in_line) == ("why.stood_up", False)
    with refused("not_your_turn", "from the next"):
        table.solve("Bob", "cabbage")
    table.solve("Di", "baggage")
    assert table.shows(phase="voting")


@pytest.mark.parametrize("way", ["leave", "drop"])
def test_mates_who_go_away_in_turn_cannot_hold_a_word_open(way):
    table = in_teams()
    table.solve("Ann", "cabbage")
    for name in ("Bob", "Di", "Bob", "Di"):
        assert table.shows(phase="guessing", to=name, turn=name)
        getattr(table, way)(name)
        table.wait(10)
        table.join(name)
    assert table.shows(phase="voting")


@pytest.mark.parametrize("way", ["watch", "leave"])
def test_a_team_keeps_its_place_when_its_only_player_goes(way):
    table = in_teams(players=["Ann", "Bob"], rounds=2)
    table.solve("Bob", "cabbage")
    table.skip("Ann")
    getattr(table, way)("Bob")
    table.wait(4)
    table.guess("Ann", "a")
    table.skip("Ann")
    assert table.podium == [(1, "Bob", 220), (2, "Ann", 10)]


def test_a_boards_score_is_its_teams_in_the_match_whoever_is_in_it():
    table = in_teams(rounds=3)
    for _ in range(2):
        table.solve("Ann", "cabbage")
        table.skip("Ann")
        table.team("Ann", 1, "Bob")
        table.wait(4)
    assert [(board.score, board.rank) for board in table.state.boards] == [(440, 1), (0, 1)]


def test_a_mate_who_was_never_connected_during_a_word_gets_none_of_its_points():
    table = in_teams(start=False)
    table.drop("Cy")
    table.start("Ann")
    table.solve("Ann", "cabbage")
    assert (table["Ann"].score, table["Cy"].score) == (220, 0)


def test_before_any_points_each_team_has_its_number_and_a_score_of_none():
    assert [(board.id, board.score) for board in in_teams().state.boards] == [(1, 0), (2, 0)]


def test_in_a_pause_no_team_has_the_turn():
    table = in_teams()
    table.pause("Ann")
    assert table.shows(to="Bob", turn=None)


def test_a_team_that_was_made_after_the_last_word_is_on_the_podium_with_nothing():
    table = in_teams(rounds=2)
    table.solve("Ann", "cabbage")
    table.solve("Bob", "cabbage")
    table.configure("Ann", teams=3)
    table.join("Ed")
    table.team("Ann", 3, "Ed")
    table.stop("Ann")
    assert table.podium[-1] == (3, "Ed", 0)


def test_a_team_that_has_emptied_gets_a_player_from_the_largest_at_the_start():
    table = Table(players=["Ann", "Bob", "Cy", "Di"], play="teams", teams=3, start=False)
    for name, team in (("Ann", 1), ("Bob", 2), ("Cy", 2), ("Di", 2)):
        table.team(name, team)
    table.start("Ann")
    assert [player.team for player in table.state.players] == [1, 2, 2, 3]
    assert [(event.name, event.team) for event in table.state.events if event.type == "team_changed"] == [("Di", 3)]
