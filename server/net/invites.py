"""The addresses at which other people can reach this server."""

import asyncio
import os
import re
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from urllib.parse import urlsplit

from server.words.room_words import aside
from shared.limits import UNLISTED_CODE_LENGTH
from shared.protocol import Invite
from shared.qr import qr_rows

# Bridges to containers and virtual machines, which nobody else on the network can reach.
_PRIVATE_ADAPTERS = re.compile(
    r"docker|br-|virbr|vmnet|vboxnet|podman|cni|VirtualBox Host-Only|VMware (Network|Virtual Ethernet) Adapter"
    r"|vEthernet \((WSL|Default Switch|nat\)|Docker)"
)
# Any other Hyper-V switch may be private too, or may have taken over the computer's real address.
_DOUBTFUL_ADAPTERS = re.compile("vEthernet|Hyper-V Virtual Ethernet")
_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv")
_MOST_KEPT = 512


def in_container() -> bool:
    has_mark = any(Path(mark).exists() for mark in _CONTAINER_MARKS)
    return has_mark or bool({"KUBERNETES_SERVICE_HOST", "container"} & {*os.environ})


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def own_addresses(bound_to: str) -> list[str]:
    """This computer's addresses that the server listens on, the likeliest first."""
    if bound_to not in ("", "0.0.0.0", "::"):
        return [] if is_loopback(bound_to) else [bound_to]
    import ifaddr  # slow to import, and a solo game never needs it

    usable, doubtful = list[IPv4Address | IPv6Address](), list[IPv4Address | IPv6Address]()
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            # On Windows the adapter bears the name of its driver, and the address the name that people see.
            names = (adapter.nice_name, ip.nice_name)
            address = ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            if not (address.is_loopback or address.is_link_local or any(map(_PRIVATE_ADAPTERS.match, names))):
                (doubtful if any(map(_DOUBTFUL_ADAPTERS.match, names)) else usable).append(address)
    ipv4 = [each for each in usable if each.version == 4] or [each for each in doubtful if each.version == 4]
    ipv4.sort(key=lambda address: not address.is_private)
    return [str(address) for address in ipv4 or ((usable or doubtful) if bound_to != "0.0.0.0" else [])]


def link_to(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class Invites:
    def __init__(self, public_url: str | None = None, bound_to: str = "127.0.0.1", port: int = 0) -> None:
        self.public_url = public_url
        self.bound_to = bound_to
        self.port = port
        self._drawn: dict[str, asyncio.Task[list[str]]] = {}

    def links(self) -> list[str]:
        if self.public_url:
            return [self.public_url]
        # A container's own address is of no use outside it.
        return [] if in_container() else [link_to(host, self.port) for host in own_addresses(self.bound_to)]

    async def invite(self, fragment: str, via: str, pay: Callable[[], None]) -> Invite:
        """`pay` is called before a QR code is drawn, and may refuse. Drawing is slow, so it is done aside."""
        # An address that has worked for the asker is better than a guess.
        links = [via] if not self.public_url and _works_for_others(via) else self.links()
        if not links:
            return Invite(None, [])
        if not fragment:
            return Invite(links[0], [], _is_on_a_lan(links[0]))
        link = f"{links[0]}#{fragment}"
        if not (drawing := self._drawn.get(link)):
            pay()
            drawing = asyncio.create_task(aside(lambda: qr_rows(link)))
            # Anything longer than a code may be a player's key, which a server must not keep.
            if len(fragment) <= UNLISTED_CODE_LENGTH:
                self._drawn = dict([*self._drawn.items(), (link, drawing)][-_MOST_KEPT:])
        # A whole class waits for one drawing, and each needs a future of its own.
        return Invite(link, await asyncio.shield(drawing), _is_on_a_lan(link))


def _is_on_a_lan(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    with suppress(ValueError):
        return not ip_address(host).is_global
    return "." not in host or host.endswith((".local", ".lan", ".internal", ".home.arpa"))


def _works_for_others(link: str) -> bool:
    with suppress(ValueError):
        host = urlsplit(link).hostname or "localhost"
        return bool(re.fullmatch(r"https?://[!-~]+/", link)) and not is_loopback(host) and host not in ("0.0.0.0", "::")
    return False
