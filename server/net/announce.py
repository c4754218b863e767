"""Tells the LAN that this server is here, with zeroconf."""

import asyncio
import logging
import socket

from shared.limits import SERVICE_TYPE

log = logging.getLogger("hangman")


async def announce(server_id: str, addresses: list[str], port: int) -> None:
    """Until cancelled."""
    from zeroconf import Error, IPVersion, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    computer = "".join(char for char in socket.gethostname().partition(".")[0] if char.isascii() and char.isprintable())
    service = ServiceInfo(
        SERVICE_TYPE,
        # The id keeps two computers with one name apart, so there is no need to spend a second probing for a clash.
        f"{computer[:40]} {server_id}.{SERVICE_TYPE}",
        port=port,
        parsed_addresses=addresses,
        server=f"hangman-{server_id}.local.",
        properties={"name": computer[:40]},
    )
    try:
        version = IPVersion.V6Only if ":" in addresses[0] else IPVersion.V4Only
        async with AsyncZeroconf(interfaces=addresses, ip_version=version) as zeroconf:
            await zeroconf.async_register_service(service, cooperating_responders=True)
            await asyncio.Future()
    except (Error, OSError, RuntimeError) as error:
        log.warning("cannot announce on the network (%s), so players must type the address", error)
