"""What the players of one board may see of the word. People and bots get the same."""

from server.game.rules.permissions import require
from server.game.rules.room import Board, Room, Round, Seat
from shared import protocol

HINT_AT_LIVES = 2


def round_view(round_: Round, board: Board | None) -> protocol.Round:
    rules = round_.rules
    puzzle, lives_left = (board.puzzle, board.lives_left) if board else (round_.blank, rules.lives)
    misses, is_over = puzzle.misses, round_.outcome is not None
    shows_hint = rules.speak or (rules.hints and (is_over or lives_left <= HINT_AT_LIVES or rules.hint_at == "start"))
    return protocol.Round(
        number=round_.number,
        cells=puzzle.cells,
        hits=[key for key in puzzle.guessed if key not in misses],
        misses=misses,
        guesses=len(puzzle.guessed),
        lives_left=lives_left,
        setter=round_.setter_id,
        hint=(round_.hint or None) if shows_hint else None,
        outcome=(board or round_).outcome if is_over else None,
        word=puzzle.secret if is_over else None,
        lives=rules.lives,
        play=rules.play,
        letters=round_.letters,
        direction=puzzle.direction,
        answer=list(puzzle.answer) if is_over else None,
        uncounted=round_.uncounted if is_over else None,
    )


def pronounce(room: Room, seat: Seat) -> protocol.Pronunciation:
    """The one way in which a word leaves the server before it has ended."""
    require(room, seat, "pronounce")
    return protocol.Pronunciation(room.current.secret, room.current.blank.language or room.language)
