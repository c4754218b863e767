"""The port stays open whatever happens to one connection, and with no descriptors left."""

import asyncio
import errno
import socket
import struct
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from shared.ports import accept_forever, bind
from tests.support.processes import PATIENCE_S, until

resource = pytest.importorskip("resource", reason="needs POSIX limits")


@pytest.mark.parametrize("platform", ["linux", "win32"])
async def test_a_failed_accept_does_not_end_accepting(monkeypatch, platform):
    """Some systems report a connection that was reset in the queue as an error of the accept itself."""
    out_of_files = OSError(errno.EMFILE, "Too many open files")
    accept, faults, taken, reported = socket.socket.accept, [out_of_files, ConnectionResetError()], asyncio.Queue(), []

    def failing_at_first(listener):
        if faults:
            raise faults.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", failing_at_first)
    monkeypatch.setattr("shared.ports.sys", SimpleNamespace(platform=platform))
    with bind("127.0.0.1", 0) as listener, ExitStack() as stack:
        guests = [stack.enter_context(socket.create_connection(listener.getsockname())) for _ in range(40)]
        accepting = asyncio.create_task(accept_forever(listener, taken.put_nowait, reported.append))
        for guest in guests:
            with await asyncio.wait_for(taken.get(), PATIENCE_S) as connection:
                assert connection.getpeername() == guest.getsockname()
        assert reported == [out_of_files]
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
