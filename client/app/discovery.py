"""Finds servers: on this computer, and on the LAN with zeroconf."""

import asyncio
import os
from contextlib import suppress
from typing import NamedTuple

from client.address import Address
from client.connection import Connection
from shared.limits import DEFAULT_PORT, SERVICE_TYPE
from shared.protocol import GetRooms, Refusal, RoomRow, Rooms
from shared.text import clean

# All servers answer within the first wait; the second is for a slow network.
LISTEN_S = 1.0
LISTEN_AT_MOST_S = 2.5
MOST_SERVERS = 32


class Found(NamedTuple):
    address: Address
    name: str
    rooms: list[RoomRow]


async def look_at(address: Address, name: str = "") -> Found:
    """Raises ConnectionError."""
    async with Connection(address) as connection:
        with suppress(Refusal, TimeoutError):
            if isinstance(answer := await asyncio.wait_for(connection.request(GetRooms()), 5), Rooms):
                return Found(address, name or str(address), answer.rooms)
    raise ConnectionError(f"What answers at {address} is not a Hangman server.")


async def on_this_computer() -> list[Found]:
    stated = (os.environ.get(variable, "") for variable in ("HANGMAN_PORT", "PORT"))
    for port in (*(int(port) for port in stated if port.isdecimal() and 0 < int(port) < 65536), DEFAULT_PORT):
        with suppress(ConnectionError, TimeoutError):
            return [await asyncio.wait_for(look_at(Address("localhost", port), "this computer"), 1)]
    return []


async def on_the_network() -> list[Found]:
    from zeroconf import Error, ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

    found: dict[str, Found] = {}
    checks: dict[str, asyncio.Task[None]] = {}
    any_found = asyncio.Event()

    async def check(service: str) -> None:
        if (info := await dns.async_get_service_info(SERVICE_TYPE, service)) and info.port:
            name = clean(info.decoded_properties.get("name") or "")[:40]
            # A dead server stays listed, and a live one may list addresses that do not work from here.
            tries = (confirm(service, Address(host, info.port), name) for host in info.parsed_addresses()[:8])
            await asyncio.gather(*tries)

    async def confirm(service: str, address: Address, name: str) -> None:
        with suppress(ConnectionError):
            found.setdefault(service, await look_at(address, name))
            any_found.set()

    def heard(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is not ServiceStateChange.Removed and name not in checks and len(checks) < MOST_SERVERS:
            checks[name] = asyncio.create_task(check(name))

    # With no network, zeroconf raises one of these.
    with suppress(Error, OSError, RuntimeError):
        async with AsyncZeroconf() as dns, AsyncServiceBrowser(dns.zeroconf, SERVICE_TYPE, handlers=[heard]):
            try:
                await asyncio.sleep(LISTEN_S)
                await asyncio.wait_for(any_found.wait(), LISTEN_AT_MOST_S - LISTEN_S)
            finally:
                for task in checks.values():
                    task.cancel()
                await asyncio.gather(*checks.values(), return_exceptions=True)
    return sorted(found.values(), key=lambda server: (server.name, str(server.address)))
