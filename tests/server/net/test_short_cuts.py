"""What is done for speed or memory must give the same result as the long way."""

import asyncio
import gc
import weakref
from random import Random
from socket import create_connection

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from server.game.spelling import letters
from server.metrics import Metrics
from server.net import frames
from server.rooms import eager
from server.rooms.hub import Hub
from server.store.sqlite import SqliteStore
from server.words.room_words import Library
from shared.protocol import encode
from tests.support.processes import until


@pytest.mark.parametrize("size", [0, 125, 126, 1_300, 65_535, 65_536])
def test_a_frame_is_read_and_counted_as_the_library_wrote_it(size):
    frame = Frame(Opcode.TEXT, b"x" * size)
    meter = frames.Meter()
    meter.decode(frame)
    assert -meter.unparsed == len(frame.serialize(mask=True))
    assert frames.short_text(frame.serialize(mask=True), False) == (frame.data if 0 < size < 126 else None)


def masked(opcode, payload, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


ASKING = masked(Opcode.TEXT, b'{"type": "rooms", "id": 99}')


@pytest.mark.parametrize(
    "data",
    [
        ASKING[:-1],
        ASKING + ASKING,
        masked(Opcode.PING, b"abc"),
        masked(Opcode.TEXT, b"abc", fin=False),
        Frame(Opcode.TEXT, b"sent with no mask").serialize(mask=False),
    ],
    ids=["part", "two", "ping", "fragment", "unmasked"],
)
def test_any_other_read_is_left_to_the_library(data):
    assert frames.short_text(data, True) is None


@pytest.mark.parametrize(
    ("reads", "ids"),
    [
        # The rest of a ping, whose payload looks like a command.
        ([bytes([0x89, 0x80 + len(ASKING), 0, 0, 0, 0]), ASKING], []),
        ([ASKING[:1], ASKING[1:] + ASKING[:9], ASKING[9:], ASKING], [99, 99, 99]),
        ([masked(Opcode.TEXT, b'{"type": "rooms",', fin=False), masked(Opcode.CONT, b'"id": 7}'), ASKING], [7, 99]),
    ],
)
def test_commands_are_the_same_wherever_the_reads_are_cut(server, dial, reads, ids):
    ann = dial(server)
    (socket,) = server.server.sockets

    async def deliver():
        for data in [*reads, masked(Opcode.TEXT, b'{"type": "rooms", "id": 0}')]:
            socket.get_buffer(-1)[: len(data)] = data
            socket.buffer_updated(len(data))

    server.run(deliver())
    assert list(iter(lambda: ann.read()["id"], 0)) == ids


def test_two_servers_on_threads_do_not_read_into_one_buffer(serve, dial):
    servers = [serve(), serve()]
    players = [dial(server) for server in servers]
    sockets = [next(iter(server.server.sockets)) for server in servers]
    # Both have read before either has looked, as happens when a thread is switched at that moment.
    for number, socket in enumerate(sockets):
        data = masked(Opcode.TEXT, b'{"type": "rooms", "id": %d}' % number)
        socket.get_buffer(-1)[: len(data)] = data

    async def look(socket):
        socket.buffer_updated(len(data))

    for server, socket in zip(servers, sockets, strict=True):
        server.run(look(socket))
    assert [player.read()["id"] for player in players] == [0, 1]


def test_a_command_counts_though_its_sender_is_gone_before_it_is_read(server, dial):
    ann = dial(server).create()
    with create_connection(("127.0.0.1", server.port)) as bob:
        bob.sendall(ClientProtocol(parse_uri(server.url)).connect().serialize())
        assert b" 101 " in bob.recv(4096)
        join = {"type": "join", "room": ann.room, "name": "Bob", "token": "b" * 16}

        async def say_it_all_and_go():
            commands = [masked(Opcode.TEXT, encode(command)) for command in (join, {"type": "leave"})]
            bob.sendall(b"".join(commands) + masked(Opcode.CLOSE, b""))
            bob.close()

        server.run(say_it_all_and_go())  # on the server's loop, which so cannot read in between
    ann.wait_for(lambda state: [event["type"] for event in state["events"]] == ["left"])


async def test_stopping_cancels_work_that_has_only_just_begun():
    hub, answer = Hub(SqliteStore(None), Library(), int, Random(0)), asyncio.get_running_loop().create_future()

    async def work():
        await answer

    hub.tasks.begin(work())
    await hub.tasks.stop()
    assert answer.cancelled()


async def test_work_that_never_waits_is_done_at_once():
    done = []

    async def work():
        done.append(await asyncio.Lock().acquire())

    assert eager.begin(work()) is None
    assert done == [True]


@pytest.mark.parametrize("ending", ["result", "error", "cancelled"])
async def test_work_that_waits_goes_on_in_a_task(ending):
    answer, seen = asyncio.get_running_loop().create_future(), []

    async def work():
        try:
            await answer
            seen.append("result")
        except OSError:
            seen.append("error")
        except asyncio.CancelledError:
            seen.append("cancelled")
        await asyncio.sleep(0)
        seen.append("end")

    task = asyncio.create_task(eager.begin(work()))
    await asyncio.sleep(0)
    match ending:
        case "result":
            answer.set_result(None)
        case "error":
            answer.set_exception(OSError())
        case "cancelled":
            task.cancel()
    await task
    assert seen == [ending, "end"]


@pytest.mark.parametrize("alphabet", [letters.LATIN, letters.LATIN + "ñ", "αβγ"])
@pytest.mark.parametrize("text", ["", "cabbage", "Iraq", "ice cream", "R2D2", "Ñandú"])
def test_the_keys_of_a_text_are_those_of_its_characters(text, alphabet):
    assert list(letters.keys(text, alphabet)) == [letters.key(char, alphabet) for char in text]


def test_a_time_counts_in_every_bucket_that_it_fits():
    metrics = Metrics(int, int)
    for seconds in (0.001, 0.002, 7):
        metrics.step.observe(seconds)
    families = {each.name: each for each in text_string_to_metric_families(metrics.page()[0].decode())}
    values = {row.labels.get("le", row.name): row.value for row in families["hangman_step_seconds"].samples}
    assert [values[bound] for bound in ("0.00025", "0.001", "0.005", "0.5", "+Inf")] == [0, 1, 2, 2, 3]
    assert values["hangman_step_seconds_sum"] == pytest.approx(7.003)


@pytest.mark.parametrize("last_bytes", [b"", b"\xff" * 20], ids=["closed", "broken"])
def test_a_connection_is_freed_without_the_garbage_collector(server, dial, last_bytes):
    gc.disable()
    try:
        ann = dial(server).create()
        assert ann.refusal("guess", letter="a") == "wrong_phase"
        (wire,) = [weakref.ref(socket._wire) for socket in server.server.sockets]
        ann.socket.socket.sendall(last_bytes)
        ann.close()
        until(lambda: wire() is None)
    finally:
        gc.enable()


async def test_two_commands_may_begin_by_waiting_for_the_same_thing():
    shared, done = asyncio.get_running_loop().create_future(), []

    async def work():
        done.append(await shared)

    rests = [eager.begin(work()), eager.begin(work())]
    asyncio.get_running_loop().call_later(0, shared.set_result, "ready")
    await asyncio.gather(*rests)
    assert done == ["ready", "ready"]
