"""A story about runs, in the same weather as those about rooms: nobody gets a second first try, or a word too soon."""

import csv
from collections import defaultdict
from typing import NamedTuple
from unittest.mock import patch

from server.game.records.runs import DailyRun
from server.store.sqlite import SqliteStore
from server.words import packs
from shared import protocol
from tests.simulation.censor import Censor
from tests.simulation.runners import SENDER, Device, Owner
from tests.simulation.words import words_in
from tests.simulation.world import NAMES, PLAY_ON_WITHIN_S, RECOVERY_MS, World

DAY_MS = 86_400_000
packs.load("english")  # now, or a story would depend on those before it


class Try(NamedTuple):
    began: int
    moves: tuple
    outcome: str | None


class RunLedger(SqliteStore):
    """The database, which also notes every first try as it is stored. A challenge's code, or a date, is a `scope`."""

    def __init__(self, world):
        super().__init__(None)
        self.stalled_until = 0
        self.rooms = {}  # by code, as last stored
        self.tries = defaultdict(list)  # by scope, person and word: more than one only after a merge
        self.sent, self.kicked, self.names = {}, set(), {}
        self._merged_into, self._world, self._broken = {}, world, world.broken

    def person(self, scope, identity):
        while (scope, identity) in self._merged_into:
            identity = self._merged_into[scope, identity]
        return identity

    def is_shared(self, scope, identity):
        """After a merge, another token may move while this one's room is being rebuilt."""
        return (scope, identity) in self._merged_into or identity in self._merged_into.values()

    def counted(self, scope, identity, word):
        """A try that has ended goes before one that has not, and otherwise the earlier one does."""
        tries = self.tries.get((scope, self.person(scope, identity), word))
        return min(tries, key=lambda each: (not each.outcome, each.began)) if tries else Try(0, (), None)

    def ended_words(self, identity):
        return {word for scope, _, word in self.tries if self.counted(scope, identity, word).outcome}

    def room_of(self, link):
        return next(
            (room for room in self.rooms.values() if self._world.links.get(room.seats[0].connection) is link), None
        )

    def word_on_show(self, link):
        return room.run.word if (room := self.room_of(link)) else "gone"

    async def add_challenge(self, challenge, bounds):
        self.sent[challenge.code] = challenge
        return await super().add_challenge(challenge, bounds)

    async def delete_challenge(self, code):
        self._world.note("challenge deleted", code)
        self.sent.pop(code, None)
        await super().delete_challenge(code)

    async def change_runs(self, challenge, runs):
        await super().change_runs(challenge, runs)
        for run in runs:
            self.names[run.identity] = run.name
            (self.kicked.add if run.is_kicked else self.kicked.discard)(run.identity)
            if run.merged_into:
                self._merged_into[challenge.code, run.identity] = run.merged_into
                for scope, _, word in [key for key in self.tries if key[:2] == (challenge.code, run.identity)]:
                    self.tries[scope, run.merged_into, word] += self.tries.pop((scope, run.identity, word))

    def committed(self, before, after, stored, words, now):
        self._world.note("stored", after.code, after.version, after.kind_name, after.phase, after.events)
        if stored != after or before != self.rooms.get(after.code):
            self._broken("lost", f"version {after.version} of {after.code} is not stored as it was made")
        self.rooms[after.code] = stored
        if after.is_empty:
            del self.rooms[after.code]
        if after.run and after.run.identity not in self.names and after.challenge:
            self.names[after.run.identity] = after.run.name
        for event in after.events:
            if event.type in ("guessed", "solved", "solve_missed", "solve_failed", "left"):
                self._world.links[before.seats[0].connection].oldest_unanswered.played_in = after.version
                if event.type != "left":
                    self._note_move(after, now)

    def _note_move(self, room, now):
        run, moves = room.run, room.round.boards[0].moves
        scope = run.date if isinstance(run, DailyRun) else run.challenge
        so_far = self.counted(scope, run.identity, run.word)
        if room.challenge and (
            scope not in self.sent or self.sent[scope].expires <= now or run.identity in self.kicked
        ):
            self._broken("once", f"{run.name} moved in a challenge that was closed to them")
        elif room.challenge and room.challenge.practice:
            if so_far.outcome != "lost" or not self.ended_words(run.identity) >= self.sent[scope].words.keys():
                self._broken("once", f"{run.name} practises a word that they found, or before their last word")
        elif so_far.outcome or moves[:-1] != so_far.moves or self.person(scope, run.identity) != run.identity:
            self._broken("once", f"{room.seats[0].name} has a second first try at {run.word}")
        else:
            self.tries[scope, run.identity, run.word] = [Try(so_far.began or now, moves, room.round.outcome)]


