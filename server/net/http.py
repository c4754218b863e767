"""The HTTP routes, and who may open a WebSocket."""

from collections.abc import Sequence
from functools import cache
from http import HTTPStatus
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from server.net.limits import address_of, parse_ip
from server.net.session import Services
from shared import sentences
from shared.protocol import encode

_TEXT = "text/plain; charset=utf-8"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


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
        path = request.path.partition("?")[0]
        # A proxy may or may not take the sub-path off.
        path = path.removeprefix(self._sub_path).removeprefix("/")
        if request.method not in ("GET", "HEAD"):
            return _response(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD work here.\n")
        answer = self._admit(request, peer) if path == "ws" else self._page(path)
        if request.method == "HEAD" and isinstance(answer, Response):
            answer.body = b""
        return answer

    def _page(self, path: str) -> Response:
        hub = self.services.hub
        if path == "healthz":
            if hub.health.is_good:
                return _response(HTTPStatus.OK, "ok\n")
            return _response(HTTPStatus.SERVICE_UNAVAILABLE, "The store is failing.\n")
        if path == "metrics":
            return _response(HTTPStatus.OK, *hub.metrics.page())
        if file := _static_files().get(path or "index.html"):
            return _response(HTTPStatus.OK, *file)
        return _response(HTTPStatus.NOT_FOUND, "There is no such page.\n")

    def _admit(self, request: Request, peer: str) -> Response | str:
        own_sites = self._origins | {_site(host) for host in request.headers.get_all("Host")}
        if any(_site(origin) not in own_sites for origin in request.headers.get_all("Origin")):
            return _response(HTTPStatus.FORBIDDEN, "A page on another site cannot connect; see --allow-origin.\n")
        # From the right, since each proxy appends the address that it saw and a client can forge the rest.
        forwarded = [hop.strip() for line in request.headers.get_all("X-Forwarded-For") for hop in line.split(",")]
        while forwarded and self.is_proxy(peer) and parse_ip(forwarded[-1]):
            peer = forwarded.pop()
        guard, address = self.services.guard, address_of(peer)
        if guard.sessions.is_full(address):
            return _response(HTTPStatus.TOO_MANY_REQUESTS, f"One address may have {guard.per_address} connections.\n")
        return address

    def is_proxy(self, host: str) -> bool:
        return any((address := parse_ip(host)) and address in network for network in self._proxies)


def _site(url: str) -> str:
    """Host and port. The scheme is left out, because a server behind a TLS proxy never learns its own."""
    return url.lower().split("//", 1)[-1].partition("/")[0].removesuffix(":443").removesuffix(":80")


@cache
def _static_files() -> dict[str, tuple[bytes, str]]:
    folder = Path(__file__).parents[1] / "static"
    files = {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix in _TYPES}
    files["index.html"] = files["index.html"].replace(b"<!-- room.html -->", files.pop("room.html"))
    files["locales.json"] = encode(sentences.locales())
    files |= {f"locales/{code}.json": encode(sentences.catalogue(code).sentences) for code in sentences.locales()}
    return {name: (body, _TYPES[Path(name).suffix]) for name, body in files.items()}


def _response(status: HTTPStatus, body: str | bytes, content_type: str = _TEXT) -> Response:
    body = body.encode() if isinstance(body, str) else body
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
