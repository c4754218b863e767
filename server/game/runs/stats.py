"""One player's record: their totals from the leaderboard, their latest words and their daily words."""

from collections import Counter
from datetime import date
from itertools import zip_longest

from server.game.records.history import Result
from server.game.records.runs import DailyRun
from server.game.runs import daily
from shared.protocol import LeaderRow, LostWord, Stats
from shared.settings import Settings

MOST_LOST_WORDS = 10


def stats(totals: LeaderRow | None, latest: list[Result], daily_runs: list[DailyRun], today: date) -> Stats:
    totals = totals or LeaderRow("", 0, 0, 0, 0, 0)
    played, won = daily.totals(daily_runs)
    ended = sorted((each for each in daily_runs if each.outcome), key=lambda each: each.date, reverse=True)
    wins = Counter(result.misses for result in latest if result.won)
    wins.update(sum(not move.hit for move in each.moves) for each in ended if each.outcome == "won")
    # Only daily words have a date, so the two kinds take turns.
    pairs = zip_longest(
        (LostWord(each.word, each.hint) for each in ended if each.outcome == "lost"),
        (LostWord(result.word, result.hint) for result in reversed(latest) if not result.won),
    )
    lost = [word for pair in pairs for word in pair if word]
    todays = [each.outcome for each in ended if each.date == today.isoformat()]
    return Stats(
        played=totals.played + played,
        wins=totals.wins + won,
        streak=totals.streak,
        best_streak=totals.best_streak,
        score=totals.score,
        daily_streak=daily.streak_now(daily_runs, today),
        misses=[wins[misses] for misses in range(max([Settings().lives - 1, *wins]) + 1)],
        losses=len(lost),
        lost=lost[:MOST_LOST_WORDS],
        today="won" if "won" in todays else "lost" if todays else None,
    )
