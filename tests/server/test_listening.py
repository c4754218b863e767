"""The port stays open whatever happens to one connection, and with no descriptors left."""

import asyncio
import socket
import struct
import sys
from contextlib import ExitStack

import pytest

from server.listening import accept_forever
from shared.ports import bind
from tests.support.processes import PATIENCE_S, until

resource = pytest.importorskip("resource", reason="needs POSIX limits")


async def test_a_failed_accept_does_not_end_accepting(monkeypatch):
    """Some systems report a connection that was reset in the queue as an error of the accept itself."""
    loop, taken = asyncio.get_running_loop(), asyncio.Queue()
    accept, faults = loop.sock_accept, [ConnectionAbortedError()]

    async def failing_once(listener):
        if faults:
            raise faults.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", failing_once)
    with bind("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()) as guest:
        accepting = asyncio.create_task(accept_forever(listener, taken.put_nowait))
        with await asyncio.wait_for(taken.get(), PATIENCE_S) as connection:
            assert (connection.getpeername(), faults) == (guest.getsockname(), [])
        accepting.cancel()
        await asyncio.wait([accepting])


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_the_limit_is_raised_and_running_out_or_a_reset_is_no_bug(start_server, dial):
    server = start_server("--store", ":memory:")
    server.kill()
    server.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 60)))
    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (60, 60)
    ann, cy = dial(server).create(), dial(server, "Cy")
    with ExitStack() as crowd:
        for _ in range(70):
            guest = crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            guest.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        until(lambda: "out of open files" in server.log)
        ann.do("start")
        assert cy.refusal("create", settings={"pack": "animals"}) == "unavailable"  # the pack is a file
    dial(server, "Bob").join(ann.room)
    assert server.log.count("out of open files") == 1 and "ERROR" not in server.log
