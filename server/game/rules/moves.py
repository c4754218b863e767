"""Guessing, solving and setting a word."""

from msgspec.structs import replace

from server.game.records.history import Move
from server.game.rules import boards, bots, dealing, evil, results, scoring
from server.game.rules.permissions import allowed, require
from server.game.rules.room import Board, Context, Room, Seat
from server.game.rules.sight import round_view
from server.game.spelling import letters
from server.game.spelling.index import Index
from server.game.spelling.puzzle import AlreadyGuessed, NotALetter
from shared.limits import CHAT_CHARS
from shared.playable import check_hint, check_word
from shared.protocol import Guess, Level, SetWord, Solve, refusal, refusal_for
from shared.sentences import Problem

# Well over every limit. Tidying a whole frame of text would hold up the other rooms.
MOST_READ = CHAT_CHARS * 4


def guess(room: Room, seat: Seat, command: Guess, context: Context) -> None:
    board = room.current.board_of(seat) if room.phase == "guessing" else None
    if board and not room.paused and command.turn not in (None, board.turn_number):
        raise refusal("stale_turn", "refused.stale_guess")
    require(room, seat, "guess")
    assert board
    round_ = room.current
    try:
        letter = board.puzzle.new_key(command.letter[:MOST_READ])
    except NotALetter as problem:
        raise refusal_for("not_a_letter", problem) from None
    except AlreadyGuessed as problem:
        raise refusal_for("already_guessed", problem) from None
    if letter not in board.puzzle.alphabet:
        raise refusal("not_a_letter", "refused.not_in_alphabet", letter=letter)

    if round_.rules.mode == "evil":
        evil.dodge_guess(board, letter, _index(room, context), room.used, context.rng, round_.rules.strict)
    board.puzzle, hit = board.puzzle.press(letter)
    count = board.puzzle.keys.count(letter) if hit else 0
    board.found += count
    points = _note_move(room, seat, board, letter, hit, count and count * board.puzzle.points(letter))
    room.tell_board(board, "guessed", seat, letter=letter, count=count, points=points)
    if not hit:
        board.lives_left -= 1
        if round_.setter_identity and round_.play.is_shared:
            scoring.award(room, round_.setter_identity, scoring.SETTER_POINTS_PER_MISS)
    if hit and round_.rules.keep_turn:
        boards.give_turn(room, board, seat)
    else:
        board.end_turn()


def solve(room: Room, seat: Seat, command: Solve, context: Context) -> None:
    if room.phase == "guessing" and command.round not in (None, room.current.number):
        raise refusal("stale_turn", "refused.stale_answer")
    require(room, seat, "solve")
    round_ = room.current
    board = round_.board_of(seat)
    assert board
    attempt = _checked_attempt(room, board, command.word)

    if round_.rules.mode == "evil":
        evil.dodge_solve(board, attempt, _index(room, context), room.used, context.rng, round_.rules.strict)
    is_right = board.puzzle.is_answer(attempt, round_.rules.strict)
    worth = board.puzzle.cells.count(None) * scoring.SOLVED_CELL_POINTS if is_right else 0
    points = _note_move(room, seat, board, attempt, is_right, worth, is_answer=True)
    if is_right:
        board.puzzle = replace(board.puzzle, solved=True)
        board.found = board.puzzle.letter_count
        room.tell_board(board, "solved", seat, points=points)
    elif round_.play.has_turns:
        round_.restake(seat.identity, is_out=True)
        # With chat off, a wrong answer must not become a way to write to the room.
        room.tell_board(board, "solve_failed", seat, word=attempt if room.settings.chat else None)
    else:
        board.lives_left -= 1
        board.end_turn()
        room.tell_board(board, "solve_missed", seat, word=attempt)


def _checked_attempt(room: Room, board: Board, text: str) -> str:
    try:
        attempt = check_word(text[:MOST_READ])
    except Problem as problem:
        raise refusal("cannot_fit", "refused.no_word", why=problem.key, **problem.params) from None
    is_strict, alphabet = room.current.rules.strict, board.puzzle.alphabet
    if not is_strict and (misfit := board.puzzle.misfit(attempt)):
        raise refusal_for("cannot_fit", misfit)
    if not room.current.play.has_turns:
        spelled = letters.exact_spelling if is_strict else letters.spelling
        if any(move.is_answer and spelled(move.text, alphabet) == spelled(attempt, alphabet) for move in board.moves):
            raise refusal("already_guessed", "refused.answer_repeated")
    return attempt


def _note_move(room: Room, seat: Seat, board: Board, text: str, hit: bool, worth: int, is_answer: bool = False) -> int:
    """Returns its points."""
    round_ = room.current
    stake = round_.stakes[seat.identity]
    board.moves += (Move(stake.seat, text, hit, is_answer),)
    seat.timeouts = 0
    if not stake.has_moved:
        round_.restake(seat.identity, has_moved=True, awaits_turn=False, began=room.version)
        seat.has_moved = True
    if not (worth and round_.play.is_shared):
        return 0
    scoring.award(room, seat.identity, worth)
    return worth


def set_word(room: Room, seat: Seat, command: SetWord, context: Context) -> None:
    require(room, seat, "set_word")
    settings, dictionary = room.settings, dealing.words_of(room, context)
    try:
        word, hint = check_word(command.word[:MOST_READ]), check_hint((command.hint or "")[:MOST_READ])
        puzzle = dictionary.puzzle(word, context.rng, settings.language)
    except Problem as problem:
        raise refusal_for("bad_word", problem) from None
    if settings.length not in (0, puzzle.letter_count):
        raise refusal("bad_word", "refused.word_length", count=settings.length)
    if letters.mentions(hint, word):
        raise refusal("bad_word", "refused.hint_tells")
    seat.timeouts, seat.has_moved = 0, True
    room.have_set += (seat.number,)
    dealing.deal(room, puzzle, hint, setter=seat)
    results.fix_whether_it_counts(room, dictionary)


def bot_move(room: Room, board: Board, seat: Seat, level: Level, context: Context) -> None:
    # A racing bot that was wrong once would give the same answer again.
    may_solve = "solve" in allowed(room, seat) and not any(m.is_answer and m.seat == seat.number for m in board.moves)
    seen, puzzle = round_view(room.current, board), board.puzzle
    index = _index(room, context, packs_only=True)  # A bot has not read the teacher's answers.
    move = bots.choose(seen, puzzle.alphabet, level, index, context.spelling(puzzle.language), may_solve, context.rng)
    if isinstance(move, Solve):
        solve(room, seat, move, context)
    else:
        guess(room, seat, move, context)


def _index(room: Room, context: Context, packs_only: bool = False) -> Index:
    round_ = room.current
    rules, dictionary = round_.rules, context.words(round_.rules)
    # A round must finish even if its list has been replaced, or the server came back without its pack.
    if not dictionary or round_.list_id != room.list_id or (packs_only and not dictionary.is_pack):
        return Index([], round_.blank.alphabet, complete=False, language=round_.blank.language)
    return dictionary.index_for(round_.blank, rules.length, "any" if round_.setter_identity else rules.difficulty)
