"""A player's connection to a real Session. It checks the order of what comes back."""

from collections import deque
from dataclasses import dataclass

from msgspec.structs import replace

from server.net.session import Session
from shared import protocol
from tests.simulation.ledger import CAUSES

PROGRESS_APART_MS = 250
_LEAVE_A_TRACE = frozenset(CAUSES.values())
_CHANGE_THE_STATE = frozenset(protocol.RoomCommand.__args__) - {protocol.Leave}


@dataclass(slots=True)
class Sent:
    command: protocol.Command
    states_before: int
    arrived_at: int
    played_in: int = 0  # the stored version


class Link:
    def __init__(self, world, server, player):
        self.server, self.player = server, player
        self.room = self.seat = self.state = None
        self.version = 0  # of the last state or progress
        self.is_open = True  # as the player sees it
        self.unanswered = deque()
        self._world = world
        self._is_gone = False  # as the server sees it
        self._ids = self._states = self._arrives_at = 0
        self._progress_at = None
        self._session = Session(server, player.name, self._from_server, self._closed_by_server)
        world.links[self._session._member.id] = self

    @property
    def oldest_unanswered(self):
        return self.unanswered[0] if self.unanswered else None

    @property
    def is_waiting(self):
        return bool(self.unanswered) or self._arrives_at > self._world.loop.ms

    def send(self, command, lag_ms):
        self._ids += 1
        self._arrives_at = max(self._arrives_at, self._world.loop.ms + lag_ms)
        self._world.loop.at(self._arrives_at, self._arrive, replace(command, id=self._ids))

    def drop(self, noticed_in_ms=0):
        self.is_open = False
        self._world.loop.at(self._world.loop.ms + noticed_in_ms, self._hang_up)

    def _arrive(self, command):
        if not self._is_gone and not self.server.hub.store.is_dead:
            self._world.note("sends", self.player.name, command)
            self.unanswered.append(Sent(command, self._states, self._world.loop.ms))
            self._session.receive(protocol.encode(command))

    def _hang_up(self):
        if not self._is_gone and not self.server.hub.store.is_dead:
            self._is_gone = True
            self._session.closed()

    def _closed_by_server(self, code, reason):
        self._world.note("is closed", self.player.name, code, reason)
        if self.is_open:
            self.drop()
            self.player.closed(code)

    def _from_server(self, frame):
        if self.server.hub.store.is_dead:
            return
        message = self._world.censor.shown(self, frame)
        if type(message) is protocol.State:
            self._see(message)
        elif type(message) is protocol.Progress:
            self._follow(message)
        elif type(message) is not protocol.Chatted:
            self._check_answer(message)

    def _see(self, state):
        if state.room != self.room:
            self._world.broken("leaked", f"{self.player.name} got a state of {state.room} without being in it")
        if state.version < self.version:
            self._world.broken("lost", f"{self.player.name} was taken back to version {state.version}")
        self._states += 1
        self.state, self.version = state, state.version

    def _follow(self, progress):
        now = self._world.loop.ms
        if progress.version < self.version:
            self._world.broken("lost", f"{self.player.name} was taken back to version {progress.version}")
        if self._progress_at is not None and now - self._progress_at < PROGRESS_APART_MS:
            self._world.broken("once", f"{self.player.name} gets progress more than four times a second")
        self.version, self._progress_at = progress.version, now

    def _shows_already(self, command):
        """Asking for what already holds causes no state."""
        if type(command) is protocol.Watch:
            return any(each.id == self.seat and (each.role == "watcher") == command.on for each in self.state.players)
        return type(command) is protocol.Pause and self.state.held == command.on

    def _check_answer(self, answer):
        name, broken = self.player.name, self._world.broken
        self._world.note("gets", name, answer)
        if not self.unanswered or self.unanswered[0].command.id != answer.id:
            broken("answered", f"{name} got {answer} twice, or out of turn")
            return
        sent = self.unanswered.popleft()
        kind = type(sent.command)
        match answer:
            case protocol.Joined():
                self.room, self.seat, self.state = answer.room, answer.player, None
                self.version, self._progress_at = 0, None
            case protocol.Ok():
                if getattr(sent.command, "challenge", None):
                    pass  # it changes no room of the sender's
                elif kind in _LEAVE_A_TRACE and not sent.played_in:
                    broken("lost", f"{name} got ok for {sent.command}, which is not stored")
                elif kind is protocol.Leave:
                    self.room = self.state = None
                elif (
                    kind in _CHANGE_THE_STATE
                    and not self._shows_already(sent.command)
                    and (self._states == sent.states_before or self.state.version < sent.played_in)
                ):
                    broken("answered", f"{name} got ok for {sent.command} before its state")
            # Only a store whose reply was lost leaves the server unsure.
            case protocol.Refused() if sent.played_in and answer.code != "unavailable":
                broken("answered", f"{sent.command} was played, yet refused as {answer.code}")
        if self.is_open:
            self.player.answered(sent.command, answer)
