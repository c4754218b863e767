from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from server.game import Dictionary, Puzzle
from server.game.spelling.letters import LATIN


def test_a_game_with_the_puzzle_alone():
    puzzle, hits = Puzzle("abracadabra"), []
    assert puzzle.disguised == "???????????"
    for letter in "aBe":
        puzzle, hit = puzzle.guess(letter)
        hits.append(hit)
    assert hits == [True, True, False]
    assert (puzzle.disguised, puzzle.guess_count, puzzle.wrong_count) == ("ab?a?a?ab?a", 3, 1)
    for letter in "rcd":
        assert not puzzle.is_found
        puzzle, _ = puzzle.guess(letter)
    assert puzzle.is_found
    assert puzzle.afresh() == Puzzle("abracadabra")


def test_an_attempt_may_be_typed_composed_or_not():
    assert Puzzle("café").is_answer("CAFE\u0301")
    assert Puzzle("café").misfit("pa\u0302te\u0301") is None


def test_a_puzzle_never_changes():
    puzzle = Puzzle("cat")
    puzzle.guess("a")
    assert puzzle.disguised == "???"
    with pytest.raises(AttributeError):
        puzzle.secret = "dog"


@pytest.mark.parametrize("secret", ["", " ", "123", "ʻ", None, 7, " cat", "c\nat", "cafe\u0301", "a" * 41, "a\x1b[0m"])
def test_an_invalid_secret_is_rejected(secret):
    with pytest.raises(ValueError, match="The secret must"):
        Puzzle(secret)


@pytest.mark.parametrize("guessed", ["aa", "A", "1", "é", "a "])
def test_invalid_guesses_are_rejected(guessed):
    with pytest.raises(ValueError, match="The guesses must"):
        Puzzle("cat", guessed=guessed)


@pytest.mark.parametrize(
    ("typed", "why"), [(None, "must be text"), (" ", "empty"), ("7", "digit"), ("?", "symbol"), ("ab", "several")]
)
def test_a_guess_must_be_one_letter(typed, why):
    with pytest.raises(ValueError, match=why):
        Puzzle("cat").guess(typed)


def test_printing_a_puzzle_keeps_its_secret():
    assert repr(Puzzle("cabbage", guessed="a")) == "<Puzzle ?a??a??>"


def test_a_stored_puzzle_leaves_out_what_is_usual():
    assert msgspec.json.encode(Puzzle("cat")) == b'{"secret":"cat"}'


@pytest.mark.parametrize(
    ("word", "guessed", "attempt", "key"),
    [
        ("wealthy", "", "healþy", None),
        ("grassy", "", "claßy", None),
        ("fleet", "", "ﬂoor", None),
        ("Strafe", "", "STRASSE", None),
        ("Strafe", "s", "STRASSE", "misfit.too_long"),
        ("cabbage", "ar", "cab", "misfit.too_short"),
        ("cabbage", "ar", "cubbage", "misfit.differs"),
        ("cabbage", "ar", "cab2age", "misfit.differs"),
        ("cabbage", "ar", "carbage", "misfit.repeated"),
    ],
)
def test_an_attempt_is_free_only_if_no_spelling_of_it_fits(word, guessed, attempt, key):
    problem = Puzzle(word, guessed=guessed).misfit(attempt)
    assert (problem and problem.key) == key
    assert not problem or problem.message.endswith("Nothing lost.")


def test_a_pack_with_no_letter_like_the_thorn_forgives_a_miscount():
    def misfit(listed, title, picked=True):
        return Dictionary(listed, title=title).puzzle("animal", Random(0), picked=picked).misfit("clothes")

    assert misfit(["animal"], "Pack").key == "misfit.too_long"
    assert not misfit(["animal", "cloþes"], "Pack")
    assert not misfit(["animal"], "Pack", picked=False)
    assert not misfit(["animal"], "")


# Each group spells the same thing.
SPELLINGS = [
    ["ss", "ß", "SS", "ẞ", "s-s"],
    ["th", "þ", "Th"],
    ["ae", "æ", "ǽ"],
    ["oe", "œ"],
    ["fi", "ﬁ"],
    ["ij", "ĳ"],
    ["i", "I", "ı", "İ"],
    ["s", "ſ"],
    ["e", "é", "e "],
    ["कि", "कि'"],
    ["한", "ㅎㅏㄴ"],
    ["2"],
]
TWO_SPELLINGS = st.lists(
    st.sampled_from(SPELLINGS).flatmap(lambda group: st.tuples(st.sampled_from(group), st.sampled_from(group))),
    max_size=4,
).map(lambda parts: ["a" + "".join(part[side] for part in parts) + "a" for side in (0, 1)])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TWO_SPELLINGS, st.sampled_from(["", "äöü", "þæ", "ı", "ㅎㅏㄴ"]), st.sets(st.sampled_from("stheoifj")))
def test_an_attempt_that_would_win_any_word_is_never_free_on_that_words_board(spellings, own, guessed):
    word, attempt = spellings
    puzzle = Puzzle(word, LATIN + own, "".join(guessed))
    assert not (puzzle.is_answer(attempt) and puzzle.misfit(attempt))
    assert own or puzzle.is_answer(attempt)
    # Another word behind the same board gets the same verdict, so the verdict tells nothing.
    other = Puzzle("".join(cell or "x" for cell in puzzle.cells), puzzle.alphabet, puzzle.guessed)
    assert other.cells == puzzle.cells
    assert str(other.misfit(attempt)) == str(puzzle.misfit(attempt))
