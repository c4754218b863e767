"""permessage-deflate, against the library's own client side."""

import json
import socket
import zlib
from base64 import b64encode
from random import Random

import pytest
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory, PerMessageDeflate
from websockets.frames import Frame, Opcode

from server.net import frames
from server.net.sockets import FRAGMENT_BYTES
from shared.limits import FRAME_BYTES
from shared.protocol import Progress, encode
from tests.support.processes import until
from tests.support.wire import catch_up

MAC, WEBKIT = "Macintosh; Intel Mac OS X 10_15_7", "AppleWebKit/605.1.15 (KHTML, like Gecko)"


def deflated(payload):
    return PerMessageDeflate(True, True, 15, 15).encode(Frame(Opcode.TEXT, payload)).data


def send_deflated(player, data):
    """As one frame with a mask of zeros."""
    size = bytes([0x80 + len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
    player.socket.socket.sendall(b"\xc1" + size + bytes(4) + data)


@pytest.fixture
def inflated(monkeypatch):
    """The types of the messages that reach any player compressed."""
    types, decode = [], PerMessageDeflate.decode

    def spy(self, frame, **options):
        plain = decode(self, frame, **options)
        if frame.rsv1 and (type_ := json.loads(plain.data)["type"]) in ("state", "progress", "ok", "joined"):
            types.append(type_)
        return plain

    monkeypatch.setattr(PerMessageDeflate, "decode", spy)
    return types


def test_a_large_state_is_compressed_once_for_all_who_offer_it(server, dial, inflated, monkeypatch):
    ann = dial(server).create()
    players = [ann, *(dial(server, f"Friend {number}").join(ann.room) for number in range(3))]
    ann.do("start")
    catch_up(*players)
    assert not inflated

    narrow = ClientPerMessageDeflateFactory(server_max_window_bits=9)
    players += [dial(server, "Old", compression=None).join(ann.room)]
    players += [dial(server, "Narrow", extensions=[narrow]).join(ann.room)]
    players += [dial(server, f"Guest {number}").join(ann.room) for number in range(8)]
    catch_up(*players)
    inflated.clear()
    deflate, sizes = frames._deflated_frame, []
    monkeypatch.setattr(frames, "_deflated_frame", lambda payload: sizes.append(len(payload)) or deflate(payload))
    ann.do("skip")
    state = catch_up(*players)
    assert all(player.state == state for player in players)
    assert (len(sizes), inflated) == (1, ["state"] * 12)


@pytest.mark.parametrize(
    ("platform", "browser", "is_compressed"),
    [
        ("iPhone; CPU iPhone OS 17_5 like Mac OS X", f"{WEBKIT} Version/17.5 Mobile/15E148 Safari/604.1", False),
        ("iPhone; CPU iPhone OS 17_5 like Mac OS X", f"{WEBKIT} FxiOS/127.0 Mobile/15E148 Safari/605.1.15", False),
        (MAC, f"{WEBKIT} Version/26.0 Safari/605.1.15", False),  # An iPad says this too.
        (MAC, f"{WEBKIT} CriOS/126 Version/11.1.1 Safari/605.1.15", False),
        (MAC, WEBKIT, False),  # A page inside an app.
        (MAC, "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Safari/537.36", True),
        (MAC, "Gecko/20100101 Firefox/127.0", True),
    ],
)
def test_nothing_is_compressed_for_safari_or_on_ios(server, dial, platform, browser, is_compressed):
    ann = dial(server, user_agent_header=f"Mozilla/5.0 ({platform}) {browser}")
    assert ("Sec-WebSocket-Extensions" in ann.socket.response.headers) == is_compressed
    assert ann.do("info")["packs"]


def test_progress_is_compressed_though_it_is_small():
    payload = encode(Progress(1, [])).ljust(400)
    frame = frames.Framer().frame(payload, may_deflate=True)
    assert frame[:2] == bytes([0xC1, len(frame) - 2])
    assert zlib.decompressobj(-15).decompress(frame[2:]) == payload


def test_no_socket_keeps_a_compressor(server, dial):
    ann = dial(server)
    ann.do("info", padding="x" * 1_000 + Random(0).randbytes(200).hex())
    (served,) = server.server.sockets
    agreed = ann.socket.response.headers["Sec-WebSocket-Extensions"]
    assert "server_no_context_takeover" in agreed and "client_no_context_takeover" in agreed
    assert not {"encoder", "decoder"} & {*vars(served._wire.extensions[0])}
    assert served._meter.unparsed == 0


def test_a_message_is_bounded_by_what_it_inflates_to(server, dial):
    ann = dial(server)
    for size in (0, 100_000, FRAME_BYTES):
        send_deflated(ann, deflated(b'{"type": "rooms"}'.ljust(size)))
        assert ann.read()["type"] == "rooms"
    send_deflated(ann, deflated(bytes(50 * FRAME_BYTES)))
    assert ann.close_code() == 1009


def test_inflated_bytes_count_towards_reading_slowly(server, dial):
    ann = dial(server)
    (served,) = server.server.sockets
    for _ in range(16):
        ann.socket.send('{"type": "rooms"}'.ljust(FRAME_BYTES))
        ann.read()
    assert served._budget.wait_ms(server.now)


@pytest.mark.parametrize(("compression", "data"), [("deflate", b"\xff" * 9), (None, deflated(b'{"type": "rooms"}'))])
def test_broken_or_unagreed_compression_ends_the_connection(server, dial, compression, data):
    ann = dial(server, compression=compression)
    send_deflated(ann, data)
    assert ann.close_code() == 1002


@pytest.mark.parametrize("compression", [None, "deflate"])
def test_one_answer_may_be_larger_than_a_client_may_fall_behind_and_the_next_waits_for_it(server, dial, compression):
    ann = dial(server, compression=compression)
    (served,) = server.server.sockets
    served._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)
    report = {"type": "report", "csv": b64encode(bytes(3_000_000)).decode()}

    async def answer():
        served.send(encode(report))
        served.send(encode({"type": "ok"}))

    server.run(answer())
    assert (ann.read(), ann.read()) == (report, {"type": "ok"})


def test_a_long_answer_waits_for_a_slow_reader_and_one_who_has_stopped_is_dropped(server, dial):
    dial(server, compression=None, max_queue=1).create()
    (served,) = server.server.sockets

    async def answer():
        served.send(bytes(50_000_000))

    async def unsent():
        return served._transport.get_write_buffer_size()

    server.run(answer())
    assert 0 < until(lambda: server.run(unsent())) <= 2 * FRAGMENT_BYTES

    def time_passes():
        server.now += 21_000
        served._give_up_at = served._ping_at = server.now * 2  # as if she still sent pings
        return not server.server.sockets

    until(time_passes)
