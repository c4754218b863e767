"""The releases' own code made `format_*_rooms.json`: each room as it stored it, and the state that it showed."""

import json
from pathlib import Path

import pytest
from msgspec import to_builtins

from server.game.rules import stored
from shared.protocol import encode
from tests.support.table import Table, refused

FIRST, SECOND = (json.loads(Path(__file__).with_name(f"format_{n}_rooms.json").read_text()) for n in (1, 2))
SAVED = FIRST | SECOND


def opened(name):
    table = Table(["wolf", "golf", "gulf"])
    table.room, table.now = stored.decode(encode(SAVED[name]["room"])), SAVED[name]["now"]
    return table


def cut_to(old, new):
    """The new value without the fields and the commands that have been added since."""
    if isinstance(old, dict):
        return {k: [c for c in new[k] if c in old[k]] if k == "can" else cut_to(old[k], new[k]) for k in old}
    return [cut_to(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


@pytest.mark.parametrize("name", FIRST)
def test_a_room_looks_as_it_did_and_plays_on(name):
    table, old = opened(name), SAVED[name]["state"]
    if old["round"] and old["round"]["outcome"]:
        old["round"]["hint"] = "a vegetable"  # now shown with the answer
    assert cut_to(old, to_builtins(table.state)) == old
    assert stored.decode(encode(table.room)) == table.room

    table.join("Bob")
    table.wait(60)
    if table.state.phase != "lobby":
        table.stop(next(player.name for player in table.state.players if "stop" in player.can))
    assert table.shows(phase="lobby")


@pytest.mark.parametrize(("name", "kind"), [("daily", "daily"), ("daily, won", "daily"), ("lesson", "lesson")])
def test_a_second_releases_room_looks_as_it_did_and_has_its_kind(name, kind):
    table, old = opened(name), SAVED[name]["state"]
    assert cut_to(old, to_builtins(table.state)) == old
    assert table.shows(kind=kind) and stored.decode(encode(table.room)) == table.room


def test_a_daily_word_in_play_ends_with_its_moves_and_the_earlier_days():
    table = opened("daily")
    table.solve("Ann", "cabbage")
    run = table.room.run
    assert (run.hint, run.outcome, run.streak, run.earlier) == ("a vegetable", "won", 2, (3, 2))
    assert [move.text for move in run.moves] == ["a", "z", "cabbage"]


def test_a_lesson_remembers_a_pupil_who_leaves_and_where_its_match_began():
    table = opened("lesson")
    table.leave("Cy")
    assert [seat.name for seat in table.room.former] == ["Cy"]
    assert (table.room.first_word, table.room.last_marked) == (1, 2)


def test_a_word_in_play_keeps_its_moves_and_the_turn_goes_on_round():
    table = opened("guessing")
    [board] = table.room.round.boards
    assert [(move.text, move.hit) for move in board.moves] == [("a", True), ("z", False), ("b", True), ("g", True)]
    assert table.room.round.blank.disguised == opened("reveal").room.round.blank.disguised == "???????"
    table.play("c")
    assert table.turn == "Di" and table.state.turn.number == 6
    table.play("e")
    assert table.shows(outcome="won")


def test_a_word_in_play_ends_with_everyones_part_in_it():
    table = opened("guessing")
    with refused("not_your_turn", "out until"):
        table.solve("Bob", "cabbage")
    with refused("not_your_turn", "joined during"):
        table.solve("Ed", "cabbage")
    table.solve("Ann", "cabbage")
    results = {result.name: (result.points, result.won) for result in table.results}
    assert results == {"Ann": (50, True), "Bob": (0, False), "Cy": (40, True), "Di": (15, True), "Ed": (0, True)}


def test_evil_mode_remembers_the_answers_that_it_turned_down():
    table = opened("evil")
    table.solve("Ann", "gulf")
    assert table.shows(outcome="won", word="gulf")


@pytest.mark.parametrize("name", ["setter", "bot's turn, own list, first seat gone"])
def test_a_private_word_stays_off_the_leaderboard(name):
    table = opened(name)
    table.solve("Bob", table.secret)
    assert table.shows(outcome="won") and table.results == []


def test_the_owner_is_the_first_seat_if_it_is_still_there_and_otherwise_the_host():
    assert opened("deserted, with a stand-in").shows(owner="p1", host="Bob")
    assert opened("bot's turn, own list, first seat gone").shows(owner="p2", host="Bob")


def test_a_password_that_was_saved_with_spaces_still_opens():
    table = opened("lobby")
    table.join("Cy", password=" sesame ")
    assert table.shows(players=["Ann", "Bob", "Cy"])


@pytest.mark.parametrize("change", [{"format": 4}, {"format": None}, {"seats": [{}]}, {"round": {"number": 1}}])
def test_a_newer_or_damaged_room_is_refused(change):
    with pytest.raises(ValueError, match=r"format|damaged"):
        stored.decode(encode(SAVED["guessing"]["room"] | change))
