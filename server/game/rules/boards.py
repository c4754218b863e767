"""A board in play: whose turn it is, how long they have, and when it ends."""

from server.game.rules import scoring
from server.game.rules.room import Board, Context, Room, Seat
from shared.protocol import Outcome

BOT_THINKING_MS = (700, 1_300)
BOT_RACING_MS = (2_500, 5_500)


def settle(room: Room, context: Context) -> bool:
    """Returns whether the word is over. A board with nobody present holds up nothing, once another has ended."""
    round_, has_ended, goes_on = room.current, False, False
    guessers: list[list[Seat]] = [[] for _ in round_.boards]
    for seat in room.seats:
        stake = round_.stakes.get(seat.identity)
        if stake and not (stake.is_out or stake.sits_out or seat.away) and seat.role == "player":
            guessers[stake.board - 1].append(seat)
    for board in round_.boards:
        if not board.outcome:
            if board.found == round_.letters:
                end(room, board, "won")
            elif not board.lives_left or (not guessers[board.id - 1] and _are_all_out(room, board)):
                end(room, board, "lost")
            else:
                goes_on |= _settle_turn(room, board, guessers[board.id - 1], context)
        has_ended |= board.outcome is not None
    return has_ended and not goes_on


def _are_all_out(room: Room, board: Board) -> bool:
    stakes = [room.current.stakes.get(seat.identity) for seat in room.seated]
    return {stake.is_out for stake in stakes if stake and stake.board == board.id and not stake.sits_out} == {True}


def _settle_turn(room: Room, board: Board, guessers: list[Seat], context: Context) -> bool:
    """Returns whether anyone is there to take it."""
    mover = next((seat for seat in guessers if seat.number == board.turn), None) if board.turn else None
    if not mover:
        board.turn = board.deadline = None
        if not guessers or room.idle:
            return bool(guessers)
        give_turn(room, board, mover := next_after(board.last_guesser, guessers))
    if board.deadline is None and (wait_ms := _turn_ms(room, mover, context)) and not room.paused:
        board.deadline = context.now + wait_ms
    return True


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
    if room.current.stakes[seat.identity].awaits_turn:
        room.current.restake(seat.identity, awaits_turn=False)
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
