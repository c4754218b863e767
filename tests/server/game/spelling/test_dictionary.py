from itertools import islice, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from server.game import Dictionary, Puzzle
from server.game.spelling.letters import LATIN
from server.game.spelling.pools import DIFFICULTIES
from server.game.spelling.search import MOST_SEARCHED


def test_a_game_from_a_file(tmp_path):
    (tmp_path / "words.txt").write_text("cat\tit purrs\nhorse\n")
    words = Dictionary.load(tmp_path / "words.txt")
    puzzle = Puzzle(words.pick(Random(0), length=3))
    for letter in "TAC":
        puzzle, _ = puzzle.guess(letter)
    assert puzzle.is_found
    assert (len(words), words.hint("cat"), words.hint("horse")) == (2, "it purrs", "")


@pytest.mark.parametrize(
    ("words", "why"),
    [([], "at least one word"), ("cat", "a list"), (["cat", "42"], "one letter"), ({"42": ""}, "one letter")],
)
def test_an_invalid_list_is_rejected(words, why):
    with pytest.raises(ValueError, match=why):
        Dictionary(words)


def test_length_counts_letters_not_cells():
    words = Dictionary(["ice cream", "elephant", "cat"])
    assert words.pool(8) == ["ice cream", "elephant"]
    assert not words.pool(9)
    assert not words.pool(9, "easy")


def test_every_word_can_be_picked_unless_it_is_avoided():
    words, rng = Dictionary(["ant", "bee", "cat"]), Random(0)
    assert {words.pick(rng) for _ in range(50)} == {"ant", "bee", "cat"}
    assert {words.pick(rng, avoid=["bee"]) for _ in range(50)} == {"ant", "cat"}
    with pytest.raises(LookupError):
        words.pick(rng, avoid=["ant", "bee", "cat"])
    with pytest.raises(LookupError):
        words.pick(rng, length=4)


def test_an_own_list_is_rated_by_the_rarity_of_its_letters():
    words = Dictionary(["jazz", "relations", "plant"])
    assert [words.pool(0, level) for level in DIFFICULTIES] == [["relations"], ["plant"], ["jazz"]]


def test_a_rated_list_is_cut_in_thirds_at_each_length():
    words = Dictionary(["jazz", "ox", "quiz", "be", "tree", "at"], rated=True)
    assert [words.pool(0, level) for level in DIFFICULTIES] == [["jazz", "ox"], ["quiz", "be"], ["tree", "at"]]
    assert [words.pool(4, level) for level in DIFFICULTIES] == [["jazz"], ["quiz"], ["tree"]]


def test_one_word_serves_every_difficulty():
    assert {Dictionary(["cat"]).pick(Random(0), 3, level) for level in DIFFICULTIES} == {"cat"}


def test_an_unknown_difficulty_is_rejected():
    with pytest.raises(ValueError, match="easy, normal, hard"):
        Dictionary(["cat"]).pool(0, "brutal")


def test_a_huge_list_is_searched_through_a_sample():
    words = Dictionary(map("".join, islice(product(LATIN, repeat=4), 30_000)))
    index = words.index(4)
    assert MOST_SEARCHED / 2 <= len(index.words) <= MOST_SEARCHED
    assert not index.complete
    assert words.index(4) is index


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(list(map("".join, product("abcAéß", "abcéß' -", "abcß2")))),
        min_size=1,
        max_size=40,
        unique=True,
    ),
    st.sets(st.sampled_from("abcesz")).map(sorted).map("".join),
)
def test_the_index_finds_exactly_the_words_that_give_the_same_board(words, guessed):
    index = Dictionary(words).index(3)
    board = Puzzle(words[0], guessed=guessed).cells
    fitting = index.fitting(board, guessed)
    found = [word for place, word in enumerate(index.words) if fitting >> place & 1]
    assert found == [word for word in words if Puzzle(word, guessed=guessed).cells == board]


def test_the_index_drops_the_words_that_an_attempt_solves_or_that_were_used():
    index = Dictionary(["kır", "kir", "Kir", "kar"], language="tr").index(3)
    assert index.without(0b1111, ["kir"]) == 0b1001
    assert index.without(0b1111, ["KIR", "kor"]) == 0b1000
    assert index.unused(0b1111, ["kar", "kedi"]) == 0b0111
