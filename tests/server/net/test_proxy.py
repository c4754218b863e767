"""A real nginx with TLS in front of a real server, set up as the docs say."""

import shutil
import socket
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.docs import code_block
from tests.support.processes import PATIENCE_S, until
from tests.support.wire import Player, play

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="needs nginx and openssl")


@pytest.fixture
def server(start_server):
    return start_server(*code_block("operating.md", "--trusted-proxy").split()[1:])


@pytest.fixture
def nginx(server, tmp_path):
    """Its port on loopback."""
    certificate = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=example.org"
        " -addext subjectAltName=IP:127.0.0.1 -keyout example.org.key -out example.org.crt"
    )
    subprocess.run(certificate.split(), cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = code_block("operating.md", "proxy_pass")
    for shown, here in {":8765": f":{server.port}", "listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl": "."}.items():
        assert shown in site
        site = site.replace(shown, here)
    folders = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {folders} {site} }}")
    process = subprocess.Popen([NGINX, "-p", tmp_path, "-e", "stderr", "-c", "nginx.conf"])
    try:
        until(lambda: (tmp_path / "nginx.pid").exists() or process.poll())
        yield port
    finally:
        process.kill()
        process.wait()


def test_a_game_through_the_documented_proxy(server, nginx, piped, tmp_path):
    tls = ssl.create_default_context(cafile=tmp_path / "example.org.crt")

    def status(path):
        with closing(HTTPSConnection("127.0.0.1", nginx, timeout=PATIENCE_S, context=tls)) as connection:
            connection.request("GET", f"/hangman{path}")
            return connection.getresponse().status

    assert [status(path) for path in ("", "/", "/main.js", "/healthz", "/metrics")] == [301, 200, 200, 200, 404]
    assert {status(path) for path in ("/hangman/metrics", "//metrics", "/%6detrics", "/x/../metrics?a")} == {404}

    url = f"wss://127.0.0.1:{nginx}/hangman/ws"
    with pytest.raises(InvalidStatus, match="403"):
        Player(url, ssl=tls, origin="https://elsewhere.example")
    # From another address than the proxy's, and lying about it.
    options = {"source_address": ("127.0.0.2", 0), "additional_headers": {"X-Forwarded-For": "192.0.2.1"}}
    with (
        Player(url, "Ann", ssl=tls, origin="https://example.org", **options) as ann,
        Player(url, "Bob", ssl=tls) as bob,
    ):
        bob.join(ann.create(["pear"]).room)
        assert ann.do("invite")["link"] == f"https://example.org/hangman/#{ann.room}"
        ann.do("start")
        assert play([ann, bob], "pear")["round"]["outcome"] == "won"
        link = f"https://127.0.0.1:{nginx}/hangman/#{ann.room}"
        done = piped("join", link, "--name", "Cy", env={"SSL_CERT_FILE": str(tmp_path / "example.org.crt")})
        assert done.returncode == 0 and "Cy joined" in server.log, done.stderr
    assert f"room {ann.room} opened from 127.0.0.2" in server.log
