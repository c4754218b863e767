"""The daily word: a run of one word, which is the same for everyone on that day."""

from collections.abc import Iterable
from datetime import date, timedelta
from hashlib import sha256

from msgspec.structs import replace

from server.game.records.runs import DailyRun
from server.game.rules import dealing
from server.game.rules.room import Context, Room
from server.game.runs import replay
from shared.limits import CODE_LETTERS, UNLISTED_CODE_LENGTH
from shared.protocol import Configure, Daily, refusal
from shared.sentences import sentence

_CHOSEN = ("pack", "picture", "hint_language")
_DAY = timedelta(days=1)


def today(calendar_ms: int) -> date:
    return date(1970, 1, 1) + timedelta(milliseconds=calendar_ms)


def open_days(calendar_ms: int) -> list[date]:
    """The day is the player's own, so it may be the server's yesterday or tomorrow."""
    return [today(calendar_ms) + _DAY * away for away in (0, -1, 1)]


def checked_day(text: str, calendar_ms: int) -> date:
    for day in open_days(calendar_ms):
        if text == day.isoformat():
            return day
    raise refusal("bad_settings", "refused.daily_date", today=today(calendar_ms).isoformat())


def wishes(asked: Configure) -> Configure:
    chosen = {name: value for name, value in asked.settings.items() if name in _CHOSEN}
    return Configure(chosen | replay.ALONE, id=asked.id)


def code_for(identity: str, pack: str, day: date) -> str:
    """The same on every device, so that two of them share one run."""
    digest = sha256(f"{identity} {pack} {day}".encode()).digest()
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:UNLISTED_CODE_LENGTH])


def run_at(runs: Iterable[DailyRun], pack: str, day: date) -> DailyRun | None:
    return next((each for each in runs if (each.pack, each.date) == (pack, day.isoformat())), None)


def streak_on(runs: Iterable[DailyRun], day: date) -> int:
    """Days in a row with a win in any pack, ending with this one. The oldest runs are gone, but for their count."""
    won: dict[str, int] = {}
    for run in runs:
        if run.outcome == "won":
            won[run.date] = max(run.streak, won.get(run.date, 0))
    best = days = 0
    while (known := won.get((day - _DAY * days).isoformat())) is not None:
        best, days = max(best, days + max(known, 1)), days + 1
    return best


def streak_now(runs: list[DailyRun], day: date) -> int:
    """It stands until the day is over or lost. A player to the east may have won tomorrow already."""
    is_lost = any(each.date == day.isoformat() and each.outcome == "lost" for each in runs)
    days = (day + _DAY, day) if is_lost else (day + _DAY, day, day - _DAY)
    return max(streak_on(runs, each) for each in days)


def totals(runs: Iterable[DailyRun]) -> tuple[int, int]:
    """Daily words played to the end, and won."""
    played = won = 0
    for run in sorted(runs, key=lambda run: run.date):
        played = max(played, run.earlier[0]) + (run.outcome is not None)
        won = max(won, run.earlier[1]) + (run.outcome == "won")
    return played, won


def resume(room: Room, day: date, word: str, runs: list[DailyRun], context: Context) -> None:
    """Puts the day's run into a room that has its settings and its one seat. `runs` are all that the player has."""
    pack, name, [seat] = dealing.words_of(room, context), room.settings.pack, room.seats
    run = run_at(runs, name, day) or DailyRun(identity=seat.identity, word=word, pack=name, date=day.isoformat())
    room.match_round = 1
    room.run = replace(
        run,
        hint=pack.hint(run.word) if run.word in pack.pool() else run.hint,
        streak_before=streak_on(runs, day - _DAY),
        has_won_today=streak_on(runs, day) > 0,
        earlier=totals(each for each in runs if each.date < run.date),
        chosen={name: getattr(room.settings, name) for name in _CHOSEN},
    )
    replay.rebuild(room, room.run, context)


def keep(room: Room, before: DailyRun) -> None:
    """Called after every step."""
    if run := replay.after_move(before, room):
        room.run = replace(run, streak=run.streak_before + 1 if run.outcome == "won" else 0)
        room.has_new_run = True


def view(run: DailyRun) -> Daily:
    marks, share = [move.hit for move in run.moves], None
    outcome = "won" if run.has_won_today else run.outcome
    streak = {"won": run.streak_before + 1, "lost": 0, None: run.streak_before}[outcome]
    if run.outcome:
        # They differ in shape too, for those who cannot tell the colours apart.
        row = "".join("🟩" if hit else "❌" for hit in marks)
        share = sentence(f"share.{run.outcome}", date=run.date, pack=run.pack.capitalize(), marks=row, count=streak)
    return Daily(run.date, marks, streak, share)
