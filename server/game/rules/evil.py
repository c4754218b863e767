"""Evil mode. The board stores just one word that fits; the other candidates follow from its moves."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from server.game.records.review import words_left
from server.game.rules.room import Board
from server.game.spelling.index import Index


def dodge_guess(board: Board, letter: str, index: Index, used: Iterable[str], rng: Random, strict: bool) -> None:
    """Moves to the largest family of words. Of equal ones it takes the one that lacks the letter."""
    if candidates := words_left(board.puzzle, board.moves, index, used, strict):
        largest = max(index.families(candidates, letter), key=int.bit_count)
        board.puzzle = replace(board.puzzle, secret=index.any_of(largest, rng))


def dodge_solve(board: Board, attempt: str, index: Index, used: Iterable[str], rng: Random, strict: bool) -> None:
    if candidates := index.without(words_left(board.puzzle, board.moves, index, used, strict), [attempt], strict):
        board.puzzle = replace(board.puzzle, secret=index.any_of(candidates, rng))
