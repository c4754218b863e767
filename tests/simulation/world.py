"""One seed's story: a storm of faults, a calm in which every room must play on, and an end at which all go home."""

import logging
from contextlib import ExitStack, contextmanager
from math import inf
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from server.game.rules.clocks import is_due
from server.metrics import Metrics
from server.net.invites import Invites
from server.net.limits import PER_ADDRESS, Guard
from server.net.session import Services
from server.rooms.hub import Hub
from server.rooms.janitor import keep_house
from server.store.sqlite import SqliteStore
from server.words.room_words import Library
from shared.settings import Settings
from tests.simulation.censor import Censor
from tests.simulation.flaky import HEARTBEAT_LASTS_MS, FlakyStore
from tests.simulation.ledger import PLAYED_KEPT_MS, RECORDS_KEPT, Ledger
from tests.simulation.loop import VirtualLoop
from tests.simulation.player import Player
from tests.simulation.words import WORDS

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve"]
# Long enough for a dead server to be noticed, and for the janitor's round after that.
RECOVERY_MS = HEARTBEAT_LASTS_MS + 3_000
PLAY_ON_WITHIN_S = 400
NEWS_WITHIN_MS = 500
ANSWER_WITHIN_MS = 1_000
_LIBRARY = Library(WORDS)
_LIBRARY.words(Settings())  # now, or a story would depend on those before it
_SMALLER = (
    patch("server.game.rules.setup._HASH_ROUNDS", 1),  # a real hash takes as long as several moves
    patch("server.words.room_words._FEW_WORDS", 2),  # so that one of the own lists is read beside the rooms
    patch("server.rooms.requests._FEW_PEOPLE", 2),  # so that three are a crowd
    patch("server.words.spelling_models.is_missing", lambda room: False),  # learning one takes half a second
    patch("server.words.spelling_models.ready", lambda language: None),  # and another test may have done so
)


class Broken(Exception):
    """`promise` is lost, leaked, stuck, answered, once or bug."""

    def __init__(self, promise, detail):
        super().__init__(f"{promise}: {detail}")
        self.promise = promise


class Weather(NamedTuple):
    """Chances: that a call to the store is slow or fails, and that a player does something unasked."""

    slow: float = 0
    failing: float = 0
    mischief: float = 0


