"""A player who speaks raw JSON over a real WebSocket, with none of the project's client code."""

import json
from contextlib import suppress
from itertools import count

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.processes import PATIENCE_S


class Player:
    """`seen` holds every message read so far, and `state` the last state. The same name brings the same token."""

    def __init__(self, url, name="Ann", token=None, **options):
        self.name = name
        self.token = token or f"the secret token of {name}"
        self.seen = []
        self.state = self.room = self.id = None
        self._ids = count(1)
        options = {"proxy": None, "ping_interval": None, "max_queue": None, "max_size": None} | options
        self.socket = connect(url, open_timeout=PATIENCE_S, close_timeout=0, **options).__enter__()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.socket.close()

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def read(self):
        message = json.loads(self.socket.recv(PATIENCE_S))
        self.seen.append(message)
        if message["type"] == "state":
            self.state = message
        elif message["type"] == "joined":
            self.room, self.id = message["room"], message["player"]
        return message

    def read_until(self, **fields):
        """The next message that has these fields."""
        while not fields.items() <= (message := self.read()).items():
            pass
        return message

    def wait_for(self, condition=lambda state: True, **fields):
        """The present or next state that has these fields and meets the condition."""
        while not (self.state and fields.items() <= self.state.items() and condition(self.state)):
            self.read()
        return self.state

    def close_code(self):
        """Reads to the end of the connection. None if it was cut without a code."""
        with suppress(ConnectionClosed):
            while True:
                self.read()
        closed = self.socket.protocol.close_rcvd
        return closed and closed.code

    def ask(self, type, **fields):
        """The answer, whatever it is. `create` and `join` bring this player's name and token."""
        who = {"name": self.name, "token": self.token} if type in ("create", "join") else {}
        self.send(type, id=(number := next(self._ids)), **who | fields)
        answer = self.read_until(id=number)
        if answer["type"] == "joined":
            self.read_until(type="state")
        return answer

    def do(self, type, **fields):
        answer = self.ask(type, **fields)
        assert answer["type"] != "refused", answer
        return answer

    def refusal(self, type, **fields):
        """The refusal's code, or None if the command was carried out."""
        answer = self.ask(type, **fields)
        return answer["code"] if answer["type"] == "refused" else None

    def create(self, words=None, password=None, **settings):
        self.do("create", words=words, password=password, settings=settings)
        return self

    def join(self, room, **fields):
        self.do("join", room=room, **fields)
        return self

    def guess(self, letters):
        """On a board of their own."""
        for letter in letters:
            self.do("guess", letter=letter)
        return self.state

    def heard(self):
        """The chat so far. The ping brings in what was already on its way."""
        self.do("ping")
        return [message["text"] for message in self.seen if message["type"] == "chat"]

    @property
    def me(self):
        return next(player for player in self.state["players"] if player["id"] == self.id)

    @property
    def board(self):
        return "".join(cell or "?" for cell in self.state["round"]["cells"])


def catch_up(*players):
    """Brings everyone to the newest state that one of them has seen."""
    newest = max(player.state["version"] for player in players)
    for player in players:
        player.wait_for(lambda state: state["version"] >= newest)
    return players[0].state


def play(players, letters):
    """Each letter is guessed by whoever has the turn."""
    for letter in letters:
        turn = catch_up(*players)["turn"]
        next(player for player in players if player.id == turn["player"]).do("guess", letter=letter)
    return catch_up(*players)