class RunCensor(Censor):
    def __init__(self, world):
        super().__init__(world)
        self._world = world

    def shown(self, link, frame):
        message, player = protocol.decode_message(frame), link.player
        if player.name == SENDER:
            return message
        ended = self._ledger.ended_words(player.identity)
        if type(message) is protocol.Pronunciation and self._world.owner.settings["speak"] and not player.plays_daily:
            ended.add(message.word)
        if secrets := set(words_in(frame)) - ended:
            self._broken("leaked", f"{player.name} is told {secrets} too soon")
        if type(message) is protocol.Report:
            self._broken("leaked", f"{player.name} got the report without owning the challenge")
        elif type(message) is protocol.State:
            self._check_run(link, player, message)
        return message

    def _check_run(self, link, player, state):
        if state.challenge and state.settings.lesson and state.challenge.friends:
            self._broken("leaked", f"{player.name} is told how another pupil did")
        is_rebuilt = not state.events or state.events[0].type == "joined"
        if not is_rebuilt or (state.challenge and state.challenge.practice):
            return
        scope, room = state.daily.date if state.daily else state.room, self._ledger.room_of(link)
        if room and room.version == state.version and not self._ledger.is_shared(scope, player.identity):
            _, moves, outcome = self._ledger.counted(scope, player.identity, room.run.word)
            if (room.round.boards[0].moves, state.round.outcome) != (moves, outcome):
                self._broken("lost", f"{player.name} does not come back to the board that they left")


class RunWorld(World):
    JUMPS_MS = (4_000, 601_000, DAY_MS)

    def _populate(self):
        self.database = self.ledger = RunLedger(self)
        self.censor, self.code, self.owner = RunCensor(self), None, Owner(self)
        names = [*NAMES[:2], *self.rng.choices(NAMES[:4], k=self.rng.randint(0, 3))]
        self.devices = [Device(self, name, plays_daily=self.rng.random() < 0.25) for name in names]
        self.players = [self.owner, *self.devices]

    def play(self):
        with patch("server.words.packs.daily_word", lambda pack, day: ("puzzle", "jazz")[day.day % 2]):
            super().play()

    def _play_on(self):
        """Of two devices that keep taking a run from each other, one is put away."""
        for device in {(device.name, device.plays_daily): device for device in self.devices}.values():
            for other in self.devices:
                if other is not device and (other.name, other.plays_daily) == (device.name, device.plays_daily):
                    self._send_away(other)
        for _ in range(PLAY_ON_WITHIN_S):
            if not (waiting := [each for each in self.devices if not (each.is_gone or each.is_done)]) and self.code:
                return
            self._run_for(1_000)
        self.broken("stuck", f"{waiting[0].name} cannot finish")
        self._run_for(0)

    def _check_at_rest(self):
        self._check_answers()
        for room in self.ledger.rooms.values():
            link = self.links.get(room.seats[0].connection)
            if link and not (link.is_open and link.state and link.state.version == room.version):
                self.broken("stuck", f"{link.player.name} is not shown version {room.version} of {room.code}")
        self._run_for(0)

    def _go_home(self):
        self.is_holding_still = True
        for device in self.devices:
            self._send_away(device)
        self._run_for(RECOVERY_MS)
        self._check_at_rest()
        if challenge := self.loop.finish(self.database.challenge(self.code)):
            if not all(run.has_moved or run.version > 1 for run in challenge.runs.values()):
                self.broken("leaked", "someone who made no move has left a run behind")
            self._check_report(challenge)
        self._send_away(self.owner)
        self.loop.jump(31 * DAY_MS)
        self._run_for(2_000)
        if self.ledger.rooms or self.ledger.sent:
            self.broken("stuck", "a challenge, or a run's room, is kept for ever")

    def _check_report(self, challenge):
        self.owner.link.send(protocol.GetReport(challenge=self.code, token=self.owner.token), 0)
        self._run_for(RECOVERY_MS)
        ledger, expected = self.ledger, set()
        for scope, person, word in ledger.tries:
            if scope == self.code and person not in ledger.kicked:
                _, moves, outcome = ledger.counted(scope, person, word)
                guesses = sum(not move.is_answer for move in moves)
                expected |= {(word, ledger.names[person], guesses, outcome == "won")} if outcome else set()
        rows = csv.DictReader(self.owner.report.csv.splitlines())
        shown = [(row["word"], row["player"], int(row["guesses"]), row["found"] == "yes") for row in rows]
        if sorted(shown) != sorted(expected):
            self.broken("lost", f"the report has {shown}, and not {expected}")


def world_for(seed):
    """Every fourth story is about runs."""
    return RunWorld(seed) if seed % 4 == 3 else World(seed)
