"""What the room is told. A client passes over an event whose type it does not know, so a wrong one would be silent."""

import pytest

from shared.protocol import Event, Readmit, Shuffle
from tests.support.table import Table


def told(table, since=0):
    return [(event.type, event.name) for event in table.events[since:]]


@pytest.mark.parametrize(
    ("act", "event"),
    [
        (lambda table: table.add_bot("Ann", "easy"), ("joined", "Bolt")),
        (lambda table: table.drop("Bob"), ("dropped", "Bob")),
        (lambda table: (table.drop("Bob"), table.join("Bob")), ("returned", "Bob")),
        (lambda table: table.leave("Ann"), ("host_changed", "Bob")),
        (lambda table: table.kick("Ann", "Bob"), ("kicked", "Bob")),
        (lambda table: (table.kick("Ann", "Bob"), table.send("Ann", Readmit())), ("readmitted", "Ann")),
        (lambda table: table.watch("Bob"), ("stood_up", "Bob")),
        (lambda table: (table.watch("Bob"), table.watch("Bob", on=False)), ("sat_down", "Bob")),
        (lambda table: table.rename("Ann", "Bob", "Rob"), ("renamed", "Rob")),
        (lambda table: (table.drop("Cy"), table.merge("Ann", "Cy", "Bob")), ("merged", "Bob")),
        (lambda table: table.team("Ann", 1, "Bob"), ("team_changed", "Bob")),
        (lambda table: table.send("Ann", Shuffle()), ("shuffled", "Ann")),
        (lambda table: table.configure("Ann", lives=5), ("configured", "Ann")),
        (lambda table: (table.start("Ann"), table.pause("Ann")), ("host_paused", "Ann")),
        (lambda table: (table.start("Ann"), table.pause("Ann"), table.start("Ann")), ("resumed", "Ann")),
        (lambda table: (table.start("Ann"), table.stop("Ann")), ("stopped", "Ann")),
    ],
    ids=lambda each: each[0] if isinstance(each, tuple) else "",
)
def test_an_act_is_told_with_the_person_that_it_is_about(act, event):
    table = Table(players=["Ann", "Bob", "Cy"], play="teams", start=False)
    act(table)
    assert told(table)[-1] == event


def test_a_setter_is_asked_and_then_skipped_or_timed_out():
    table = Table(players=["Ann", "Bob", "Cy"], mode="setter", start=False)
    since = len(table.events)
    table.start("Ann")
    table.skip("Ann")
    table.wait(60)
    assert told(table, since) == [
        ("choosing", "Ann"),
        ("skipped", "Ann"),
        ("choosing", "Bob"),
        ("timed_out", "Bob"),
        ("choosing", "Cy"),
    ]


def test_the_clock_benches_one_player_and_pauses_when_nobody_is_left_to_move():
    table = Table(turn_seconds=30)
    for letter in "ab":
        table.guess("Ann", letter)
        since = len(table.events)
        table.wait(30)
    table.wait(30)
    assert told(table, since) == [("timed_out", "Bob"), ("benched", "Bob"), ("timed_out", "Ann"), ("paused", None)]


@pytest.mark.parametrize("again", [True, False])
def test_a_vote_is_told_with_its_result(again):
    table = Table()
    table.solve("Ann", "cabbage")
    table.vote(Ann=again, Bob=again)
    votes = [(event.type, event.name, event.again) for event in table.events if event.again is not None]
    assert votes == [("voted", "Ann", again), ("voted", "Bob", again), ("vote_closed", None, again)]


def test_a_race_tells_each_board_its_own_end_and_everyone_the_word():
    table = Table(players=["Ann", "Bob", "Cy"], play="race", lives=3)
    table.race("Bob", "xy")
    since = len(table.events)
    table.solve("Bob", "egabbac")
    table.solve("Ann", "cabbage")
    table.wait(90)
    assert table.events[since:] == [
        Event("solve_missed", "p2", "Bob", word="egabbac", board=2),
        Event("board_lost", points=0, board=2),
        Event("solved", "p1", "Ann", points=0, board=1),
        Event("board_found", points=table["Ann"].score, board=1, place=1),
        Event("time_up"),
        Event("round_ended", word="cabbage", outcome="won"),
    ]
