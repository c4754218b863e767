"""Plays bots through the real rules, for the benchmarks of bots, scores and moves."""

from collections.abc import Iterator
from random import Random
from time import thread_time
from typing import Any

from msgspec.structs import replace

from server.game import Dictionary
from server.game.rules.clocks import wake_at
from server.game.rules.room import Context, Room
from server.game.rules.seating import Enter
from server.game.step import Tick, open_room, step
from server.words import spelling_models
from shared.protocol import AddBot, Configure, Level, Start
from shared.settings import Settings


def play(words: Dictionary, bots: list[Level], seed: int = 0, **settings: Any) -> Iterator[tuple[Room, float]]:
    """Match after match in one room whose host watches. Gives the room after each step, and its processor seconds."""
    context = Context(0, Random(seed), lambda settings: words, spelling=spelling_models.learn)
    host = Enter("key", "Host", watch=True)
    room = open_room(Room("ROOM", "uid", Settings()), "host", host, Configure(settings), context)
    for level in bots:
        room = step(room, "host", AddBot(level), context)
    while True:
        context = replace(context, now=wake_at(room) or context.now)
        started = thread_time()
        room = step(room, "host", Start() if room.phase == "lobby" else Tick(), context)
        yield room, thread_time() - started
