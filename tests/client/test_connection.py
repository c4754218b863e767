"""The connection, against a scripted server on loopback."""

import json

import pytest
from msgspec.structs import replace
from websockets.asyncio.server import serve

from client.connection import Connection, Reconnecting
from shared.protocol import Join, Joined, Refusal, Refused, Settings, encode
from tests.support.table import Table


async def heard_from(*visits):
    """Each visit answers a join with some frames, and then closes with a code."""
    visits, joins, heard = list(visits), [], []

    async def visit(socket):
        joins.append(json.loads(await socket.recv()))
        answer, *frames, close_code = visits.pop(0)
        for frame in (replace(answer, id=joins[-1]["id"]), *frames):
            await socket.send(encode(frame), text=True)
        await socket.close(close_code)

    async with serve(visit, "127.0.0.1", 0) as server:
        with pytest.raises(ConnectionError) as end:
            async with Connection(f"127.0.0.1:{server.sockets[0].getsockname()[1]}") as connection:
                await connection.request(Join("KQXP", "Ann", "t" * 16))
                async for news in connection:
                    heard.append(getattr(news, "version", news))
    assert not visits and {join["token"] for join in joins} == {"t" * 16}
    return heard, str(end.value)


def state(version):
    """With settings that only a newer server would have."""
    settings = Settings(mode="teams", picture="rocket", lives=20)
    return replace(Table("cabbage", players=["Ann"]).state, version=version, settings=settings)


JOINED = Joined("KQXP", "p1")


async def test_it_drops_old_states_and_unknown_messages_but_forgets_the_version_on_resuming():
    heard, end = await heard_from(
        [JOINED, state(5), {"type": "confetti"}, state(4), state(6), 1012],
        [Refused("unavailable", "Not now."), 1000],
        [JOINED, state(2), 4000],
    )
    assert heard == [5, 6, Reconnecting(), 2]
    assert "somewhere else" in end


async def test_it_gives_up_when_the_room_is_gone():
    _, end = await heard_from([JOINED, state(1), 1012], [Refused("no_such_room", "There is no\x1b room."), 1000])
    assert end == "Cannot get back in. There is no room."


async def test_a_broken_state_is_named():
    _, end = await heard_from([JOINED, {"type": "state"}, 1000])
    assert "cannot read" in end


async def test_a_request_that_is_never_answered_ends(monkeypatch):
    monkeypatch.setattr("client.connection.ANSWER_WITHIN_S", 0)
    async with (
        serve(lambda socket: socket.wait_closed(), "127.0.0.1", 0) as server,
        Connection(f"127.0.0.1:{server.sockets[0].getsockname()[1]}") as connection,
    ):
        with pytest.raises(Refusal, match="connection is lost"):
            await connection.request(Join("KQXP", "Ann", "t" * 16))
