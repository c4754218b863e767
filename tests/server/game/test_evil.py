from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from server.game import Dictionary, Puzzle
from server.game.spelling.letters import LATIN
from shared.protocol import Refusal
from tests.support.table import Table, refused


def test_it_keeps_the_largest_family():
    for seed in range(10):
        table = Table(["cat", "bat", "hat", "dog", "ant"], mode="evil", seed=seed)
        table.play("ac")
        assert table.shows("?a?", misses=["c"])


def test_of_equal_families_it_takes_the_miss():
    for seed in range(10):
        table = Table(["cat", "dog"], mode="evil", seed=seed)
        table.play("a")
        assert table.shows("???", misses=["a"])


def test_it_dodges_a_solve_while_another_word_fits():
    for seed in range(10):
        table = Table(["cat", "Cat", "bat", "hat"], ["Ann", "Bob", "Cy"], mode="evil", seed=seed)
        table.solve("Ann", "CAT")
        table.solve("Bob", "hat")
        assert table["Ann"].out and table["Bob"].out
        table.solve("Cy", "bat")
        assert table.shows("bat", outcome="won")


def test_a_wrong_solve_does_not_rule_out_its_anagram():
    for seed in range(10):
        table = Table(["cat", "act"], mode="evil", seed=seed)
        table.solve("Ann", "cat")
        table.solve("Bob", "act")
        assert table.shows("act", outcome="won")


def test_a_round_keeps_its_word_if_the_server_comes_back_with_another_alphabet():
    table = Table("cat", mode="evil")
    table.packs["english"] = Dictionary(["кот", "dog"])
    table.play("cat")
    assert table.shows("cat", outcome="won")


WORDS = st.sampled_from(list(map("".join, product("abcAé", "abceß -", "abcdé"))))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(WORDS, min_size=1, max_size=20), st.lists(st.sampled_from("abcdes") | WORDS, max_size=8), st.integers(0, 9)
)
def test_the_word_at_the_end_fits_every_answer_given(words, moves, seed):
    table = Table(words, [f"Pupil {number}" for number in range(4)], mode="evil", lives=4, seed=seed, alphabet=LATIN)
    boards, wrong = [table.state.round], []
    for move in [*moves, *"abcdes"]:
        if table.state.phase != "guessing":
            break
        try:
            (table.guess if len(move) == 1 else table.solve)(table.turn, move)
        except Refusal as refusal:
            wrong += [move] if refusal.code == "cannot_fit" else []
            continue
        if table.state.events[0].type == "solved":
            assert Puzzle(table.state.round.word).is_answer(move)
        else:
            boards.append(table.state.round)
            wrong += [move] if len(move) > 1 else []

    word = table.state.round.word
    assert word in words
    assert not any(map(Puzzle(word).is_answer, wrong))
    for board in boards:
        honest = Puzzle(word, guessed="".join(board.hits + board.misses))
        assert (honest.cells, honest.misses) == (board.cells, board.misses)


def test_a_list_with_more_characters_than_keys_is_refused():
    with refused("bad_settings", "too many different characters"):
        Table([chr(0x4E00 + number) * 2 for number in range(100)], mode="evil")


def test_a_strict_answer_rules_out_only_its_own_spelling():
    for seed in range(10):
        table = Table(["cote", "côte"], ["Ann", "Bob", "Cy"], mode="evil", strict=True, seed=seed, alphabet=LATIN)
        table.solve("Ann", "cote")
        assert table["Ann"].out
        table.play("t")
        table.solve("Cy", "côte")
        assert table.shows("côte", outcome="won")
