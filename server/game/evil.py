"""Evil mode. The room stores just one word that fits; the other candidates follow from the board."""

from msgspec.structs import replace

from server.game.index import Index
from server.game.room import Context, Room


def dodge_guess(room: Room, letter: str, index: Index, context: Context) -> None:
    """Move to the largest family of words, and of equal ones to that which lacks the letter."""
    if candidates := _candidates(room, index):
        families = index.families(candidates, letter)
        largest = max(families, key=int.bit_count)
        _switch(room, index.any_of(largest, context.rng))


def dodge_solve(room: Room, attempt: str, index: Index, context: Context) -> None:
    room.current.dodged += (attempt,)
    if candidates := _candidates(room, index):
        _switch(room, index.any_of(candidates, context.rng))


def _candidates(room: Room, index: Index) -> int:
    puzzle = room.current.puzzle
    fitting = index.fitting(puzzle.cells, puzzle.guessed)
    return index.without(index.unused(fitting, room.used), room.current.dodged)


def _switch(room: Room, word: str) -> None:
    room.current.puzzle = replace(room.current.puzzle, secret=word)
