"""The addresses at which other people can reach this server."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

from shared.protocol import Invite
from shared.qr import qr_rows

# Bridges to containers and virtual machines, which nobody else on the network can reach.
_PRIVATE_ADAPTERS = ("docker", "br-", "virbr", "vmnet", "vboxnet", "podman", "cni", "vEthernet")
_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv")
_MOST_KEPT = 64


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
    adapters = [adapter for adapter in ifaddr.get_adapters() if not adapter.nice_name.startswith(_PRIVATE_ADAPTERS)]
    found = [ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]) for adapter in adapters for ip in adapter.ips]
    usable = [address for address in found if not address.is_loopback and not address.is_link_local]
    ipv4 = sorted((address for address in usable if address.version == 4), key=lambda address: not address.is_private)
    return [str(address) for address in ipv4 or (usable if bound_to != "0.0.0.0" else [])]


def link_to(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class Invites:
    def __init__(self, public_url: str | None = None, bound_to: str = "127.0.0.1", port: int = 0) -> None:
        self.public_url = public_url
        self.bound_to = bound_to
        self.port = port
        self._drawn: dict[str, Invite] = {}

    def links(self) -> list[str]:
        if self.public_url:
            return [self.public_url]
        # A container's own address is of no use outside it.
        return [] if in_container() else [link_to(host, self.port) for host in own_addresses(self.bound_to)]

    def invite(self, code: str, via: str, pay: Callable[[], None]) -> Invite:
        """`pay` is called before a QR code is drawn, which is slow, and may refuse."""
        # An address that has worked for the asker is better than a guess.
        links = [via] if not self.public_url and _works_for_others(via) else self.links()
        if not links:
            return Invite(None, [])
        if (link := f"{links[0]}#{code}") not in self._drawn:
            pay()
            if len(self._drawn) >= _MOST_KEPT:
                self._drawn.clear()
            self._drawn[link] = Invite(link, qr_rows(link))
        return self._drawn[link]


def _works_for_others(link: str) -> bool:
    with suppress(ValueError):
        host = urlsplit(link).hostname or "localhost"
        return bool(re.fullmatch(r"https?://[!-~]+/", link)) and not is_loopback(host) and host not in ("0.0.0.0", "::")
    return False
