"""`hangman gateway`."""

import asyncio
import logging
import os
import signal
import sys
import threading
import warnings
from argparse import Namespace
from contextlib import suppress

from client.address import Address, SshAddress
from client.app.discovery import on_this_computer
from client.app.gateway_process import require_extra
from client.embedded import CannotServe
from shared.files import data_folder
from shared.output import print_and_go_on
from shared.sentences import ENGLISH, Problem, catalogue


def main(flags: Namespace) -> None:
    try:
        require_extra()
        with suppress(asyncio.CancelledError):
            asyncio.run(_serve(flags))
    except Problem as problem:
        sys.exit(catalogue(flags.locale or ENGLISH).word(problem))
    except CannotServe as error:
        sys.exit(str(error))


async def _serve(flags: Namespace) -> None:
    # asyncssh still loads ciphers that cryptography has deprecated.
    with warnings.catch_warnings(action="ignore"):
        from client.ssh.gateway import Gateway, host_key

    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    if sys.platform != "win32":
        loop.add_signal_handler(signal.SIGTERM, stop.set)
    if flags.until_input_ends:
        threading.Thread(target=_wait_for_end_of_input, args=(loop, stop), daemon=True).start()
    key = host_key(data_folder() / "ssh_host_key")
    server = flags.address or await _local_server()
    gateway = Gateway(server, key, flags.max_guests, flags.public_host, flags.locale or ENGLISH)
    async with gateway.listening(flags.host, flags.port) as port:
        print_and_go_on(f"The ssh gateway to {server} is running on port {port}, with the key {key.get_fingerprint()}")
        command = SshAddress(flags.public_host or flags.host or "THIS-COMPUTER", port).command("CODE")
        print_and_go_on(f"Guests type: {command}")
        # The host reads no more of this output, and a full pipe would stop every guest.
        if flags.until_input_ends:
            logging.disable()
        logging.basicConfig(format="%(asctime)s %(message)s")
        await stop.wait()


async def _local_server() -> Address:
    if found := await on_this_computer(catalogue()):
        return found[0].address
    raise CannotServe("No Hangman server is running on this computer. Start one, or name one: hangman gateway ADDRESS")


def _wait_for_end_of_input(loop: asyncio.AbstractEventLoop, stop: asyncio.Event) -> None:
    with suppress(OSError):
        while os.read(0, 1024):
            pass
    with suppress(RuntimeError):  # the loop has closed
        loop.call_soon_threadsafe(stop.set)
