"""The limits on what one connection, one address, or everyone together may use."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Mapping
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Literal

from server.store import ChallengeBounds
from server.store.cards import Card
from shared.protocol import Refusal, refusal

COMMANDS_PER_SECOND = 20
COMMAND_BURST = 60
PER_ADDRESS = 2_048  # a school
# Each allowance of an address is this much a minute for each 256 connections that it may have, and never less.
PER_MINUTE = 120
WORD_LIST_KIB = 16  # each so much of a list counts as one more
REPORT_KIB = 128  # likewise of a report
WORKBOOK_COST = 10  # it counts as so many reports
ALL_ROOMS = 20_000
MOST_REMEMBERED = 256
UNJOINED_MS = 120_000

Allowance = Literal["failed_joins", "new_rooms", "passwords", "qr_codes", "reports", "word_lists", "word_files"]


class Bucket:
    """Allows a burst, then a steady rate."""

    __slots__ = ("_burst", "_full_at", "_ms_each")

    def __init__(self, per_second: float, burst: int) -> None:
        self._ms_each = 1000 / per_second
        self._burst = burst
        self._full_at = 0.0

    def wait_ms(self, now: int) -> float:
        """How long until one more is allowed."""
        return max(0, self._full_at - now - (self._burst - 1) * self._ms_each)

    def spend(self, now: int, amount: float = 1) -> None:
        self._full_at = max(self._full_at, now) + amount * self._ms_each

    def is_full(self, now: int) -> bool:
        return self._full_at <= now


class Tally:
    """How many of something each address holds at once. A limit of 0 is none."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held: Counter[str] = Counter()

    def is_full(self, address: str) -> bool:
        return 0 < self._limit <= self._held[address]

    def add(self, address: str) -> None:
        self._held[address] += 1

    def remove(self, address: str) -> None:
        self._held[address] -= 1
        if not self._held[address]:
            del self._held[address]


class Guard:
    def __init__(self, per_address: int, now: Callable[[], int]) -> None:
        self.per_address = per_address
        self.sessions = Tally(per_address)
        self.per_minute = max(PER_MINUTE, PER_MINUTE * per_address // 256)
        # A browser loads the page over six at once, and one too many must still be told why.
        self.handshakes = Tally(8 * per_address)
        bounds = ChallengeBounds()
        self.challenge_bounds = bounds if per_address else bounds._replace(of_address=bounds.of_server)
        self._now = now
        self._counted: deque[int] = deque(maxlen=MOST_REMEMBERED)
        self._buckets: dict[tuple[str, Allowance], Bucket] = {}

    def allows(self, address: str, what: Allowance) -> bool:
        bucket = self._buckets.get((address, what))
        return not bucket or not bucket.wait_ms(self._now())

    def count(self, address: str, what: Allowance, amount: int = 1) -> None:
        if self.per_address:
            bucket = self._buckets.setdefault((address, what), Bucket(self.per_minute / 60, self.per_minute))
            bucket.spend(self._now(), amount)

    def count_once(self, address: str, what: Allowance, which: Hashable) -> None:
        """Asking the same thing again tells a guesser nothing, so only the first time counts."""
        if (mark := hash((address, which))) not in self._counted:
            self._counted.append(mark)
            self.count(address, what)

    def spend(self, address: str, what: Allowance, amount: int = 1) -> None:
        if not self.allows(address, what):
            raise self.too_often(what)
        self.count(address, what, amount)

    def spend_by_size(self, address: str, what: Allowance, size: int, kib_each: int) -> None:
        self.spend(address, what, 1 + size // (kib_each * 1024))

    def too_often(self, what: Allowance) -> Refusal:
        return refusal("rate_limited", f"limit.{what}", most=self.per_minute)

    def forget_the_quiet(self) -> None:
        now = self._now()
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.is_full(now)}

    def room_to_evict(self, address: str, cards: Mapping[str, Card]) -> str | None:
        """The paused room that must give way to a new one, if any. Raises a Refusal if no room can be opened."""
        if 0 < self.per_address <= len(cards):
            own = [card for card in cards.values() if card.opened_from == address]
            if len(own) >= self.per_address:
                if paused := [card for card in own if card.deserted_at is not None]:
                    return min(paused, key=_worth).row.room
                raise refusal("rate_limited", "refused.rooms_of_address", count=self.per_address)
        if len(cards) >= ALL_ROOMS:
            raise refusal("server_full", "refused.server_full")
        return None


def _worth(card: Card) -> tuple[int, int]:
    """What holds nothing goes first, then games, each oldest first.

    Lessons go last and newest first, so that a flood of lessons replaces its own and not a teacher's.
    """
    paused_at = card.deserted_at or 0
    if card.holds_nothing:
        return 0, paused_at
    return (2, -paused_at) if card.row.lesson else (1, paused_at)


def parse_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    # A dual-stack socket reports an IPv4 peer as ::ffff:a.b.c.d.
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def address_of(host: str) -> str:
    """What counts as one address: an IPv4 address, or an IPv6 /64."""
    address = parse_ip(host)
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address or host)
