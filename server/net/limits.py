"""The limits on what one connection, one address, or everyone together may use."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Mapping
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from server.store import Card
from shared.protocol import Refusal

COMMANDS_PER_SECOND = 20
COMMAND_BURST = 60
PER_ADDRESS = 256
PER_MINUTE = 120
# A frame of junk can take a second to read, so these count by size. A list has been read once and is cheaper.
WORD_FILE_KIB = 4
WORD_LIST_KIB = 16
ALL_ROOMS = 20_000
MOST_REMEMBERED = 256
UNJOINED_MS = 120_000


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
        # With room to spare, so that one too many can still be told why, and for loading the page.
        self.handshakes = Tally(2 * per_address)
        self._now = now
        self._counted: deque[int] = deque(maxlen=MOST_REMEMBERED)
        self._buckets: dict[tuple[str, str], Bucket] = {}

    def allows(self, address: str, what: str) -> bool:
        bucket = self._buckets.get((address, what))
        return not bucket or not bucket.wait_ms(self._now())

    def count(self, address: str, what: str, amount: int = 1) -> None:
        if self.per_address:
            self._buckets.setdefault((address, what), Bucket(PER_MINUTE / 60, PER_MINUTE)).spend(self._now(), amount)

    def count_once(self, address: str, what: str, which: Hashable) -> None:
        """Asking the same thing again tells a guesser nothing, so only the first time counts."""
        if (mark := hash((address, which))) not in self._counted:
            self._counted.append(mark)
            self.count(address, what)

    def spend(self, address: str, what: str, amount: int = 1) -> None:
        if not self.allows(address, what):
            raise too_often(what)
        self.count(address, what, amount)

    def spend_by_size(self, address: str, what: str, size: int, kib_each: int) -> None:
        self.spend(address, f"{what} (each {kib_each} KiB counts as one)", 1 + size // (kib_each * 1024))

    def forget_the_quiet(self) -> None:
        now = self._now()
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.is_full(now)}

    def room_to_evict(self, address: str, cards: Mapping[str, Card]) -> str | None:
        """The paused room that must give way to a new one, if any. Raises a Refusal if no room can be opened."""
        if 0 < self.per_address <= len(cards):
            own = [card for card in cards.values() if card.opened_from == address]
            if len(own) >= self.per_address:
                if paused := [(card.deserted_at, card.row.room) for card in own if card.deserted_at is not None]:
                    return min(paused)[1]
                raise Refusal("rate_limited", f"One address may have {self.per_address} rooms open at once.")
        if len(cards) >= ALL_ROOMS:
            raise Refusal("server_full", f"This server is full: it holds {ALL_ROOMS:,} rooms.")
        return None


def too_often(what: str) -> Refusal:
    return Refusal("rate_limited", f"Too many {what} from your address: the limit is {PER_MINUTE} a minute.")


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
