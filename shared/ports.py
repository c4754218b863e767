"""Opening a port, for the server and the ssh gateway."""

import errno
import socket

from shared.sentences import Problem
from shared.text import clean

_BACKLOG = max(8192, socket.SOMAXCONN)  # a school loads the page at once; the system may allow less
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
