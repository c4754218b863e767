import pytest

from server.game import Dictionary
from server.game.records.review import review
from server.game.rules.people import brought_up_to_date
from server.game.rules.permissions import require
from server.game.spelling.letters import LATIN
from server.words import packs
from tests.support.table import Table, refused


def reviewed(table, name="Ann"):
    require(table.room, table.room.seat_of(f"key of {name}"), "review")
    return review(brought_up_to_date(table.room, table.records[-1]), f"key of {name}", table.packs["english"])


def board(word, guessed):
    return [char if char.lower() in guessed or not char.isalpha() else None for char in word]


@pytest.mark.parametrize("settings", [{}, {"length": 5}, {"difficulty": "hard"}, {"mode": "evil"}, {"play": "race"}])
def test_the_figures_are_those_of_a_plain_count(settings):
    table, guessed = Table(packs.load("english"), ["Ann"], seed=3, **settings), ""
    for letter in "ezatoinsrhldcumpgbfywkvxjq":
        if table.state.phase == "guessing":
            table.guess("Ann", letter)
    secret, moves = table.secret, reviewed(table).moves
    fitting = packs.load("english").pool(settings.get("length", 0), settings.get("difficulty", "any"))
    fitting = [word for word in fitting if len(word) == len(secret) and board(word, "") == board(secret, "")]
    assert len(moves) == table.seen_by("Ann").round.guesses
    for move in moves:
        chances = {key: sum(key in word for word in fitting) / len(fitting) for key in LATIN if key not in guessed}
        assert (move.name, move.hit, move.fitting) == ("Ann", move.letter in secret, len(fitting))
        assert move.chance == pytest.approx(chances[move.letter], abs=1e-4)
        assert move.best_chance == pytest.approx(max(chances.values()), abs=1e-4)
        assert chances[move.best] == max(chances.values())
        guessed += move.letter
        fitting = [word for word in fitting if board(word, guessed) == board(secret, guessed)]
        assert move.left == len(fitting)


ULLS = ["gull", "bull", "dull", "full", "hull"]
# The word is gull. G is in two of these ten words, and then U tells it from gale.
TEN = [*ULLS, "gale", "tree", "mice", "nose", "pony"]


def summary(words, letters, players=("Ann", "Bob")):
    table = Table(words, players, order="listed")
    table.play(letters)
    table.stop("Ann")
    return [line.message for line in reviewed(table).summary]


def test_the_summary_names_the_best_and_the_luckiest_move():
    words = ["gull", *(f"g{vowel}{end}" for vowel in "aeio" for end in ("ts", "ps"))]
    words += [f"{start}{vowel}ts" for start in "bcdfh" for vowel in "aeio"]
    assert summary(words, "gs") == [
        "Best move: Bob's S, which cut 9 possible words to 1.",
        "Luckiest move: Ann's G, which had a chance of 31%.",
    ]


@pytest.mark.parametrize(
    ("words", "letters", "lines"),
    [
        pytest.param(TEN, "gu", ["Best move: G, which cut 10 possible words to 2."], id="the luckiest is the best"),
        pytest.param(ULLS, "ul", [], id="nothing was cut"),
        pytest.param(ULLS, "ubdfg", ["Best move: G, which cut 2 possible words to 1."], id="an even chance"),
    ],
)
def test_the_summary_praises_only_what_deserves_it(words, letters, lines):
    assert summary(words, letters, ["Ann"]) == lines


def test_in_evil_mode_it_counts_the_words_that_the_server_had_left():
    table = Table(["gull", "bull", "dull", "full", "hull"], mode="evil", rounds=2)
    table.stop("Ann")
    earlier = table.secret
    table.start("Ann")
    table.guess(table.turn, "l")
    table.solve("Ann", "bull" if earlier != "bull" else "dull")
    table.guess("Bob", "u")
    table.stop("Ann")
    assert [(move.fitting, move.left) for move in reviewed(table).moves] == [(5, 4), (5, 3)]
    assert reviewed(table).summary == []


def test_each_racer_gets_their_own_board_and_a_watcher_none():
    table = Table(play="race")
    table.join("Cy", watch=True)
    table.race("Ann", "az")
    table.race("Bob", "q")
    table.skip("Ann")
    letters = ["".join(move.letter for move in reviewed(table, name).moves) for name in ("Ann", "Bob", "Cy")]
    assert letters == ["az", "q", ""] and reviewed(table, "Cy").summary == []


def test_a_letter_whose_capital_is_anothers_stays_small():
    table = Table(Dictionary(["ılık", "ilik"], language="tr"), order="listed")
    table.play("ılk")
    assert "Ann's ı," in reviewed(table).summary[0].message


@pytest.mark.parametrize("settings", [{"list_id": "own"}, {"mode": "setter"}])
def test_only_an_ended_word_from_a_pack_is_reviewed(settings):
    with refused("wrong_phase", "nothing to review"):
        reviewed(Table())
    table = Table(**settings)
    if table.state.chooser:
        table.set_word("Ann", "cabbage")
    table.solve("Bob", "cabbage")
    with refused("wrong_phase", "nothing to review"):
        reviewed(table)


def test_the_review_names_people_as_they_are_called_now():
    table = Table(players=["Ann", "Rude", "Phone"], play="race")
    table.race("Rude", "az")
    table.skip("Ann")
    table.merge("Ann", "Phone", "Rude")
    table.rename("Ann", "Phone", "Bob")
    assert [(move.name, move.letter) for move in reviewed(table, "Phone").moves] == [("Bob", "a"), ("Bob", "z")]
