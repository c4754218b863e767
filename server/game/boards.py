"""A board in play: whose turn it is, how long they have, and when it ends."""

from server.game import scoring
from server.game.permissions import can_guess
from server.game.room import Board, Context, Room, Seat
from shared.protocol import Outcome

BOT_THINKING_MS = (700, 1_300)
BOT_RACING_MS = (2_500, 5_500)


def settle(room: Room, context: Context) -> None:
    round_, is_paused = room.current, room.paused
    players: dict[int, list[Seat]] = {board.id: [] for board in round_.boards}
    for seat in room.seats:
        if seat.role == "player" and (stake := round_.stakes.get(seat.key)):
            players[stake.board].append(seat)
    for board in round_.boards:
        if board.outcome:
            continue
        seats = players[board.id]
        guessers = [seat for seat in seats if can_guess(round_, seat)]
        if board.moves and board.moves[-1].hit and board.puzzle.is_found:
            end(room, board, "won")
        elif not board.lives_left or (seats and not guessers and all(round_.stakes[s.key].is_out for s in seats)):
            end(room, board, "lost")
        elif (mover := _settle_turn(room, board, guessers)) and board.deadline is None and not is_paused:
            wait_ms = _turn_ms(room, mover, context)
            board.deadline = context.now + wait_ms if wait_ms else None


def _settle_turn(room: Room, board: Board, guessers: list[Seat]) -> Seat | None:
    if board.turn:
        for seat in guessers:
            if seat.number == board.turn:
                return seat
        board.end_turn()
    if not guessers or room.idle:
        return None
    give_turn(room, board, mover := next_after(board.last_guesser, guessers))
    return mover


def _turn_ms(room: Room, mover: Seat, context: Context) -> int:
    """0 is no clock."""
    round_ = room.current
    if mover.level:
        return context.rng.randint(*BOT_THINKING_MS if round_.play.has_turns else BOT_RACING_MS)
    return round_.rules.turn_seconds * 1000 if round_.play.has_turns else 0


def next_after(number: int, seats: list[Seat]) -> Seat:
    for seat in seats:
        if seat.number > number:
            return seat
    return seats[0]


def give_turn(room: Room, board: Board, seat: Seat) -> None:
    board.turn, board.last_guesser, board.deadline = seat.number, seat.number, None
    # A racer's number is fixed, so that no quick second tap is stale.
    if room.current.play.has_turns or not board.turn_number:
        board.turn_number = room.turns_given = room.turns_given + 1


def end(room: Room, board: Board, outcome: Outcome, quietly: bool = False) -> None:
    board.outcome = outcome
    board.end_turn()
    round_ = room.current
    if round_.play.is_shared:
        return
    if outcome == "won":
        board.place = sum(each.outcome == "won" for each in round_.boards)
    points = scoring.award_board(room, board)
    if not quietly:
        room.tell_board(board, "board_found" if board.place else "board_lost", place=board.place, points=points)


def are_all_done(room: Room) -> bool:
    """A board with nobody present holds up nothing, once another has ended."""
    boards = room.current.boards
    if not any(board.outcome for board in boards):
        return False
    return not any(
        can_guess(room.current, seat) and not boards[room.current.stakes[seat.key].board - 1].outcome
        for seat in room.seats
    )
