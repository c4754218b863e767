"""Picking a word, and giving each player a board for it."""

from msgspec.structs import replace

from server.game.rules import people, results, teams
from server.game.rules.room import Board, Context, Room, Round, Seat, Stake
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
    results.fix_whether_it_counts(room, dictionary)


def _pick(room: Room, dictionary: Dictionary, context: Context) -> str:
    length, difficulty = room.settings.length, room.settings.difficulty
    pool, avoid = dictionary.pool(length, difficulty), set(room.used)
    if len(pool) <= len(avoid) and avoid.issuperset(pool):
        avoid = _start_list_again(room, set(pool))
    if room.settings.order == "listed" and not dictionary.is_pack:
        fitting = None if difficulty == "any" else set(pool)
        return next(word for word in dictionary.pool(length) if word not in avoid and (not fitting or word in fitting))
    # Where the hint is the question, a word without one is a last resort.
    tries = HINT_TRIES if room.settings.hint_at == "start" and dictionary.is_pack else 1
    for _ in range(tries):
        if dictionary.hint(word := dictionary.pick(context.rng, length, difficulty, avoid)):
            break
    return word


def _start_list_again(room: Room, pool: set[str]) -> set[str]:
    """Returns the words to avoid: this match's while there are others, and the one that was just played."""
    in_match = room.current.number + 1 - room.first_word
    kept = set(room.used[-in_match:] if in_match else ())
    last = set(room.used[-1:] if len(pool) > 1 else ())
    again = pool - kept or pool
    room.used = tuple(word for word in room.used if word not in again)
    return (pool - again) | last


def mark_used(room: Room) -> None:
    round_ = room.current
    if not round_.setter_identity and round_.list_id == room.list_id:
        room.used = (*room.used[1 - MOST_USED_WORDS :], round_.secret)


def deal(room: Room, puzzle: Puzzle, hint: str, setter: Seat | None = None) -> None:
    last, rules, play = room.round, room.settings, room.play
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
    people.drop_false_resemblances(room)
    if room.kind.is_marked:
        room.last_marked = round_.number
    room.enter("guessing")
    room.has_new_rules = False
    room.tell("round_started", setter)


def take_in(room: Room, seat: Seat) -> None:
    """For someone who has just sat down."""
    teams.place(room, seat)
    if room.phase != "guessing":
        return
    round_ = room.current
    _free_places(room)
    # On a board that others have played, a newcomer could be a second identity with a second go at solving.
    _deal_in(room, seat, is_late=round_.play.has_turns)
    round_.restake(seat.identity, has_walked_away=False)
    if seat.team and round_.play.has_teams and (board := round_.board_of(seat)) and board.id <= room.settings.teams:
        seat.team = board.id


def _free_places(room: Room) -> None:
    """Those who came and left without a move hold none. Where turns go round, a stake also remembers what they saw."""
    round_ = room.current
    if not round_.play.has_turns or len(round_.stakes) >= MOST_STAKES:
        known = {seat.identity for seat in room.everyone()}
        round_.stakes = {who: stake for who, stake in round_.stakes.items() if stake.has_moved or who in known}


def _deal_in(room: Room, seat: Seat, is_late: bool) -> None:
    round_ = room.current
    if seat.identity in round_.stakes or seat.identity == round_.setter_identity or len(round_.stakes) >= MOST_STAKES:
        return
    if not round_.play.has_turns:
        board = (_vacant_board(round_) or _add_board(round_)).id
    elif round_.play.has_teams and seat.team and seat.team <= len(round_.boards):
        board = seat.team
    else:
        board = teams.smallest(room, len(round_.boards))
    # A team that is done would show a newcomer the word, and give them the credit.
    if round_.boards[board - 1].outcome:
        return
    is_bot = seat.level is not None
    round_.stakes[seat.identity] = Stake(
        seat.number,
        seat.own_name or seat.name,
        board,
        is_bot,
        is_late,
        is_absent=seat.dropped_at is not None,
        awaits_turn=round_.play.has_turns,
    )


def _vacant_board(round_: Round) -> Board | None:
    taken = {stake.board for stake in round_.stakes.values()}
    return next((board for board in round_.boards if board.id not in taken and not board.moves), None)


def _add_board(round_: Round) -> Board:
    round_.boards.append(Board(len(round_.boards) + 1, round_.blank, round_.rules.lives))
    return round_.boards[-1]
