"""What /metrics counts. No label ever holds a room code, a name or a word.

The counts are plain numbers. The library's own would take locks at every move, and importing it waits for the first
request, which for most servers and every solo game never comes.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prometheus_client import Metric

_SECONDS = (0.0001, 0.00025, 0.001, 0.005, 0.025, 0.1, 0.5)


class Timing:
    def __init__(self) -> None:
        self.counts = [0] * (len(_SECONDS) + 1)
        self.total_s = 0.0

    def observe(self, seconds: float) -> None:
        self.counts[bisect_left(_SECONDS, seconds)] += 1
        self.total_s += seconds

    def buckets(self) -> list[tuple[str, int]]:
        return list(zip([*map(str, _SECONDS), "+Inf"], accumulate(self.counts), strict=True))


class Metrics:
    def __init__(self, count_rooms: Callable[[], int], count_players: Callable[[], int]) -> None:
        self._count_rooms, self._count_players = count_rooms, count_players
        self.refusals: Counter[str] = Counter()
        self.step, self.commit = Timing(), Timing()

    def page(self) -> tuple[bytes, str]:
        """The body and its content type."""
        from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

        return generate_latest(self), CONTENT_TYPE_LATEST

    def collect(self) -> Iterator[Metric]:
        from prometheus_client import PROCESS_COLLECTOR
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

        yield from PROCESS_COLLECTOR.collect()
        yield GaugeMetricFamily("hangman_rooms", "Rooms in the store", self._count_rooms())
        yield GaugeMetricFamily("hangman_players", "People in a room on this server", self._count_players())
        yield CounterMetricFamily("hangman_moves", "Changes committed to a room", sum(self.commit.counts))
        refusals = CounterMetricFamily("hangman_refusals", "Commands refused", labels=["code"])
        for code, count in self.refusals.items():
            refusals.add_metric([code], count)
        yield refusals
        step, commit = self.step, self.commit
        yield HistogramMetricFamily("hangman_step_seconds", "Time in the rules", step.buckets(), step.total_s)
        yield HistogramMetricFamily("hangman_commit_seconds", "Time in the store", commit.buckets(), commit.total_s)
