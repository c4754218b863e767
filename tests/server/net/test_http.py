"""The routes, and who may open a socket."""

import gzip
import socket

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from tests.support.processes import PATIENCE_S
from tests.support.serving import get


def raw(server, request):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE_S) as connection:
        connection.sendall(request)
        return connection.makefile("rb").read()


@pytest.mark.parametrize(
    ("path", "kind"),
    [("/", "text/html"), ("/?from=chat", "text/html"), ("/main.js", "text/javascript"), ("/healthz", "text/plain")],
)
def test_get_and_head(server, path, kind):
    status, headers, body = get(server.port, path)
    assert (status, headers.get_content_type()) == (200, kind)
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    head = raw(server, f"HEAD {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    assert head.startswith(b"HTTP/1.1 200") and head.endswith(b"\r\n\r\n")
    assert f"Content-Length: {len(body.encode())}\r\n".encode() in head


@pytest.mark.parametrize(
    ("host", "sources"),
    [
        ("school.test:8765", "'self' ws://school.test:8765 wss://school.test:8765"),
        ("[::1]:8765", "'self'"),
        ("not a name; other", "'self'"),
    ],
)
def test_the_policy_names_the_pages_own_socket_for_safari_15(server, host, sources):
    assert get(server.port, "/", Host=host)[1]["Content-Security-Policy"].endswith(f"connect-src {sources}")


def test_a_file_is_sent_compressed_and_only_once(server):
    _, headers, text = get(server.port, "/main.js")
    answer = raw(server, b"GET /main.js HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip, br\r\n\r\n")
    head, _, body = answer.partition(b"\r\n\r\n")
    assert b"Content-Encoding: gzip" in head
    assert gzip.decompress(body).decode() == text
    assert get(server.port, "/main.js", **{"If-None-Match": headers["ETag"]})[::2] == (304, "")
    assert get(server.port, "/main.css", **{"If-None-Match": headers["ETag"]})[0] == 200


def test_nothing_else_is_served(server):
    for path in ("/nothing", "/../web.py", "/%2e%2e/web.py", "/static/main.js", "/packs/english.txt", "/main.js/"):
        assert get(server.port, path)[0] == 404
    assert get(server.port, "/", "DELETE")[0] == 405
    assert get(server.port, "/ws")[0] == 426


def test_a_health_check_may_speak_http_1_0(server):
    assert raw(server, b"GET /healthz HTTP/1.0\r\n\r\n").startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize(
    "request_",
    [
        b"\x16\x03\x01\x02\x00\x01\r\n\r\n",
        b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 500 + b"\r\n",
        b"GET / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi",
        b"GET /\xff HTTP/1.1\r\n\r\n",
    ],
    ids=["tls", "long path", "many headers", "body", "not ascii"],
)
def test_a_broken_request_is_ended_at_once(server, request_):
    assert raw(server, request_)[:10] == b"HTTP/1.1 4"
    assert get(server.port, "/healthz")[0] == 200


@pytest.mark.parametrize(
    "more", [b"\r\n", b"GET /healthz HTTP/1.1\r\n\r\n", bytes(10_000)], ids=["crlf", "get", "junk"]
)
def test_the_first_request_is_answered_whatever_follows_it(server, more):
    answer = raw(server, b"GET /healthz HTTP/1.1\r\n\r\n" + more)
    assert answer.startswith(b"HTTP/1.1 200") and answer.count(b"HTTP/1.1") == 1 and b"Connection: close" in answer


@pytest.mark.parametrize(
    "rest", [b"Content-Length: 20000\r\n\r\n" + bytes(20_000), b"Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n"], ids=len
)
def test_a_post_with_a_body_is_told_the_methods(server, rest):
    answer = raw(server, b"POST / HTTP/1.1\r\n" + rest)
    assert answer.startswith(b"HTTP/1.1 405") and b"Allow: GET, HEAD" in answer


def test_a_proxy_may_leave_the_sub_path_on(serve):
    server = serve(public_url="https://example.org/hangman/")
    assert [get(server.port, path)[0] for path in ("/hangman/", "/hangman/main.js", "/main.js")] == [200] * 3
    assert [get(server.port, path)[0] for path in ("/metrics", "/hangman/metrics", "/hangman//metrics")] == [
        200,
        404,
        404,
    ]


def test_only_pages_of_this_site_or_an_allowed_one_may_connect(serve, dial):
    server = serve(public_url="https://example.org/hangman/", origins=["https://friend.example/", "bare.example"])
    own = f"http://127.0.0.1:{server.port}"
    for origin in (None, own, "https://example.org", "https://friend.example", "https://bare.example"):
        assert dial(server, origin=origin).refusal("rooms") is None
    for origin in ("null", "file://", "http://127.0.0.1", "https://example.org.evil.example", "https://example.org:8"):
        with pytest.raises(InvalidStatus, match="403"):
            dial(server, origin=origin)


def test_metrics_count_and_name_nobody(server, dial):
    ann = dial(server, "Annabel").create()
    dial(server, "Roberto").join(ann.room)
    ann.do("start")
    ann.ask("guess", letter="!")
    ann.ask("Annabel")
    text = get(server.port, "/metrics")[2]
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}
    assert values.items() >= {
        ("hangman_rooms", 1),
        ("hangman_players", 2),
        ("hangman_moves_total", 3),
        ("hangman_refusals_total not_a_letter", 1),
        ("hangman_refusals_total bad_message", 1),
        ("hangman_step_seconds_count", 2),
        ("hangman_commit_seconds_count", 3),
    }
    assert not any(secret in text for secret in (ann.room, "Annabel", "Roberto", "cabbage"))
