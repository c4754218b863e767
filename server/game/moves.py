"""Guessing, solving and setting a word."""

from msgspec.structs import replace

from server.game import bots, evil, flow, letters, scoring
from server.game.index import Index
from server.game.permissions import allowed, require
from server.game.puzzle import AlreadyGuessed, NotALetter
from server.game.room import Context, Room, Seat
from server.game.view import board
from shared.limits import CHAT_CHARS
from shared.protocol import Guess, Level, Refusal, SetWord, Solve
from shared.text import clean
from shared.wordlist import check_hint, check_word

# Well over every limit. Tidying a whole frame of text would hold up the other rooms.
_MOST_READ = CHAT_CHARS * 4


def guess(room: Room, seat: Seat, command: Guess, context: Context) -> None:
    if room.phase == "guessing" and not room.paused and command.turn not in (None, room.turn_number):
        raise Refusal("stale_turn", "That guess was for an earlier turn.")
    require(room, seat, "guess")
    round_ = room.current
    try:
        letter = round_.puzzle.new_key(command.letter[:_MOST_READ])
    except NotALetter as error:
        raise Refusal("not_a_letter", str(error)) from None
    except AlreadyGuessed as error:
        raise Refusal("already_guessed", str(error)) from None
    if letter not in round_.puzzle.alphabet:
        raise Refusal("not_a_letter", f"The letter {letter} is not in this game's alphabet.")

    if room.settings.mode == "evil":
        evil.dodge_guess(room, letter, _index(room, context), context)
    round_.puzzle, hit = round_.puzzle.guess(letter)
    count = round_.puzzle.keys.count(letter)
    points = scoring.hit_points(letter, count)
    scoring.award(room, seat, points)
    seat.timeouts = 0
    room.tell("guessed", seat, letter=letter, count=count, points=points)
    if not hit:
        round_.lives_left -= 1
        if round_.setter_key and (setter := room.seat_of(round_.setter_key)):
            scoring.award(room, setter, scoring.SETTER_POINTS_PER_MISS)
    if hit and room.settings.keep_turn:
        flow.give_turn(room, seat)
    else:
        flow.end_turn(room)


def solve(room: Room, seat: Seat, command: Solve, context: Context) -> None:
    if room.phase == "guessing" and command.round not in (None, room.current.number):
        raise Refusal("stale_turn", "That answer was for an earlier word.")
    require(room, seat, "solve")
    round_ = room.current
    attempt = _checked_attempt(command.word)
    if not round_.puzzle.is_answer(attempt) and (why := round_.puzzle.misfit(attempt)):
        raise Refusal("cannot_fit", f"That cannot be the word: {why}. Nothing lost.")

    if room.settings.mode == "evil":
        evil.dodge_solve(room, attempt, _index(room, context), context)
    seat.timeouts = 0
    if round_.puzzle.is_answer(attempt):
        points = round_.puzzle.cells.count(None) * scoring.SOLVED_CELL_POINTS
        round_.puzzle = replace(round_.puzzle, solved=True)
        scoring.award(room, seat, points)
        room.tell("solved", seat, points=points)
    else:
        round_.out += (seat.key,)
        scoring.award(room, seat, 0)
        # With chat off, a wrong answer must not become a way to write to the room.
        room.tell("solve_failed", seat, word=attempt if room.settings.chat else None)


def _checked_attempt(text: str) -> str:
    try:
        return check_word(text[:_MOST_READ])
    except ValueError as error:
        raise Refusal("cannot_fit", f"That cannot be the word: {error}. Nothing lost.") from None


def set_word(room: Room, seat: Seat, command: SetWord) -> None:
    require(room, seat, "set_word")
    try:
        word = check_word(command.word[:_MOST_READ])
    except ValueError as error:
        raise Refusal("bad_word", f"That word cannot be played: {error}.") from None
    try:
        hint = check_hint((command.hint or "")[:_MOST_READ])
    except ValueError as error:
        raise Refusal("bad_word", f"That hint cannot be used: {error}.") from None
    if any(letters.key(char, room.alphabet) not in room.alphabet for char in word):
        raise Refusal("bad_word", "That word has a letter that is not in this game's alphabet.")
    if room.settings.length not in (0, letters.letter_count(word)):
        raise Refusal("bad_word", f"This room plays words of {room.settings.length} letters.")
    if letters.mentions(hint, word):
        raise Refusal("bad_word", "The hint gives the word away.")
    seat.timeouts = 0
    flow.deal(room, word, hint, setter=seat)


def check_chat(room: Room, seat: Seat, text: str) -> str:
    if not room.settings.chat:
        raise Refusal("chat_off", "Chat is off in this room.")
    text = clean(text[:_MOST_READ])
    if not 0 < len(text) <= CHAT_CHARS:
        raise Refusal("bad_message", f"A chat line has 1 to {CHAT_CHARS} characters.")
    is_setter = room.phase == "guessing" and seat.key == room.current.setter_key
    if is_setter and letters.mentions(text, room.current.puzzle.secret):
        raise Refusal("bad_word", "That would give your word away.")
    return text


def bot_move(room: Room, seat: Seat, level: Level, context: Context) -> None:
    may_solve = "solve" in allowed(room, seat)
    alphabet = room.current.puzzle.alphabet
    move = bots.choose(board(room), alphabet, level, _index(room, context), may_solve, context.rng)
    if isinstance(move, Solve):
        solve(room, seat, move, context)
    else:
        guess(room, seat, move, context)


def _index(room: Room, context: Context) -> Index:
    settings, puzzle = room.settings, room.current.puzzle
    dictionary = context.words(settings.pack)
    # A stored round must finish even if the server came back with other words.
    if not dictionary or dictionary.alphabet != puzzle.alphabet:
        return Index([], puzzle.alphabet, complete=False)
    difficulty = "any" if room.current.setter_key else settings.difficulty
    return dictionary.index(len(puzzle.cells), settings.length, difficulty)
