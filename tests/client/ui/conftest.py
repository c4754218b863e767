import pytest

from tests.support.screens import Room
from tests.support.serving import ServerThread


@pytest.fixture
async def room():
    """On a server in this process, whose pack is the one word cabbage."""
    server = ServerThread()
    async with Room(server) as opened:
        yield opened
    server.stop()
