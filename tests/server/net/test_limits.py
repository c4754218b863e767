"""Every limit, from just inside and just outside."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import ip_network
from itertools import islice, product
from string import ascii_lowercase
from typing import get_args

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from server.net import limits as guard
from shared.protocol import Refusal
from tests.support.processes import PATIENCE_S, until

WORDS = ["".join(letters) for letters in islice(product(ascii_lowercase, repeat=3), 5_001)]


@pytest.fixture
def proxied(serve):
    """Tests come from many addresses by playing the proxy."""
    return lambda **options: serve(proxies=[ip_network("127.0.0.1")], **options)


def is_limited(answer, naming):
    return answer.get("code") == "rate_limited" and naming in answer["message"]


def turned_away(dial, *arguments, **options):
    with pytest.raises(InvalidStatus) as caught:
        dial(*arguments, **options)
    return caught.value.response.status_code, caught.value.response.body.decode()


def test_a_frame_holds_256_kib(server, dial):
    ann = dial(server)
    ann.socket.send('{"type": "rooms"}'.ljust(256 * 1024))
    assert ann.read()["type"] == "rooms"
    ann.socket.send(" " * (256 * 1024 + 1))
    assert ann.close_code() == 1009


def test_fragments_count_together(server, dial):
    ann = dial(server)
    ann.socket.send(['{"type": ', '"rooms"}'])
    assert ann.read()["type"] == "rooms"
    with suppress(ConnectionClosed):  # the refusal may overtake the closing fragment
        ann.socket.send([" " * 256 * 1024, " "])
    assert ann.close_code() == 1009


def test_a_connection_gets_a_burst_of_60_then_20_a_second(server, dial):
    ann = dial(server)
    assert [ann.refusal("rooms") for _ in range(60)] == [None] * 60
    assert is_limited(ann.ask("rooms"), "20 commands a second")
    assert dial(server).refusal("rooms") is None
    server.wait(1)
    assert [ann.refusal("rooms") for _ in range(21)] == [None] * 20 + ["rate_limited"]


def test_an_address_gets_its_number_of_connections(serve, dial):
    server = serve(per_address=3)
    players = [dial(server) for _ in range(3)]
    assert turned_away(dial, server) == (429, "One address may have 3 connections.\n")
    players[0].close()
    until(lambda: len(server.server.sockets) == 2)
    assert dial(server).refusal("rooms") is None


@pytest.mark.parametrize(("per_address", "most"), [(1, 120), (256, 120), (guard.PER_ADDRESS, 960), (4_096, 1_920)])
@pytest.mark.parametrize("what", get_args(guard.Allowance))
def test_allowances_grow_with_the_connections_of_an_address(what, per_address, most):
    limits = guard.Guard(per_address, lambda: 10**6)
    limits.spend("school", what, most - 1)
    limits.spend("school", what)
    with pytest.raises(Refusal, match=f"{most:,} a minute") as caught:
        limits.spend("school", what)
    assert (caught.value.key, caught.value.params) == (f"limit.{what}", {"most": most})


@pytest.mark.parametrize(("first", "same"), [("192.0.2.1", "192.0.2.1:4711"), ("[2001:db8::1]:4711", "[2001:db8::2]")])
def test_a_forwarded_address_may_have_a_port(proxied, dial, first, same):
    server = proxied(per_address=1)
    dial(server)
    dial(server, behind=first)
    dial(server, behind="198.51.100.1:80")
    assert turned_away(dial, server, behind=same)[0] == 429


def test_an_ipv6_network_is_one_address(proxied, dial):
    server = proxied(per_address=1)
    dial(server, behind="2001:db8::1")
    assert turned_away(dial, server, behind="2001:db8::ffff:2")[0] == 429
    dial(server, behind="2001:db8:0:1::1")
    dial(server, behind="192.0.2.1")
    assert turned_away(dial, server, behind="::ffff:192.0.2.1")[0] == 429


def test_forwarded_for_counts_only_from_a_trusted_proxy_and_only_its_own_part(serve, proxied, dial):
    server = serve(per_address=1, proxies=[ip_network("10.0.0.0/8")])
    dial(server, behind="192.0.2.1")
    assert turned_away(dial, server, behind="192.0.2.2")[0] == 429

    server = proxied(per_address=1)
    dial(server, behind="198.51.100.1, 192.0.2.1")
    assert turned_away(dial, server, behind="198.51.100.2, 192.0.2.1, 127.0.0.1")[0] == 429
    dial(server, behind="junk")
    assert turned_away(dial, server, behind="other junk")[0] == 429


def test_the_oldest_paused_room_of_an_address_gives_way(proxied, dial):
    server = proxied(per_address=2)
    onlooker, rooms = dial(server, behind="192.0.2.9"), []
    for _ in range(2):
        with dial(server, behind="192.0.2.1") as ann:
            rooms.append(ann.create().room)
        until(lambda: not any(card.row.online for card in list(server.server.web.services.hub.store.cards.values())))
        server.wait(1)
    ann = dial(server, behind="192.0.2.1")
    assert ann.refusal("create", name="") == "bad_name"
    assert {row["room"] for row in onlooker.do("rooms")["rooms"]} == set(rooms)
    ann.create()
    assert {row["room"] for row in ann.do("rooms")["rooms"]} == {rooms[1], ann.room}

    onlooker.join(rooms[1])
    assert is_limited(dial(server, behind="192.0.2.1").ask("create"), "2 rooms")
    dial(server, behind="192.0.2.2").create()


def test_all_rooms_together_are_capped(serve, dial, monkeypatch):
    monkeypatch.setattr(guard, "ALL_ROOMS", 1)
    server = serve(per_address=0)
    ann = dial(server).create()
    assert dial(server, "Bob").refusal("create") == "server_full"
    ann.do("leave")
    dial(server, "Bob").create()


def test_an_address_opens_120_rooms_a_minute_and_100_are_listed(proxied, dial):
    server = proxied(per_address=256)
    for _ in range(120):
        dial(server).create().close()
    ann = dial(server)
    assert is_limited(ann.ask("create"), "120 a minute")
    dial(server, behind="192.0.2.1").create()
    assert len(ann.do("rooms")["rooms"]) == 100
    server.wait(0.5)
    ann.create()


def test_guessing_codes_and_passwords_is_stopped_but_a_seat_holder_gets_back_in(proxied, dial):
    server = proxied(per_address=256)
    room = dial(server, "Ann").create(password="sesame").room
    for connection in range(12):
        eve = dial(server, "Eve")
        for number in range(5):
            assert eve.refusal("join", room=f"Z{connection}Z{number}") == "no_such_room"
        for number in range(5):
            # Few are at the real room, since checking a password is slow.
            where = f"Y{connection}Y{number}" if connection else room
            assert eve.refusal("join", room=where, password=f"guess {number}") in ("wrong_password", "no_such_room")
    # A right guess now looks like a wrong one.
    eve = dial(server, "Eve")
    right, wrong = eve.ask("join", room=room, password="sesame"), eve.ask("join", room="ZZZZ")
    assert is_limited(right, "failed joins") and right["message"] == wrong["message"]
    dial(server, "Ann").join(room)
    dial(server, "Bob", behind="192.0.2.1").join(room, password="sesame")
    server.wait(0.5)
    eve.join(room, password="sesame")


def test_35_fumbling_pupils_behind_one_address_all_get_in(server, dial):
    teacher = dial(server, "Teacher").create(password="sesame")
    for number in range(35):
        pupil = dial(server, f"Pupil {number}")
        assert pupil.refusal("join", room="ZZZZ") == "no_such_room"
        assert pupil.refusal("join", room=teacher.room) == "wrong_password"
        assert pupil.refusal("join", room=teacher.room, password="sesam") == "wrong_password"
        pupil.join(teacher.room, password="sesame")
    assert [player["role"] for player in pupil.state["players"]] == ["player"] * 36


def test_zero_lifts_the_limits_on_an_address(serve, dial):
    server = serve(per_address=0)
    players = [dial(server) for _ in range(3)]
    assert {eve.refusal("join", room="ZZZZ") for eve in players for _ in range(50)} == {"no_such_room"}


def test_a_room_holds_40_players_and_64_people(server, dial):
    room = dial(server).create().room
    last = [dial(server, f"Guest {number}").join(room) for number in range(63)][-1]
    assert [player["role"] for player in last.state["players"]] == ["player"] * 40 + ["watcher"] * 24
    assert dial(server, "Late").refusal("join", room=room, watch=True) == "room_full"


def test_texts_and_lists_have_their_lengths(server, dial):
    ann = dial(server)
    for code, too_long in [
        ("bad_message", {"token": "t" * 15}),
        ("bad_message", {"token": "t" * 129}),
        ("bad_name", {"name": "n" * 25}),
        ("bad_word", {"words": ["w" * 41]}),
        ("bad_word", {"words": ["pear\t" + "h" * 201]}),
        ("bad_settings", {"words": WORDS}),
        ("bad_settings", {"password": "p" * 129}),
    ]:
        assert ann.refusal("create", **too_long) == code
    ann.do("create", token="t" * 128, name="李" * 24, words=[*WORDS[2:], "w" * 40 + "\t" + "h" * 200])
    assert ann.state["own_words"] == 5_000
    assert [ann.refusal("chat", text="c" * length) for length in (300, 301)] == [None, "bad_message"]


def test_lists_sent_with_create_count_by_size(serve, dial):
    server = serve(per_address=256)
    words = [f"{word}\t{'h' * 200}" for word in WORDS[:1_200]]
    assert [dial(server).refusal("create", words=words) for _ in range(8)] == [None] * 8
    assert is_limited(dial(server).ask("create", words=words), "word lists")
    dial(server).create()


def test_other_slow_work_is_limited_for_each_address(serve, dial, monkeypatch):
    monkeypatch.setattr(guard, "PER_MINUTE", 3)
    ann = dial(serve(per_address=256)).create()
    assert [ann.refusal("configure", password="sesame") for _ in range(4)] == [None] * 3 + ["rate_limited"]
    codes = [ann.refusal("invite", via=f"http://{host}.example/") for host in "aaaaabcda"]
    assert codes == [None] * 7 + ["rate_limited", None]


def test_a_connection_has_two_minutes_to_join(server, dial):
    idler, ann = dial(server), dial(server).create()
    for _ in range(12):
        server.wait(10)
        idler.do("rooms")
        ann.do("rooms")
    server.wait(1)
    assert idler.close_code() == 1008
    ann.do("start")


def test_commands_cannot_pile_up_behind_a_slow_one(server, dial, monkeypatch):
    monkeypatch.setattr("server.net.session.MOST_WAITING_BYTES", 100_000)  # within what is read at full speed
    ann = dial(server)
    monkeypatch.setattr("server.net.word_files.Upload.take", lambda *_: asyncio.Event().wait())
    ann.send("read_words", data="")
    for _ in range(2):
        ann.send("chat", text="c" * 60_000)
    assert ann.close_code() == 1008


def test_an_unfinished_request_is_dropped(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE_S) as slow:
        until(lambda: server.server.sockets)
        server.wait(10)
        assert slow.recv(1) == b""
