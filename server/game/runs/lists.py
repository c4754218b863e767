"""A run through a list of words: a challenge's, or those that the player has lost.

The first try goes through every word once. After it, each `start` goes through the missed ones again.
"""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from server.game.records.runs import UNPLAYED, FirstTry, ListRun
from server.game.rules import dealing, results
from server.game.rules.permissions import require
from server.game.rules.room import Context, Room, Seat
from server.game.runs import replay
from shared.protocol import Challenge, Configure, PlayedWord, refusal

# A race, since a wrong answer then costs one life and not the word.
_FIXED = replay.ALONE | {"play": "race", "word_seconds": 0}
_ABOUT_THE_WORD = ("pack", "language", "length", "difficulty", "order", "strict", "speak")
_CHOSEN = (*_ABOUT_THE_WORD, "lives", "hints", "hint_at", "picture", "lesson")


def wishes(asked: Configure) -> Configure:
    return Configure({name: value for name, value in asked.settings.items() if name in _CHOSEN} | _FIXED, id=asked.id)


def new_run(identity: str, name: str, size: int) -> ListRun:
    """It has no word until `resume` deals one."""
    return ListRun(identity=identity, word="", dealt=0, name=name, lives_left=(UNPLAYED,) * size)


def resume(room: Room, run: ListRun, context: Context) -> None:
    """Puts the run into a room that has its settings, its words and its one seat."""
    if not run.word:
        run = _with_next_word(run, room, context)
    [seat] = room.seats
    seat.name = run.name
    replay.rebuild(room, run, context)
    seat.score = seat.match_score = run.points
    _show(room, run, context)


def start(room: Room, seat: Seat, run: ListRun, context: Context) -> None:
    require(room, seat, "start")
    resume(room, replace(run, word="", version=run.version + 1), context)
    room.has_new_run = True


def keep(room: Room, before: ListRun, context: Context) -> None:
    """Called after every step. Its cost does not grow with the list, but for the move that ends the last word."""
    if not (run := replay.after_move(before, room)):
        return
    first_move_at = before.first_move_at if before.moves else context.now
    room.run = run = replace(run, version=run.version + 1, first_move_at=first_move_at, points=room.seats[0].score)
    room.has_new_run = True
    if run.outcome:
        # These speak of places and of waiting for the others.
        room.events = [event for event in room.events if event.type not in ("board_found", "board_lost")]
        _show(room, run if run.is_again else _with_first_try(run, room), context)


def require_open(run: ListRun, calendar_ms: int) -> None:
    if run.expires is not None and run.expires <= calendar_ms:
        raise refusal("locked", "refused.challenge_expired")


def _with_first_try(run: ListRun, room: Room) -> ListRun:
    round_ = room.current
    [board], [stake] = round_.boards, round_.stakes.values()
    row = results.row_of(round_, run.identity, stake)
    figures = (row.guesses, row.misses, board.lives_left, row.points, row.wrong_answers)
    room.first_try = FirstTry(run.place, run.first_move_at, *figures)
    lives_left = (*run.lives_left[: run.place], board.lives_left, *run.lives_left[run.place + 1 :])
    return replace(run, lives_left=lives_left)


def _with_next_word(run: ListRun, room: Room, context: Context) -> ListRun:
    dictionary, place = dealing.words_of(room, context), _next_place(run, room)
    word, set_aside = dictionary.pool()[place], dict(run.set_aside)
    begun = set_aside.pop(place, None)
    return replace(
        run,
        word=word,
        hint=dictionary.hint(word),
        moves=begun.moves if begun else (),
        first_move_at=begun.at if begun else 0,
        outcome=None,
        dealt=run.dealt + 1,
        place=place,
        is_again=run.is_finished,
        set_aside=set_aside,
    )


def _next_place(run: ListRun, room: Room) -> int:
    if run.is_finished:
        later = [place for place in run.missed if run.is_again and place > run.place]
        return (later or run.missed)[0]
    if run.set_aside:
        return min(run.set_aside)
    unplayed = [place for place, lives in enumerate(run.lives_left) if lives == UNPLAYED]
    # Seeded, so that coming and going without a move shows no second word.
    shuffle = Random(f"{room.list_id} {run.identity} {len(unplayed)}")
    return unplayed[0] if room.settings.order == "listed" else shuffle.choice(unplayed)


def _show(room: Room, run: ListRun, context: Context) -> None:
    if run.is_again:
        number, total = run.missed.index(run.place) + 1, len(run.missed)
    else:
        total = len(run.lives_left)
        number = total - run.lives_left.count(UNPLAYED) + (not run.outcome)
    is_done = number == total and run.outcome is not None
    words = _played_words(room, run.lives_left, context) if is_done else []
    heading = room.challenge or Challenge("", "", 0, 0, False)
    room.run = run
    room.challenge = replace(heading, number=number, total=total, done=is_done, practice=run.is_again, words=words)
    # A released client knows only the match, which these make the same as the run.
    room.match_round, room.extra_rounds = number, total - room.settings.rounds


def _played_words(room: Room, lives_left: Sequence[int], context: Context) -> list[PlayedWord]:
    dictionary, lives = dealing.words_of(room, context), room.settings.lives
    pairs = zip(dictionary.pool(), lives_left, strict=True)
    return [PlayedWord(word, dictionary.hint(word), left > 0, lives - left) for word, left in pairs]
