"""Picking a word, and giving each player a board for it."""

from msgspec.structs import replace

from server.game.rules import results, teams
from server.game.rules.room import PLAYS, Board, Context, Room, Round, Seat, Stake
from server.game.spelling.dictionary import Dictionary
from server.game.spelling.puzzle import Puzzle
from shared.protocol import refusal

MOST_USED_WORDS = 10_000
HINT_TRIES = 20
# Twice what a room holds. Whoever comes after so much coming and going waits for the next word.
MOST_STAKES = 128


def words_of(room: Room, context: Context) -> Dictionary:
    settings = room.settings
    dictionary = context.words(settings)
    if not dictionary or not (settings.mode == "setter" or dictionary.pool(settings.length, settings.difficulty)):
        raise refusal("bad_settings", "refused.no_word_fits")
    return dictionary


def deal_from_list(room: Room, context: Context) -> None:
    dictionary = words_of(room, context)
    word = _pick(room, dictionary, context)
    room.alphabet, room.language = dictionary.alphabet, dictionary.language
    puzzle = dictionary.puzzle(word, context.rng, picked=True)
    deal(room, puzzle, "" if room.settings.mode == "evil" else dictionary.hint(word))
    room.current.counts = results.will_count(room, dictionary)


def _pick(room: Room, dictionary: Dictionary, context: Context) -> str:
    length, difficulty = room.settings.length, room.settings.difficulty
    pool, avoid = dictionary.pool(length, difficulty), set(room.used)
    if len(pool) <= len(avoid) and avoid.issuperset(pool):
        # The list is used up and starts again, but not with the word that was just played.
        avoid, again = set(room.used[-1:] if len(pool) > 1 else ()), set(pool)
        room.used = tuple(word for word in room.used if word not in again)
    if room.settings.order == "listed" and not dictionary.title:
        fitting = None if difficulty == "any" else set(pool)
        return next(word for word in dictionary.pool(length) if word not in avoid and (not fitting or word in fitting))
    # Where the hint is the question, a word without one is a last resort.
    tries = HINT_TRIES if room.settings.hint_at == "start" and dictionary.title else 1
    for _ in range(tries):
        if dictionary.hint(word := dictionary.pick(context.rng, length, difficulty, avoid)):
            break
    return word


def mark_used(room: Room) -> None:
    round_ = room.current
    if not round_.setter_identity and round_.list_id == room.list_id:
        room.used = (*room.used[1 - MOST_USED_WORDS :], round_.secret)


def deal(room: Room, puzzle: Puzzle, hint: str, setter: Seat | None = None) -> None:
    last, rules, play = room.round, room.settings, PLAYS[room.settings.play]
    rules = rules if play.has_turns else replace(rules, solving="anytime")
    room.round = round_ = Round(
        last.number + 1 if last else 1, rules, puzzle, puzzle.letter_count, list_id=room.list_id, hint=hint
    )
    if setter:
        round_.setter_identity, round_.setter_id = setter.identity, setter.id
    for _ in range(rules.teams if play.has_teams else play.is_shared):
        _add_board(round_)
    if last and last.rules.play == rules.play:
        for board, before in zip(round_.boards, last.boards, strict=False):
            board.last_guesser = before.last_guesser  # the turn carries on round the table
    for seat in room.seated:
        _deal_in(room, seat, is_late=False)
    room.enter("guessing")
    room.has_new_rules = False
    room.tell("round_started", setter)


def take_in(room: Room, seat: Seat) -> None:
    """For someone who has just sat down."""
    teams.place(room, seat)
    if room.phase != "guessing":
        return
    round_ = room.current
    # On a board that others have played, a newcomer could be a second identity with a second go at solving.
    _deal_in(room, seat, is_late=round_.play.has_turns)
    round_.restake(seat.identity, has_walked_away=False)
    if seat.team and round_.play.has_teams and (board := round_.board_of(seat)) and board.id <= room.settings.teams:
        seat.team = board.id


def _deal_in(room: Room, seat: Seat, is_late: bool) -> None:
    round_ = room.current
    if seat.identity in round_.stakes or seat.identity == round_.setter_identity or len(round_.stakes) >= MOST_STAKES:
        return
    if not round_.play.has_turns:
        board = _add_board(round_).id
    elif round_.play.has_teams and seat.team and seat.team <= len(round_.boards):
        board = seat.team
    else:
        board = teams.smallest(room, len(round_.boards))
    # A team that is done would show a newcomer the word, and give them the credit.
    if not round_.boards[board - 1].outcome:
        round_.stakes[seat.identity] = Stake(seat.number, seat.name, board, seat.level is not None, is_late)


def _add_board(round_: Round) -> Board:
    round_.boards.append(Board(len(round_.boards) + 1, round_.blank, round_.rules.lives))
    return round_.boards[-1]
