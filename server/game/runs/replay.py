"""What all runs share: from a run to its room, and from a move in that room back to the run."""

from random import Random
from typing import TypeVar

from msgspec.structs import replace

from server.game.records.runs import Run
from server.game.rules import boards, dealing, flow, moves
from server.game.rules.room import Context, Room
from shared.protocol import Guess, Solve

AnyRun = TypeVar("AnyRun", bound=Run)
ALONE = {"turn_seconds": 0, "max_players": 1, "chat": False, "listed": False, "locked": True}


def rebuild(room: Room, run: Run, context: Context) -> None:
    """Deals the run's word to the room's one seat, and silently plays the moves that were made on it."""
    [seat] = room.seats
    room.turns_given, room.used = run.dealt - 1, ()
    # Seeded, so that a word which needs keys of its own gets the same ones every time.
    puzzle = dealing.words_of(room, context).puzzle(run.word, Random(room.list_id + run.word), picked=True)
    dealing.deal(room, puzzle, run.hint)
    room.current.number = run.dealt
    flow.settle(room, context)
    if not (run.moves or run.outcome):
        return
    told = room.events[:-1]
    for move in run.moves:
        if move.is_answer:
            moves.solve(room, seat, Solve(move.text), context)
        else:
            moves.guess(room, seat, Guess(move.text), context)
        flow.settle(room, context)
    if run.outcome and room.phase == "guessing":  # it ended on a device that has since been merged in
        [board] = room.current.boards
        board.puzzle = replace(board.puzzle, solved=run.outcome == "won")
        boards.end(room, board, run.outcome)
        flow.settle(room, context)
    room.events = told


def after_move(run: AnyRun, room: Room) -> AnyRun | None:
    """The run as the room now has it, or None if this step was no move."""
    round_ = room.current
    [board] = round_.boards
    return replace(run, moves=board.moves, outcome=round_.outcome) if len(board.moves) > len(run.moves) else None
