"""Opening a port and keeping it open, for the server and the ssh gateway."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable
from select import select

from shared.sentences import Problem
from shared.text import clean

_BACKLOG = max(8192, socket.SOMAXCONN)  # a school loads the page at once; the system may allow less
_ACCEPTS_AT_ONCE = 32  # A class arrives together, and the rooms in play must still get their turn.
_CAUSES = {errno.EADDRINUSE: "port.in_use", errno.EACCES: "port.not_allowed"}


def bind(host: str, port: int) -> socket.socket:
    """One socket, or a Problem. With no host it takes IPv4 and IPv6 on every interface."""
    is_both = host in ("", "::") and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if is_both or ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=is_both)
    except (OSError, ValueError, TypeError) as error:
        cause = _CAUSES.get(getattr(error, "errno", 0), "port.not_our_address")
        raise Problem(cause, host=clean(host), port=str(port)) from None
    # Connections inherit this. Plain asyncio would not set it, and an answer after a state would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


async def accept_forever(
    listener: socket.socket, take: Callable[[socket.socket], None], report: Callable[[OSError], None] = lambda _: None
) -> None:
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
        except (BlockingIOError, ConnectionError):
            pass  # Nobody else is waiting, or one who was has gone.
        except OSError as error:
            report(error)
            await asyncio.sleep(0.1)  # A lack of open files would otherwise keep this spinning.
