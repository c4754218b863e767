"""One player's record: their totals from the leaderboard, and their latest words."""

from collections import Counter
from datetime import date

from server.game import daily
from server.game.history import Attempt, Result
from shared.protocol import LeaderRow, LostWord, Stats
from shared.settings import Settings

MOST_LOST_WORDS = 10


def stats(totals: LeaderRow | None, latest: list[Result], attempts: list[Attempt], today: date) -> Stats:
    totals = totals or LeaderRow("", 0, 0, 0, 0, 0)
    wins = Counter(result.misses for result in latest if result.won)
    lost = [LostWord(result.word, result.hint) for result in reversed(latest) if not result.won]
    return Stats(
        played=totals.played,
        wins=totals.wins,
        streak=totals.streak,
        best_streak=totals.best_streak,
        score=totals.score,
        daily_streak=daily.streak_now(attempts, today),
        misses=[wins[misses] for misses in range(max([Settings().lives - 1, *wins]) + 1)],
        losses=len(lost),
        lost=lost[:MOST_LOST_WORDS],
    )
