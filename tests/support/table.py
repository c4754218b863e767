"""A room played through the real rules, on a clock that only moves when told to."""

from contextlib import contextmanager
from random import Random

import pytest
from msgspec.structs import replace

from server.game import Dictionary, step
from server.game.records.report import report
from server.game.rules import chat, clocks, people
from server.game.rules.room import Context, Room
from server.game.rules.seating import Enter
from server.game.view import from_board, view
from shared import protocol
from shared.protocol import Refusal
from shared.settings import Settings


class Table:
    """People are known by name, and the first is host. `words` is a word, a list, a Dictionary, or words with hints."""

    def __init__(
        self, words="cabbage", players=("Ann", "Bob"), *, bots=(), start=True, seed=0, alphabet=None, **settings
    ):
        words = [words] if isinstance(words, str) else words
        if not isinstance(words, Dictionary):
            language = settings.get("language", "auto")
            words = Dictionary(words, alphabet) if alphabet else Dictionary(words, language=language)
        self.packs = {"english": words}
        self.now = 1_000_000
        self.rng = Random(seed)
        self.results = []
        self.events = []
        self.records = []
        host, *guests = players
        wishes = protocol.Configure(settings, password=settings.get("password"))
        blank = Room("KQXP", "uid", Settings(), settings.get("kind", "party"), list_id=settings.get("list_id", ""))
        self.room = step.open_room(blank, host, Enter(f"key of {host}", host), wishes, self.context)
        for guest in guests:
            self.join(guest, password=wishes.password)
        for level in bots:
            self.add_bot(host, level)
        if start:
            self.start(host)

    @property
    def context(self):
        return Context(self.now, self.rng, lambda settings: self.packs.get(settings.pack))

    def send(self, connection, command):
        try:
            room = step.step(self.room, connection, command, self.context)
        except step.TickFirst:
            self.send("", step.Tick())
            room = step.step(self.room, connection, command, self.context)
        if room is not self.room:
            self.room = room
            self.results += room.results
            self.events += room.events
            self.records += filter(None, [room.record])

    def wait(self, seconds):
        """Lets time pass, with a tick whenever the room asks for one."""
        end = self.now + round(seconds * 1000)
        while clocks.is_due(self.room, end):
            self.now = max(self.now, clocks.wake_at(self.room))
            self.send("", step.Tick())
        self.now = end

    def stall(self, seconds):
        """The server stands still."""
        self.now += seconds * 1000
        self.room = step.step(self.room, "", step.Tick(), replace(self.context, was_stalled=True))

    def join(self, name, called=None, **details):
        self.send(name, Enter(f"key of {name}", called or name, **details))

    def drop(self, *names):
        self.send("", step.Drop(frozenset(names)))

    def leave(self, name):
        self.send(name, protocol.Leave())

    def start(self, name):
        self.send(name, protocol.Start())

    def skip(self, name, **seen):
        self.send(name, protocol.Skip(**seen))

    def pause(self, name, on=True):
        self.send(name, protocol.Pause(on))

    def stop(self, name):
        self.send(name, protocol.Stop())

    def team(self, name, team, player=None):
        self.send(name, protocol.Team(team, player and self[player].id))

    def race(self, name, letters):
        for letter in letters:
            self.guess(name, letter)

    def guess(self, name, letter, turn=None):
        self.send(name, protocol.Guess(letter, turn))

    def play(self, letters):
        """Each letter is guessed by whoever has the turn."""
        for letter in letters:
            self.guess(self.turn, letter)

    def solve(self, name, word, round=None):
        self.send(name, protocol.Solve(word, round))

    def vote(self, **votes):
        for name, again in votes.items():
            self.send(name, protocol.Vote(again))

    def watch(self, name, on=True):
        self.send(name, protocol.Watch(on))

    def set_word(self, name, word, hint=None):
        self.send(name, protocol.SetWord(word, hint))

    def configure(self, name, password=None, words=None, **settings):
        self.send(name, protocol.Configure(settings, password, words))

    def add_bot(self, name, level):
        self.send(name, protocol.AddBot(level))

    def kick(self, name, target):
        self.send(name, protocol.Kick(self.id_of(target)))

    def id_of(self, name):
        """By the name that they came with, or a bot's."""
        by_identity = {seat.name if seat.level else seat.identity: seat.id for seat in self.room.everyone()}
        return by_identity.get(f"key of {name}") or by_identity[name]

    def rename(self, name, target, new_name):
        self.send(name, protocol.Rename(self.id_of(target), new_name))

    def merge(self, name, player, into):
        self.send(name, step.MergeSeats(protocol.Merge(self.id_of(player), self.id_of(into)), self.records))

    @property
    def report(self):
        return report(*people.reported(self.room, self.records))

    def chat(self, name, text):
        return chat.checked(self.room, step.seat_at(self.room, name), text)

    def hearers(self, name):
        return [seat.name for seat in chat.audience(self.room, step.seat_at(self.room, name))]

    def seen_by(self, name):
        board = self.room.round and self.room.round.board_of(step.seat_at(self.room, name))
        return from_board(self.state, self.room, board, self.now) if board else self.state

    @property
    def state(self):
        return view(self.room, self.now)

    @property
    def podium(self):
        return [(row.place, row.name, row.score) for row in self.state.podium]

    def told(self, name=None):
        """The kinds of event in the last state."""
        return [event.type for event in (self.seen_by(name) if name else self.state).events]

    @property
    def secret(self):
        return self.room.current.secret

    def __getitem__(self, name):
        return {player.name: player for player in self.state.players}[name]

    def _name(self, player_id):
        return next((player.name for player in self.state.players if player.id == player_id), None)

    @property
    def turn(self):
        return self._name(self.state.turn and self.state.turn.player)

    def shows(self, board=None, to=None, **expected):
        """Asserts fields of the state or its round. `turn`, `host` and `chooser` are names; so are the lists."""
        state = self.seen_by(to) if to else self.state
        seen = {
            "turn": self._name(state.turn and state.turn.player),
            "host": self._name(state.host),
            "chooser": self._name(state.chooser),
            "players": [player.name for player in state.players if player.role == "player"],
            "watchers": [player.name for player in state.players if player.role == "watcher"],
            "scores": {player.name: player.score for player in state.players},
        }
        if board is not None:
            seen["board"], expected["board"] = "".join(cell or "?" for cell in state.round.cells), board
        for field in expected.keys() - seen.keys():
            seen[field] = getattr(state if hasattr(state, field) else state.round, field)
        seen = {field: seen[field] for field in expected}
        assert seen == expected, f"the table shows {seen}, not {expected}"
        return True


@contextmanager
def refused(code, saying=""):
    with pytest.raises(Refusal) as caught:
        yield
    refusal = caught.value
    assert refusal.code == code and saying in refusal.message, f"refused as {refusal.code}: {refusal.message}"
