"""What is done for speed or memory must give the same result as the long way."""

import gc
import weakref

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.frames import Frame, Opcode

from server.game import letters
from server.metrics import Metrics
from server.sockets import _text_frame
from tests.support.processes import until


@pytest.mark.parametrize("size", [0, 125, 126, 1_300, 65_535, 65_536])
def test_a_frame_is_the_one_that_the_library_makes(size):
    assert _text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)


@pytest.mark.parametrize("alphabet", [letters.LATIN, letters.LATIN + "ñ", "αβγ"])
@pytest.mark.parametrize("text", ["", "cabbage", "Iraq", "ice cream", "R2D2", "Ñandú"])
def test_the_keys_of_a_text_are_those_of_its_characters(text, alphabet):
    assert letters.keys(text, alphabet) == [letters.key(char, alphabet) for char in text]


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
