import re

import pytest

from tests.support.screens import Room
from tests.support.serving import ServerThread


@pytest.fixture
def cabbage(word_file):
    return word_file("cabbage\ta leafy vegetable")


@pytest.fixture
def server(request, serve, start_server, cabbage):
    """A test that needs a process, or the account's own store, gives this fixture its flags as a parameter."""
    if hasattr(request, "param"):
        return start_server("--words", cabbage, *request.param)
    return serve(words=["cabbage\ta leafy vegetable"], now=None)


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
