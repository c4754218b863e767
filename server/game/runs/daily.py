"""The daily word. Its room is an ordinary one, rebuilt from the player's stored attempt whenever they come back."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from hashlib import sha256
from random import Random

from server.game.records.history import Attempt
from server.game.rules import dealing, flow, moves
from server.game.rules.room import Context, Room
from server.game.spelling import letters
from server.game.spelling.dictionary import Dictionary
from shared.limits import CODE_LETTERS, UNLISTED_CODE_LENGTH
from shared.protocol import Configure, Guess, Solve, refusal

_SETTINGS = {"turn_seconds": 0, "max_players": 1, "chat": False, "listed": False, "locked": True}
_FEWEST_WORDS = 50
_DAY = timedelta(days=1)


def today(calendar_ms: int) -> date:
    return date(1970, 1, 1) + timedelta(milliseconds=calendar_ms)


def checked_day(text: str, calendar_ms: int) -> date:
    """The day is the player's own, so it may be the server's yesterday or tomorrow."""
    for day in (today(calendar_ms) + _DAY * away for away in (0, -1, 1)):
        if text == day.isoformat():
            return day
    raise refusal("bad_settings", "refused.daily_date", today=today(calendar_ms).isoformat())


def wishes(asked: Configure) -> Configure:
    chosen = {name: value for name, value in asked.settings.items() if name in ("pack", "picture")}
    return Configure(chosen | _SETTINGS, id=asked.id)


def code_for(identity: str, pack: str, day: date) -> str:
    """The same on every device, so that two of them share one attempt."""
    digest = sha256(f"{identity} {pack} {day}".encode()).digest()
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:UNLISTED_CODE_LENGTH])


def word_for(pack: Dictionary, day: date) -> str:
    words = _in_daily_order(pack)
    return words[day.toordinal() % len(words)]


@lru_cache(maxsize=64)
def _in_daily_order(pack: Dictionary) -> list[str]:
    """By hash, which shuffles alike on every Python. A script with few cells to a word gets a lower bar."""
    gentle = {*pack.pool(0, "easy"), *pack.pool(0, "normal")}
    pools = ([word for word in gentle if letters.letter_count(word) >= least] for least in (5, 4, 3))
    words = next((pool for pool in pools if len(pool) >= _FEWEST_WORDS), gentle)
    return sorted(words, key=lambda word: sha256(word.encode()).digest())


def attempt_at(attempts: Iterable[Attempt], pack: str, day: date) -> Attempt | None:
    return next((each for each in attempts if (each.pack, each.date) == (pack, day.isoformat())), None)


def streak_on(attempts: Iterable[Attempt], day: date) -> int:
    """Days in a row with a win in any pack, ending with this one. The oldest attempts are gone, but for their count."""
    won: dict[str, int] = {}
    for attempt in attempts:
        if attempt.outcome == "won":
            won[attempt.date] = max(attempt.streak, won.get(attempt.date, 0))
    best = days = 0
    while (known := won.get((day - _DAY * days).isoformat())) is not None:
        best, days = max(best, days + max(known, 1)), days + 1
    return best


def streak_now(attempts: list[Attempt], day: date) -> int:
    """It stands until the day is over or lost. A player to the east may have won tomorrow already."""
    is_lost = any(each.date == day.isoformat() and each.outcome == "lost" for each in attempts)
    days = (day + _DAY, day) if is_lost else (day + _DAY, day, day - _DAY)
    return max(streak_on(attempts, each) for each in days)


def totals(attempts: Iterable[Attempt]) -> tuple[int, int]:
    """Daily words played to the end, and won."""
    played = won = 0
    for attempt in sorted(attempts, key=lambda attempt: attempt.date):
        played = max(played, attempt.earlier[0]) + (attempt.outcome is not None)
        won = max(won, attempt.earlier[1]) + (attempt.outcome == "won")
    return played, won


def begin(room: Room, day: date, attempts: list[Attempt], context: Context) -> None:
    """Deals the word in a room that has just opened, and plays the moves already made."""
    pack, [seat] = dealing.words_of(room, context), room.seats
    attempt = attempt_at(attempts, room.settings.pack, day)
    word = attempt.word if attempt else word_for(pack, day)
    room.daily, room.daily_streak, room.match_round = day.isoformat(), streak_on(attempts, day - _DAY), 1
    room.kind_name = "daily"
    room.daily_totals = totals(each for each in attempts if each.date < day.isoformat())
    room.has_won_today = streak_on(attempts, day) > 0
    dealing.deal(room, pack.puzzle(word, Random(word), picked=True), pack.hint(word) if word in pack.pool() else "")
    flow.settle(room, context)
    for move in attempt.moves if attempt else ():
        if move.is_answer:
            moves.solve(room, seat, Solve(move.text), context)
        else:
            moves.guess(room, seat, Guess(move.text), context)
        flow.settle(room, context)
    del room.events[2 - bool(attempt) :]


def keep_attempt(before: Room, room: Room) -> None:
    round_ = room.current
    [board], [identity] = round_.boards, round_.stakes
    if board.moves != before.current.boards[0].moves:
        streak = room.daily_streak + 1 if round_.outcome == "won" else 0
        which = (identity, round_.rules.pack, room.daily or "", round_.secret)
        room.attempt = Attempt(*which, board.moves, round_.outcome, streak, round_.hint, room.daily_totals)
