"""Finds servers: on this computer, and on the LAN with zeroconf."""

import asyncio
import os
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from client.address import Address
from client.connection import Connection
from shared.limits import DEFAULT_PORT, SERVICE_TYPE
from shared.protocol import GetRooms, Refusal, RoomRow, Rooms
from shared.sentences import Catalogue
from shared.text import clean

# All servers answer within the first wait; the second is for a slow network.
LISTEN_S = 1.0
LISTEN_AT_MOST_S = 2.5
MOST_SERVERS = 32


class Found(NamedTuple):
    address: Address
    name: str
    rooms: list[RoomRow]


async def look_at(address: Address, t: Catalogue, name: str = "") -> Found:
    """Raises ConnectionError."""
    async with Connection(address, t=t) as connection:
        with suppress(Refusal, TimeoutError):
            if isinstance(answer := await asyncio.wait_for(connection.request(GetRooms()), 5), Rooms):
                return Found(address, name or str(address), answer.rooms)
    raise ConnectionError(t("reach.not_hangman", address=address))


async def on_this_computer(t: Catalogue) -> list[Found]:
    stated = (os.environ.get(variable, "") for variable in ("HANGMAN_PORT", "PORT"))
    for port in (*(int(port) for port in stated if port.isdecimal() and 0 < int(port) < 65536), DEFAULT_PORT):
        with suppress(ConnectionError, TimeoutError):
            return [await asyncio.wait_for(look_at(Address("localhost", port), t, t("join.this_computer")), 1)]
    return []


async def on_the_network(t: Catalogue) -> list[Found]:
    from zeroconf import Error, IPVersion, ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

    found: dict[str, Found] = {}
    checks: dict[tuple[AsyncZeroconf, str], asyncio.Task[None]] = {}
    any_found = asyncio.Event()

    async def check(dns: AsyncZeroconf, service: str) -> None:
        if (info := await dns.async_get_service_info(SERVICE_TYPE, service)) and info.port:
            name = clean(info.decoded_properties.get("name") or "")[:40]
            # A dead server stays listed, and a live one may list addresses that do not work from here.
            tries = (confirm(service, Address(host, info.port), name) for host in info.parsed_addresses()[:8])
            await asyncio.gather(*tries)

    async def confirm(service: str, address: Address, name: str) -> None:
        with suppress(ConnectionError):
            found.setdefault(service, await look_at(address, t, name))
            any_found.set()

    def heard(dns: AsyncZeroconf, /, name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is not ServiceStateChange.Removed and (dns, name) not in checks and len(checks) < MOST_SERVERS:
            checks[dns, name] = asyncio.create_task(check(dns, name))

    async def listen(version: IPVersion) -> None:
        """Each family apart, since a computer may lack either. With no network, zeroconf raises one of these."""
        with suppress(Error, OSError, RuntimeError):
            async with (
                AsyncZeroconf(ip_version=version) as dns,
                AsyncServiceBrowser(dns.zeroconf, SERVICE_TYPE, handlers=[partial(heard, dns)]),
            ):
                try:
                    await asyncio.sleep(LISTEN_S)
                    await asyncio.wait_for(any_found.wait(), LISTEN_AT_MOST_S - LISTEN_S)
                finally:
                    own = [task for (heard_by, _), task in checks.items() if heard_by is dns]
                    for task in own:
                        task.cancel()
                    await asyncio.gather(*own, return_exceptions=True)

    await asyncio.gather(listen(IPVersion.V4Only), listen(IPVersion.V6Only))
    return sorted(found.values(), key=lambda server: (server.name, str(server.address)))
