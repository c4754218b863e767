import re

import pytest

from tests.support.screens import Room
from tests.support.serving import ServerThread


@pytest.fixture
def cabbage(word_file):
    return word_file("cabbage\ta leafy vegetable")


@pytest.fixture
def server(start_server, cabbage):
    return start_server("--words", cabbage)


@pytest.fixture
def open_room(open_terminal, server):
    """A host in the lobby of a new room, and the room's code."""

    def open_(*flags, name="Ann", **options):
        host = open_terminal("join", server.address, "--new", *(["--name", name] if name else []), *flags, **options)
        return host, re.search(r"room ([A-Z]{4,})", host.wait_for("Press Enter to start"))[1]

    return open_


@pytest.fixture
async def room():
    """On a server in this process, whose pack is the one word cabbage."""
    server = ServerThread()
    async with Room(server) as opened:
        yield opened
    server.stop()
