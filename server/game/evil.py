"""Evil mode. The board stores just one word that fits; the other candidates follow from its moves."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from server.game.index import Index
from server.game.room import Board


def dodge_guess(board: Board, letter: str, index: Index, used: Iterable[str], rng: Random) -> None:
    """Move to the largest family of words, and of equal ones to that which lacks the letter."""
    if candidates := _candidates(board, index, used):
        largest = max(index.families(candidates, letter), key=int.bit_count)
        board.puzzle = replace(board.puzzle, secret=index.any_of(largest, rng))


def dodge_solve(board: Board, attempt: str, index: Index, used: Iterable[str], rng: Random) -> None:
    if candidates := index.without(_candidates(board, index, used), [attempt]):
        board.puzzle = replace(board.puzzle, secret=index.any_of(candidates, rng))


def _candidates(board: Board, index: Index, used: Iterable[str]) -> int:
    fitting = index.fitting(board.puzzle.cells, board.puzzle.guessed)
    return index.without(index.unused(fitting, used), [move.text for move in board.moves if move.is_answer])
