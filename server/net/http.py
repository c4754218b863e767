"""The HTTP routes, and who may open a WebSocket."""

import re
from collections.abc import Sequence
from http import HTTPStatus
from ipaddress import IPv4Network, IPv6Network
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from server.net.limits import address_of, parse_ip
from server.net.session import Services

if TYPE_CHECKING:
    from server.net.page import File

_TEXT = "text/plain; charset=utf-8"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
# What a policy can name, which leaves out IPv6 addresses.
_PLAIN_SITE = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]+)?")


class Web:
    def __init__(
        self, services: Services, origins: Sequence[str] = (), proxies: Sequence[IPv4Network | IPv6Network] = ()
    ) -> None:
        self.services = services
        public_url = services.invites.public_url
        self._origins = {_site(url) for url in (*origins, public_url) if url}
        self._sub_path = urlsplit(public_url or "/").path
        self._proxies = proxies

    def answer(self, request: Request, peer: str) -> Response | str:
        """A response, or the client's address if it may have its WebSocket."""
        if request.method not in ("GET", "HEAD"):
            return _wrong_method()
        path = request.path.partition("?")[0]
        # A proxy may or may not take the sub-path off.
        name = path.removeprefix(self._sub_path).removeprefix("/")
        answer: Response | str
        if path == "/metrics":  # under no other name, so that one rule in a proxy hides it
            answer = _response(HTTPStatus.OK, *self.services.hub.metrics.page())
        else:
            answer = self._admit(request, peer) if name == "ws" else self._page(name, request)
        if request.method == "HEAD" and isinstance(answer, Response):
            answer.body = b""
        return answer

    def _page(self, path: str, request: Request) -> Response:
        if path == "healthz":
            if self.services.hub.health.is_good:
                return _response(HTTPStatus.OK, "ok\n")
            return _response(HTTPStatus.SERVICE_UNAVAILABLE, "The store is failing.\n")
        from server.net import page  # Here, because a game alone serves no page and should start sooner.

        name = path or "index.html"
        if file := page.file(name):
            response = _file_response(file, request, _policy(self._own_sites(request)))
            if name == "index.html":
                response.headers["Link"] = page.preload(",".join(request.headers.get_all("Accept-Language")))
            return response
        return _response(HTTPStatus.NOT_FOUND, "There is no such page.\n")

    def _admit(self, request: Request, peer: str) -> Response | str:
        if any(_site(origin) not in self._own_sites(request) for origin in request.headers.get_all("Origin")):
            return _response(HTTPStatus.FORBIDDEN, "A page on another site cannot connect; see --allow-origin.\n")
        # From the right, since each proxy appends the address that it saw and a client can forge the rest.
        forwarded = [
            _without_port(hop) for line in request.headers.get_all("X-Forwarded-For") for hop in line.split(",")
        ]
        while forwarded and self.is_proxy(peer) and parse_ip(forwarded[-1]):
            peer = forwarded.pop()
        guard, address = self.services.guard, address_of(peer)
        if guard.sessions.is_full(address):
            return _response(HTTPStatus.TOO_MANY_REQUESTS, f"One address may have {guard.per_address} connections.\n")
        return address

    def _own_sites(self, request: Request) -> set[str]:
        return self._origins | {_site(host) for host in request.headers.get_all("Host")}

    def is_proxy(self, host: str) -> bool:
        return any((address := parse_ip(host)) and address in network for network in self._proxies)


def unreadable(start: bytes) -> Response:
    """The answer to a request that has a body or is broken, given its first few bytes."""
    if re.match(rb"(?!GET |HEAD )[A-Z]+ ", start):
        return _wrong_method()
    return _response(HTTPStatus.BAD_REQUEST, "This is not a plain HTTP request without a body.\n")


def _wrong_method() -> Response:
    response = _response(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD work here.\n")
    response.headers["Allow"] = "GET, HEAD"
    return response


def _without_port(hop: str) -> str:
    """Some proxies forward 192.0.2.1:4711, or [2001:db8::1]:4711."""
    found = re.fullmatch(r"\[(.+)\](?::\d+)?|([^:]+):\d+", hop := hop.strip())
    return found[1] or found[2] if found else hop


def _site(url: str) -> str:
    """Host and port. The scheme is left out, because a server behind a TLS proxy never learns its own."""
    return url.lower().split("//", 1)[-1].partition("/")[0].removesuffix(":443").removesuffix(":80")


def _policy(sites: set[str]) -> str:
    """Safari 15 does not count a page's own WebSocket as 'self'."""
    return _POLICY + "".join(f" ws://{site} wss://{site}" for site in sorted(sites) if _PLAIN_SITE.fullmatch(site))


def _file_response(file: "File", request: Request, policy: str) -> Response:
    """A whole class loads the page at once over one access point, so it is sent compressed, and only once."""
    is_gzipped = "gzip" in "".join(request.headers.get_all("Accept-Encoding"))
    is_cached = file.tag in request.headers.get_all("If-None-Match")
    status = HTTPStatus.NOT_MODIFIED if is_cached else HTTPStatus.OK
    response = _response(status, file.gzipped if is_gzipped else file.body, file.content_type, policy)
    response.headers.update({"ETag": file.tag, "Vary": "Accept-Encoding", "Page-Version": file.version})
    if request.path.endswith(f"?v={file.version}"):
        # An upgrade changes the address, so what is at this one can be kept for good.
        del response.headers["Cache-Control"]
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    if is_gzipped:
        response.headers["Content-Encoding"] = "gzip"
    if is_cached:
        response.body = b""
    return response


def _response(status: HTTPStatus, body: str | bytes, content_type: str = _TEXT, policy: str = _POLICY) -> Response:
    body = body.encode() if isinstance(body, str) else body
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
