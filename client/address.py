"""Reads a server's address in any form that people paste."""

import re
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from shared.codes import code_in, read_code
from shared.limits import CODE_LENGTH, DEFAULT_PORT
from shared.sentences import Problem

SSH_PORT = 2222
_SECURE = {"ws": False, "http": False, "wss": True, "https": True}
# A mistyped code is better answered with "no such room" than with "no such computer".
_MISTYPED_CODE = re.compile(f"[A-Z0-9]{{{CODE_LENGTH}}}")


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    secure: bool = False
    path: str = "/"
    code: str | None = None

    def __str__(self) -> str:
        return self.link if self.secure or self.path != "/" else f"{self._host}:{self.port}"

    @property
    def link(self) -> str:
        port = "" if self.port == (443 if self.secure else 80) else f":{self.port}"
        return f"{'https' if self.secure else 'http'}://{self._host}{port}{self.path}"

    @property
    def socket_url(self) -> str:
        return f"ws{self.link.removeprefix('http')}ws"

    @property
    def is_this_computer(self) -> bool:
        with suppress(ValueError):
            return ip_address(self.host).is_loopback or ip_address(self.host).is_unspecified
        return self.host == "localhost"

    @property
    def is_nearby(self) -> bool:
        with suppress(ValueError):
            return not ip_address(self.host).is_global
        return "." not in self.host or self.host.endswith((".local", ".lan"))

    @property
    def _host(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host


# The same address as a server hosted on the usual port, so that both add to one streak.
SOLO = Address("localhost")


class SshAddress(NamedTuple):
    host: str
    port: int

    def command(self, user: str) -> str:
        return f"ssh {user}@{self.host}" if self.port == 22 else f"ssh -p {self.port} {user}@{self.host}"


def as_code(text: str) -> str | None:
    """For text that may also be a computer's or a user's name, such as `my-srvr`: it must be a code and no more."""
    code = code_in(text)
    return code if code and len(code) == sum(map(str.isalnum, text)) else None


def split_target(words: list[str]) -> tuple[Address | None, str | None]:
    """An address, a code, both or neither. Raises a Problem."""
    if not words:
        return None, None
    if (code := as_code(" ".join(words))) or (len(words) == 1 and _MISTYPED_CODE.fullmatch(words[0])):
        return None, code or words[0]
    rest = " ".join(words[1:])
    if len(words) > 2 and not as_code(rest):
        raise Problem("join.too_many_words")
    address = parse_address(words[0])
    return address, (read_code(rest) or rest) if rest else address.code


def parse_address(text: str) -> Address:
    text = text.strip()
    with suppress(ValueError):
        return Address(str(IPv6Address(text)))
    with suppress(ValueError):
        has_scheme = "://" in text
        url = urlsplit(text if has_scheme else f"http://{text}")
        if url.scheme in _SECURE and url.hostname and re.fullmatch(r"[\w.:%-]+", url.hostname) and url.port != 0:
            url.hostname.encode("idna")
            secure = _SECURE[url.scheme]
            port = url.port or (443 if secure else 80 if has_scheme else DEFAULT_PORT)
            path = url.path.rstrip("/").removesuffix("/index.html").removesuffix("/ws")
            # The page's other links, such as `#key=...`, name no room.
            code = None if "=" in url.fragment else read_code(url.fragment) or None
            return Address(url.hostname, port, secure, f"{path}/", code)
    raise Problem("join.not_an_address", text=repr(text))
