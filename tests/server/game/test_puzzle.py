import pytest

from server.game import Puzzle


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


def test_a_guess_must_be_text():
    with pytest.raises(ValueError, match="must be text"):
        Puzzle("cat").guess(None)


def test_printing_a_puzzle_keeps_its_secret():
    assert repr(Puzzle("cabbage", guessed="a")) == "<Puzzle ?a??a??>"