class World:
    JUMPS_MS = (4_000, 11_000, 31_000, 61_000, 601_000)

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.loop = VirtualLoop()
        self.size = rng.choice([1, 1, 2, 2, 3])
        self.weather = Weather(rng.choice([0, 0.1, 0.5]), rng.choice([0, 0.01, 0.06]), rng.choice([0.15, 0.3, 0.5]))
        self.is_stormy, self.is_holding_still = True, False
        self.servers, self.stores, self.links = [], [], {}
        self.story = []
        self._failure = None
        self._populate()

    def _populate(self):
        self.database, self.ledger = SqliteStore(None), Ledger(self)
        self.censor = Censor(self)
        self.players = [Player(self, name) for name in NAMES[: self.rng.choice([1, 2, 2, 3, 3, 4, 5])]]

    def note(self, what, *details):
        self.story.append((self.loop.ms, what, details))

    def broken(self, promise, detail):
        # Not raised here, where the server would catch it.
        self.note("BROKEN", promise, detail)
        self._failure = self._failure or Broken(promise, detail)

    def play(self):
        """Raises Broken."""
        self.note("begins", f"{self.size} servers", self.weather)
        self.loop.finish(self.database.open())
        try:
            with self._reading_the_log(), self._reading_the_metrics(), _scaled_down():
                self._storm()
                self._calm()
                self._go_home()
        finally:
            for server in list(self.servers):
                self._kill(server)
            self.loop.finish(self.database.close())
        self._run_for(0)

    def _run_for(self, ms):
        self.loop.run_for(ms)
        for error in self.loop.errors:
            self.broken("bug", repr(error))
        if self._failure:
            raise self._failure

    @contextmanager
    def _reading_the_log(self):
        log = logging.getLogger("hangman")
        handler = logging.Handler()
        handler.emit = lambda record: self.censor.written(handler.format(record))
        before = log.handlers, log.propagate, log.level
        log.handlers, log.propagate = [handler], False
        log.setLevel(logging.DEBUG)
        try:
            yield
        finally:
            log.handlers, log.propagate = before[:2]
            log.setLevel(before[2])

    @contextmanager
    def _reading_the_metrics(self):
        """All servers share one set. It only adds up, so one look at the end sees all."""
        metrics = Metrics(int, int)
        with patch("server.rooms.hub.Metrics", lambda *_: metrics):
            yield
        families = metrics.collect()
        self.censor.written(" ".join(text for each in families for row in each.samples for text in row.labels.values()))

    def _start_servers(self):
        while len(self.servers) < self.size:
            store = FlakyStore(self, f"s{len(self.stores) + 1}")
            hub = Hub(store, _LIBRARY, self.loop.now, self.rng)
            self.note("starts", store.server_id)
            self.stores.append(store)
            self.servers.append(Services(hub, Guard(PER_ADDRESS, self.loop.now), Invites()))
            self.loop.create_task(_serve(hub))

    def _kill(self, server):
        hub = server.hub
        self.note("is killed", hub.store.server_id)
        hub.store.is_dead = True
        self.servers.remove(server)
        for link in self.links.values():
            if link.server is server:
                link.is_open = False
                link.unanswered.clear()
        self.loop.create_task(hub.tasks.stop())
        self.loop.run_for(0)

    def _storm(self):
        rng = self.rng
        self._start_servers()
        self._run_for(2_000)
        for _ in range(rng.randint(2, 6)):
            self._run_for(rng.randrange(3_000))
            self._start_servers()
            server, dice = rng.choice(self.servers), rng.random()
            store = server.hub.store
            if dice < 0.2:
                self._kill(server)
            elif dice < 0.35:
                self.note("loses the store", store.server_id)
                store.away_until = self.loop.ms + rng.randrange(5_000)
            elif dice < 0.65 and self.size > 1:
                store.go_deaf(rng.random() * 3)
            elif dice > 0.8:
                self._jump(rng.choice(self.JUMPS_MS), is_stall=dice > 0.9)
        self._run_for(rng.randrange(1_000))

    def _jump(self, ms, is_stall):
        """Either the servers stood still, or they are told that they lived through it, so that long waits end."""
        self.note("servers stall" if is_stall else "time jumps", ms)
        self.loop.jump(ms)
        if not is_stall:
            for server in self.servers:
                server.hub.awake_at += ms
        # Of several, one that was not serving a room cannot know that the room stood still.
        elif self.size == 1:
            self.ledger.stalled_until = self.loop.ms

    def _calm(self):
        self.note("the faults stop")
        self.weather, self.is_stormy, self.is_holding_still = Weather(), False, True
        for store in self.stores:
            store.away_until = 0
            self.loop.call_soon(store.hear_again)
        self._start_servers()
        for player in self.players:
            if isinstance(player, Player) and self.rng.random() < 0.15:
                self._send_away(player)
        # Nobody moves, since a move would hide that a server had not caught up by itself.
        self._run_for(RECOVERY_MS)
        self._check_at_rest()
        self.is_holding_still = False
        self._play_on()

    def _play_on(self):
        self.rng.choice(self.players).is_stalling = self.rng.random() < 0.4
        goals = {code: room.round.number + 1 if room.round else 2 for code, room in self.ledger.rooms.items()}
        for _ in range(PLAY_ON_WITHIN_S):
            rooms = [self.ledger.rooms[code] for code in goals if code in self.ledger.rooms]
            if not (waiting := [room for room in rooms if not room.round or room.round.number < goals[room.code]]):
                return
            for room in waiting:
                self._bring_someone_back(room)
            self._run_for(1_000)
        self.broken("stuck", f"{waiting[0].code} is still in {waiting[0].phase}")
        self._run_for(0)

    def _bring_someone_back(self, room):
        """A lesson rightly waits for its owner."""
        needed = [room.seat(room.owner)] if room.settings.lesson else [seat for seat in room.seats if not seat.level]
        at_home = {player.identity for player in self.players if player.home == room.code and not player.is_gone}
        if not any(seat.identity in at_home for seat in needed):
            name_of = {player.identity: player.name for player in self.players}
            self.players.append(Player(self, name_of[self.rng.choice(needed).identity], room.code))

    def _send_away(self, player):
        self.note("goes for good", player.name)
        player.is_gone = True
        if player.link:
            player.link.drop()

    def _check_answers(self):
        for link in self.links.values():
            if link.unanswered and link.unanswered[0].arrived_at + ANSWER_WITHIN_MS <= self.loop.ms:
                self.broken("answered", f"{link.player.name} got no answer to {link.unanswered[0].command}")

    def _check_at_rest(self):
        self._check_answers()
        rooms = self.ledger.rooms
        for link in self.links.values():
            next_at = self.ledger.stored_at.get((link.room, link.version + 1), inf)
            if link.is_open and link.room and (link.room not in rooms or next_at + NEWS_WITHIN_MS <= self.loop.ms):
                self.broken("stuck", f"{link.player.name} is left looking at version {link.version}")
        for code, room in rooms.items():
            if self.loop.finish(self.database.load(code)) != room:
                self.broken("lost", f"{code} is not in the store as it was last committed")
            if self.loop.finish(self.database.history(code)) != self.ledger.records[code][-RECORDS_KEPT:]:
                self.broken("once", f"the history of {code} is not one record for each ended word")
            if is_due(room, self.loop.ms - 10):
                self.broken("stuck", f"a clock in {code} ran out and nothing happened")
            for seat in room.seats:
                if seat.connection and not ((link := self.links[seat.connection]).is_open and link.room == code):
                    self.broken("stuck", f"{seat.name} counts as connected to {code} but is gone")
        self._run_for(0)

    def _go_home(self):
        for player in self.players:
            self._send_away(player)
        self._run_for(1_000)
        self._check_at_rest()
        self.loop.jump(PLAYED_KEPT_MS)
        self._run_for(1_000)
        if self.ledger.rooms or self.database.cards:
            self.broken("stuck", "a deserted room is kept for ever")
        for code in self.ledger.records:
            if self.loop.finish(self.database.history(code)):
                self.broken("leaked", f"the history of {code} outlives it")
        for key in self.ledger.results:
            self.ledger.check_totals(key, self.loop.finish(self.database.leaders(key)).you)


@contextmanager
def _scaled_down():
    with ExitStack() as stack:
        for each in _SMALLER:
            stack.enter_context(each)
        yield


async def _serve(hub):
    await hub.store.open(hub.cache)
    hub.tasks.spawn(keep_house(hub))
