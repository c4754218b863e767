"""A page sends a word file in parts, and then chooses how it is read."""

import asyncio
import sys
from base64 import b64encode
from random import Random

import pytest

from server.net import word_files
from server.net.limits import Guard
from shared.protocol import ReadWords
from shared.wordlist import child
from tests.support.documents import docx, table

PART = 180 * 1024
PAIRS = b"perro,dog\ngato,cat\n"


def send(player, data=b"", **fields):
    return player.ask("read_words", data=b64encode(data).decode(), **fields)


def upload(player, data, size=PART, last=True):
    """The answer to the last part, or the first refusal."""
    for part, at in enumerate(range(0, len(data), size)):
        answer = send(player, data[at : at + size], part=part, more=not last or at + size < len(data))
        if answer["type"] != "ok":
            break
    return answer


def test_a_document_with_a_picture_is_sent_once_and_read_both_ways(server, dial):
    ann = dial(server)
    answer = upload(ann, docx(table(["żółw", "turtle"], ["jeż", "hedgehog"]), picture=Random(0).randbytes(600_000)))
    assert (answer["words"], answer["language"]) == (["żółw\tturtle", "jeż\thedgehog"], "pl")
    assert answer["close_call"] and answer["preview"] == [["żółw", "turtle"], ["jeż", "hedgehog"]]
    swapped = send(ann, again=True, columns="2,1")
    assert (swapped["words"][0], swapped["word_column"], swapped["hint_column"]) == ("turtle\tżółw", 2, 1)


def test_a_bad_choice_is_worded_and_keeps_the_file(server, dial):
    ann = dial(server)
    refused = send(ann, PAIRS, columns="3")
    assert (refused["code"], refused["key"], refused["params"]["column"]) == ("bad_word", "file.no_column", "3")
    assert send(ann, again=True, columns="2")["words"] == ["dog", "cat"]


def test_the_answer_for_a_long_list_fits_create(server, dial):
    ann = dial(server)
    answer = upload(ann, "".join(f"w{number}\t{'a long hint ' * 9}\n" for number in range(3000)).encode())
    assert (answer["total"], answer["remarks"][0]["key"]) == (3000, "note.sample")
    assert ann.create(answer["words"]).state["own_words"] == len(answer["words"]) > 2000


def test_only_a_whole_file_of_this_connection_is_read(server, dial):
    ann, bob = dial(server), dial(server)
    send(ann, PAIRS)
    assert send(bob, again=True)["key"] == send(bob, PAIRS, part=1)["key"] == "file.not_held"
    send(ann, PAIRS, more=True)
    assert send(ann, again=True)["key"] == send(ann, PAIRS, part=2)["key"] == "file.not_held"
    send(ann, b"unfinished", more=True)
    assert send(ann, b"cat")["words"] == ["cat"]


def test_the_size_of_a_file_and_the_allowance_of_an_address(serve, dial, monkeypatch):
    server = serve(per_address=256)
    # Both scaled down alike, so that a file counts as much as the largest does.
    for name in ("SENT_FILE_BYTES", "SENT_BYTES_EACH"):
        monkeypatch.setattr(word_files, name, getattr(word_files, name) // 1024)

    def send_parts(size):
        return upload(dial(server), bytes(size), PART // 1024, last=False)

    assert send_parts(4097)["key"] == "file.too_large"
    assert send_parts(4096)["type"] == "ok"
    assert send_parts(4096)["code"] == "rate_limited"
    server.wait(2)
    assert send(dial(server), PAIRS)["type"] == "words"


def test_slow_readings_use_up_the_allowance(server, dial, monkeypatch):
    monkeypatch.setattr(word_files, "READING_SECONDS_EACH", 1e-9)
    assert [send(dial(server), PAIRS)["type"] for _ in range(2)] == ["words", "refused"]


def test_another_servers_files_push_none_out(serve, dial, monkeypatch):
    monkeypatch.setattr(word_files, "HELD_BYTES", len(PAIRS))
    ann, bob = dial(serve()), dial(serve())
    send(ann, PAIRS), send(bob, PAIRS)
    assert send(ann, again=True)["type"] == "words"


def test_the_file_used_longest_ago_gives_way(server, dial, monkeypatch):
    monkeypatch.setattr(word_files, "HELD_BYTES", 2 * len(PAIRS))
    ann, bob, cy = (dial(server) for _ in range(3))
    send(ann, PAIRS), send(bob, PAIRS), send(ann, again=True), send(cy, PAIRS)
    assert [send(player, again=True)["type"] for player in (ann, bob, cy)] == ["words", "refused", "words"]


def test_the_encoding_and_the_separator_can_be_chosen(server, dial):
    answer = send(dial(server), "piñata.toy\nniño.child".encode("cp850"), encoding="cp850", separator=".")
    assert (answer["words"], answer["encoding"]) == (["piñata\ttoy", "niño\tchild"], "cp850")


async def test_addresses_take_turns():
    readers, order = word_files.Readers(), []

    async def read(address):
        async with readers.turn("large", address):
            order.append(address)
            await asyncio.sleep(0)

    await asyncio.gather(*map(read, "aaabbc"))
    assert "".join(order) == "abcaba"


async def test_a_large_file_holds_up_neither_a_small_one_nor_the_servers_end(monkeypatch):
    readers, guard, popen, started = word_files.Readers(), Guard(0, lambda: 0), child.subprocess.Popen, []

    def endless_at_first(command, **options):
        started.append(popen(command if started else [sys.executable, "-c", "import time; time.sleep(99)"], **options))
        return started[-1]

    def read(data):
        return word_files.Upload(guard, "school", readers).take(ReadWords(data))

    monkeypatch.setattr(child.subprocess, "Popen", endless_at_first)
    large = asyncio.create_task(read(b"a,b\n" * word_files.SMALL_FILE_BYTES))
    await asyncio.sleep(0)
    assert (await read(b"cat")).words == (await read(docx(table(["cat"])))).words == ["cat"]
    assert not large.done()
    large.cancel()
    with pytest.raises(asyncio.CancelledError):
        await large
    assert await asyncio.to_thread(started[0].wait, 5) != 0
