"""Evil mode. The board stores just one word that fits; the other candidates follow from its moves."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from server.game.history import Move
from server.game.index import Index
from server.game.puzzle import Puzzle
from server.game.room import Board


def dodge_guess(board: Board, letter: str, index: Index, used: Iterable[str], rng: Random) -> None:
    """Move to the largest family of words, and of equal ones to that which lacks the letter."""
    if candidates := words_left(board.puzzle, board.moves, index, used):
        largest = max(index.families(candidates, letter), key=int.bit_count)
        board.puzzle = replace(board.puzzle, secret=index.any_of(largest, rng))


def dodge_solve(board: Board, attempt: str, index: Index, used: Iterable[str], rng: Random) -> None:
    if candidates := index.without(words_left(board.puzzle, board.moves, index, used), [attempt]):
        board.puzzle = replace(board.puzzle, secret=index.any_of(candidates, rng))


def words_left(puzzle: Puzzle, moves: Iterable[Move], index: Index, used: Iterable[str]) -> int:
    """Those that fit, less the words of earlier rounds and the answers that were turned down."""
    fitting = index.fitting(puzzle.cells, puzzle.guessed)
    return index.without(index.unused(fitting, used), [move.text for move in moves if move.is_answer])
