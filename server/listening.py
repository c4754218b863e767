"""Keeps the listening port open, whatever happens to one connection."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from select import select

from server.faults import is_out_of_files, log_out_of_files

_ACCEPTS_AT_ONCE = 32  # a class arrives together, and the rooms in play must still get their turn


def raise_file_limit() -> None:
    """Each player is an open file, and macOS starts a program with room for 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wish in (most, 10_240):  # macOS refuses its own "unlimited"
            with suppress(ValueError, OSError):
                if wish == most or wish > now:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wish, most))
                    return


async def accept_forever(listener: socket.socket, take: Callable[[socket.socket], None]) -> None:
    """In place of asyncio's server, which on Windows closes the port if one connection resets (CPython's gh-93821)."""
    listener.setblocking(False)
    while True:
        await asyncio.sleep(0)
        try:
            if sys.platform == "win32":
                # There `sock_accept` leaves a failed task behind for each reset, and there is no `add_reader`.
                await asyncio.to_thread(select, [listener], [], [], 0.5)
            else:
                take((await asyncio.get_running_loop().sock_accept(listener))[0])
            for _ in range(_ACCEPTS_AT_ONCE):
                take(listener.accept()[0])
        except BlockingIOError:
            pass
        except OSError as error:
            if is_out_of_files(error):
                log_out_of_files()
            # Anything else concerned one connection, which is gone.
            await asyncio.sleep(0.1 if is_out_of_files(error) else 0.001)
