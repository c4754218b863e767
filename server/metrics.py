"""What /metrics counts. No label ever holds a room code, a name or a word."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.0001, 0.00025, 0.001, 0.005, 0.025, 0.1, 0.5)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.rooms = Gauge("hangman_rooms", "Rooms in the store", registry=registry)
        self.players = Gauge("hangman_players", "People in a room on this server", registry=registry)
        self.moves = Counter("hangman_moves", "Changes committed to a room", registry=registry)
        self.refusals = Counter("hangman_refusals", "Commands refused", ["code"], registry=registry)
        self.step = Histogram("hangman_step_seconds", "Time in the rules", buckets=_SECONDS, registry=registry)
        self.commit = Histogram("hangman_commit_seconds", "Time in the store", buckets=_SECONDS, registry=registry)
