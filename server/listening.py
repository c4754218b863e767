"""Takes as many connections as the system allows, and says when it allows no more."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from server.faults import is_out_of_files, log_out_of_files
from shared.ports import accept_forever


def _raise_file_limit() -> None:
    """Each player is an open file, and macOS starts a program with room for 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wish in (most, 10_240):  # macOS refuses its own "unlimited"
            with suppress(ValueError, OSError):
                if wish == most or wish > now:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wish, most))
                    return


async def listen(listener: socket.socket, take: Callable[[socket.socket], None]) -> None:
    """Until cancelled."""
    _raise_file_limit()
    await accept_forever(listener, take, _log_failed_accept)


def _log_failed_accept(error: OSError) -> None:
    if is_out_of_files(error):
        log_out_of_files()
