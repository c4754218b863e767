"""Broken frames, floods, deaf clients and text that tries tricks."""

import json
import socket

import pytest
from websockets.frames import Frame, Opcode

from tests.support.processes import PATIENCE_S, until
from tests.support.wire import play

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
TRICKS = "\x1b\x9b\x07\x00\r\n\x7f\u202e\u2066\u200b\u2028"


@pytest.fixture
def bare(server):
    """An open WebSocket that reads nothing by itself, and so answers no ping."""
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.settimeout(PATIENCE_S)
        connection.connect(("127.0.0.1", server.port))
        connection.sendall(HANDSHAKE)
        assert connection.recv(4096).startswith(b"HTTP/1.1 101")
        yield connection


def frame(type, **fields):
    return Frame(Opcode.TEXT, json.dumps({"type": type, **fields}).encode()).serialize(mask=True)


def is_connected(state, name):
    return any(player["name"] == name and player["connected"] for player in state["players"])


def test_a_bad_frame_is_refused_and_the_connection_stays_open(server, dial):
    ann = dial(server).create()
    for bad in [
        b"",
        b"hello",
        b"null",
        b"[]",
        b"{}",
        b"\xff\xfe",
        b'{"type": 7}',
        b'{"type": "state"}',
        b'{"type": "guess"}',
        b'{"type": "guess", "letter": ["a"]}',
        b'{"type": "vote", "again": 1}',
        b'{"type": "chat", "text": "\\ud800"}',
        b'{"type": "chat", "text": "\xff"}',
        b'{"type": "start", "id": true}',
        b'{"type": "start", "id": 1e999}',
        b'{"type": "start", "id": %b}' % (b"9" * 5_000),
        b'{"type": "start"} {"type": "start"}',
        b"[" * 100_000,
        b'{"type": "start", "x": %b%b}' % (b"[" * 50_000, b"]" * 50_000),
        b'{"type": "configure", "settings": %b1%b}' % (b'{"a":' * 20_000, b"}" * 20_000),
    ]:
        ann.socket.send(bad, text=True)
        answer = ann.read()
        assert answer.get("code") == "bad_message" and len(answer["message"]) < 200, bad[:60]
    ann.socket.send(b"\x00\x01")
    assert ann.read()["code"] == "bad_message"
    ann.do("start")
    assert ann.state["version"] == 2


@pytest.mark.parametrize("text", [rb"\ud83d", rb"a\uDE00b", b"\xed\xa0\xbd"])
def test_half_an_emoji_is_refused_with_the_commands_id(server, dial, text):
    ann = dial(server)
    ann.socket.send(b'{"type": "chat", "text": "%b", "id": 7}' % text, text=True)
    assert ann.read().items() >= {("code", "bad_message"), ("id", 7)}


def test_bytes_that_are_no_frame_end_the_connection_with_1002(bare):
    bare.sendall(b"\xff" * 64)
    close = bare.recv(4096)
    assert (close[0], int.from_bytes(close[2:4])) == (0x88, 1002)


@pytest.mark.parametrize(
    "one", [frame("rooms"), Frame(Opcode.PING, b"").serialize(mask=True)], ids=["commands", "pings"]
)
def test_a_flood_is_read_slowly_while_the_next_room_plays(server, dial, bare, one):
    bare.sendall(one * 5_000)
    bare.shutdown(socket.SHUT_WR)
    ann = dial(server).create()
    ann.do("start")
    assert play([ann], "cabge")["round"]["outcome"] == "won"
    # Unchecked, the flood would get a read for each of these, and the server would reach its end and hang up.
    for _ in range(50):
        ann.do("rooms")
    assert len(server.server.sockets) == 2


def test_a_client_that_stops_reading_is_dropped_and_the_room_plays_on(server, dial, bare):
    (deaf,) = server.server.sockets
    deaf._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    ann = dial(server).create()
    bare.sendall(frame("join", room=ann.room, name="Deaf", token="t" * 16))
    ann.wait_for(lambda state: is_connected(state, "Deaf"))
    for number in range(1_000):
        server.wait(0.05)
        bare.sendall(Frame(Opcode.PONG, b"").serialize(mask=True))  # alive, so only its buffer can be the reason
        ann.do("configure", settings={"lives": 5 + number % 2})
        if len(server.server.sockets) == 1:
            break
    ann.wait_for(lambda state: not is_connected(state, "Deaf"))
    ann.do("start")


def test_a_silent_connection_is_pinged_and_then_dropped(server, bare):
    server.wait(12)
    assert bare.recv(2) == b"\x89\x00"
    server.wait(8)
    until(lambda: not server.server.sockets)


def test_escape_codes_and_bidi_reach_no_player_and_no_log(server, dial, caplog):
    ann = dial(server, f"A{TRICKS}nn").create([f"cab{TRICKS}bage\tgr{TRICKS}een"], lives=2)
    bob = dial(server, "Bob", behind="\t192.0.2.1").join(ann.room)
    ann.do("chat", text=f"hel{TRICKS}lo")
    ann.do("start")
    assert ann.state["round"]["hint"] == "gr een"
    ann.ask("guess", letter="\u202e")
    ann.ask(TRICKS)
    ann.do("solve", word=f"car{TRICKS}rots")
    bob.do("solve", word="cab bage")
    ann.ask("configure", settings={"pack": TRICKS})
    ann.do("configure", settings={"mode": "setter"})
    ann.do("vote", again=True)
    bob.do("vote", again=True)
    ann.do("set_word", word="pear", hint=f"fr{TRICKS}uit")
    bob.do("leave")
    bob.ask("join", room=TRICKS)
    bob.do("rooms")

    def texts(value):
        if isinstance(value, dict | list):
            return "".join(map(texts, value.values() if isinstance(value, dict) else value))
        return str(value)

    everything = texts([ann.seen, bob.seen, caplog.messages])
    assert all(text in everything for text in ("A nn joined", "hel lo", "car rots", "fr uit"))
    assert not set(everything) & set(TRICKS)


def test_one_name_cannot_pose_as_another(server, dial):
    room = dial(server, "Ann").create().room
    eve = dial(server, "Eve")
    for name in ("ANN", " A n n ", "Ａｎｎ", "An\u200bn", "Аnn", "\u202eAnn"):
        assert eve.refusal("join", room=room, name=name) == "name_taken"
    assert eve.refusal("join", room=room, name="\u3164\u200b") == "bad_name"
    for name in ("Zoë", "李明", "<b>&amp;"):
        assert dial(server, name).join(room).me["name"] == name
