import pytest

from server.game import Dictionary
from tests.support.table import Table, refused


def after_a_word(players=("Ann", "Bob", "Cy"), **settings):
    table = Table("cabbage", players, **settings)
    table.solve("Ann", "cabbage")
    return table


def test_the_vote_closes_when_all_have_voted_and_who_said_no_watches():
    table = after_a_word()
    table.vote(Ann=True, Bob=False)
    assert [player.vote for player in table.state.players] == [True, False, None]
    table.vote(Cy=True)
    assert table.shows("???????", number=2, players=["Ann", "Cy"], watchers=["Bob"])
    assert [player.vote for player in table.state.players] == [None, None, None]


def test_half_is_enough():
    table = after_a_word(["Ann", "Bob"])
    table.vote(Ann=False, Bob=True)
    assert table.shows(phase="guessing", players=["Bob"])


def test_less_than_half_returns_to_the_lobby_with_players_and_scores():
    table = after_a_word()
    table.vote(Ann=True, Bob=False, Cy=False)
    assert table.shows(phase="lobby", players=["Ann", "Bob", "Cy"], word="cabbage")
    assert table["Ann"].score > 0


def test_the_clock_runs_from_the_first_vote_and_the_silent_stay_seated():
    table = after_a_word()
    table.wait(3600)
    assert table.shows(phase="voting", ms_left=None)
    table.vote(Ann=False)
    table.wait(10)
    table.vote(Ann=True)
    assert table.shows(ms_left=5_000)
    table.wait(5)
    assert table.shows(phase="guessing", players=["Ann", "Bob", "Cy"])


def test_the_vote_closes_when_the_last_voter_leaves():
    table = after_a_word()
    table.vote(Ann=True, Bob=True)
    table.leave("Cy")
    assert table.shows(phase="guessing")


def test_a_dropped_voter_is_waited_for_ten_seconds():
    table = after_a_word()
    table.drop("Cy")
    table.vote(Ann=True, Bob=True)
    table.wait(9.999)
    assert table.shows(phase="voting")
    table.wait(0.001)
    assert table.shows(phase="guessing")


def test_watchers_and_bots_have_no_vote():
    table = after_a_word(["Ann", "Bob"], bots=["easy"])
    table.vote(Bob=False)
    table.watch("Bob")
    with refused("not_your_turn", "watching"):
        table.vote(Bob=False)
    assert "vote" not in table["Bolt"].can
    table.vote(Ann=True)
    assert table.shows(phase="guessing")


def test_with_no_voter_the_room_returns_to_the_lobby():
    table = Table(Dictionary(["cabbage"], title="Pack"), ["Ann"], bots=["hard"])
    table.watch("Ann")
    table.wait(60)
    assert table.shows(phase="lobby", outcome="won")


def test_the_host_can_close_a_vote_that_nobody_opens():
    table = after_a_word()
    table.skip("Ann")
    assert table.shows(phase="lobby")


def test_there_is_no_vote_during_a_word():
    with refused("wrong_phase", "being played"):
        Table().vote(Ann=True)


def test_a_match_shows_each_word_for_four_seconds_and_votes_after_the_last():
    table = after_a_word(rounds=2)
    assert table.shows(phase="reveal", word="cabbage", ms_left=4_000, match_round=1, podium=[])
    table.wait(4)
    assert table.shows("???????", phase="guessing", match_round=2)
    table.solve("Ann", "cabbage")
    assert table.shows(phase="voting")


def test_a_match_stops_when_nobody_has_a_seat():
    table = after_a_word(["Ann"], rounds=2)
    table.watch("Ann")
    table.wait(4)
    assert table.shows(phase="lobby")
    with refused("too_few_players", "Nobody has a seat"):
        table.start("Ann")


def test_a_round_can_be_finished_after_its_pack_is_gone():
    table = Table("cabbage", mode="evil", bots=["hard"])
    table.packs.clear()
    table.play("ab")
    table.wait(2)
    table.solve("Ann", "cabbage")
    assert table.shows(outcome="won", guesses=3)
    table.vote(Ann=True, Bob=True)
    assert table.shows(phase="lobby")
    assert "No word on this server" in table.state.events[-1].reason


def test_a_vote_that_comes_just_as_the_clock_opens_the_voting_shows_that_phase():
    table = Table(lesson=True)
    table.solve("Bob", "cabbage")
    table.configure("Ann", lesson=False)
    table.now += 4_000  # and no timer has rung yet
    table.vote(Bob=True)
    assert table.shows(phase="voting") and table["Bob"].vote


@pytest.mark.parametrize(
    ("players", "letters", "said"),
    [
        (["Ann", "Bob"], "cabge", ["Ann wins, with 65 points in all!"]),
        (["Ann", "Bob"], "cgzyxwvut", ["Ann, Bob share the win, with 15 each!"]),
        (["Ann", "Bob"], "zyxwvut", []),
        (["Ann"], "cabge", []),
    ],
)
def test_when_a_vote_ends_the_play_the_lobby_names_the_winner(players, letters, said):
    table = Table("cabbage", players)
    table.play(letters)
    table.vote(**dict.fromkeys(players, False))
    assert [note.message for note in table.state.notes] == said
    table.start("Ann")
    table.stop("Ann")
    assert table.shows(notes=[])


def test_one_who_scored_beats_a_player_who_did_not():
    table = Table()
    table.solve("Bob", "cabbage")
    table.vote(Ann=False, Bob=False)
    assert [(note.key, note.params["name"]) for note in table.state.notes] == [("note.sitting_won", "Bob")]


def test_the_outvoted_are_told_why_they_watch():
    table = Table()
    table.solve("Bob", "cabbage")
    table.vote(Ann=False, Bob=True)
    assert table["Ann"].why == "why.outvoted"


def test_a_sitting_of_two_setters_has_a_winner_but_one_against_a_bot_has_none():
    for players, bots, notes in ((["Ann", "Bob"], [], ["note.sitting_won"]), (["Ann"], ["hard"], [])):
        table = Table(players=players, bots=bots, mode="setter", turn_seconds=0)
        table.set_word("Ann", "cabbage")
        table.wait(60) if bots else table.solve("Bob", "cabbage")
        table.vote(**dict.fromkeys(players, False))
        assert [note.key for note in table.state.notes] == notes
