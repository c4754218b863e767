"""The connection, against a scripted server on loopback."""

import asyncio
import json

import pytest
from msgspec.structs import replace
from websockets.asyncio.server import serve

from client.connection import Connection, Reconnecting
from shared.protocol import Board, Join, Joined, Progress, Refusal, Refused, Settings, encode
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


async def test_a_closed_room_is_not_tried_again():
    assert await heard_from([JOINED, state(1), 4002]) == ([1], "The room has been closed.")


async def test_progress_changes_only_the_boards_of_a_state_that_is_not_newer():
    def progress(version):
        return Progress(version, [Board(1, ["p1"], version, 7, None, None)])

    offers = []

    async def visit(socket):
        offers.append(socket.request.headers["Sec-WebSocket-Extensions"])
        await socket.recv()
        for frame in (replace(JOINED, id=1), progress(9), state(5), progress(5), progress(7), progress(4)):
            await socket.send(encode(frame), text=True)
        await socket.close(4002)

    async with (
        serve(visit, "127.0.0.1", 0) as server,
        Connection(f"127.0.0.1:{server.sockets[0].getsockname()[1]}") as connection,
    ):
        await connection.request(Join("KQXP", "Ann", "t" * 16))
        heard = []
        with pytest.raises(ConnectionError):
            async for news in connection:
                heard.append(news)
    assert heard[1:] == [progress(5), progress(7)]
    assert connection.state == replace(heard[0], boards=progress(7).boards)
    assert offers[0].startswith("permessage-deflate")


@pytest.mark.parametrize(("scheme", "cause"), [("socks5", "SOCKS proxy"), ("http", "through the proxy")])
async def test_a_proxy_that_fails_is_named_without_its_password(monkeypatch, scheme, cause):
    monkeypatch.setattr("client.address.Address.is_nearby", False)
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0) as hangs_up:
        place = f"127.0.0.1:{hangs_up.sockets[0].getsockname()[1]}"
        monkeypatch.setattr("client.connection.get_proxy", lambda _: f"{scheme}://ann:secret@{place}")
        with pytest.raises(ConnectionError) as end:
            await Connection(place).__aenter__()
    assert f"{cause} {place}" in str(end.value) and "secret" not in str(end.value)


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
