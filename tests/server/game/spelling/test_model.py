import pytest

from server.game.spelling.letters import LATIN
from server.game.spelling.model import SpellingModel

MODEL = SpellingModel(["queen", "quiet", "sing", "ring", "thing", "long", "night", "light", "sight", "éte"], LATIN)


def estimate(board, misses=""):
    return MODEL.estimate([None if char == "?" else char for char in board], set(LATIN) - set(board.lower() + misses))


@pytest.mark.parametrize(("board", "likeliest"), [("Q?ilt", "u"), ("?uilt", "q"), ("fi?ht", "g"), ("a ki?g, 2", "n")])
def test_the_letters_on_both_sides_of_a_blank_count(board, likeliest):
    chances = estimate(board).chances
    assert max(chances, key=chances.get) == likeliest
    assert sum(chances.values()) == pytest.approx(1)


def test_a_blank_hides_no_letter_that_was_tried():
    chances = estimate("q?ilt", misses="u").chances
    assert "u" not in chances and sum(chances.values()) == pytest.approx(1)


def test_a_letter_may_hide_in_any_word_of_a_phrase():
    chances = estimate("q?een ligh?").chances
    assert min(chances["u"], chances["t"]) > 0.5


def test_a_board_that_is_spelled_like_the_language_is_likelier():
    assert estimate("?ight").likelihood > 100 * estimate("?tghi").likelihood > 0


def test_it_knows_nothing_of_another_alphabet():
    assert MODEL.estimate([None, "о", None], "кт").chances == {}


def test_the_longest_and_strangest_board_is_no_trouble():
    assert 0 < max(estimate("zx?" * 40).chances.values()) <= 1.001
