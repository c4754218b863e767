"""What only a shared store does.

News and answers keep their order, so after any call all earlier news has been heard.
"""

import asyncio
import re
import subprocess
from itertools import count
from pathlib import Path

import pytest

from server.game.records.history import Result
from server.game.rules.room import FORMAT, Seat
from server.store import StoreError, UnreadableRoom, redis
from server.store.cards import card_of
from server.store.redis import RedisStore
from server.store.redis import link as redis_link
from shared.protocol import Leaders
from tests.support.docs import code_block
from tests.support.processes import PATIENCE_S
from tests.support.redis import free_port
from tests.support.redis import redis_server as redis_server
from tests.support.stores import Ears, after, new_room
from tests.support.stores import opened as opened

DAY_MS = 24 * 3_600_000


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.005)


@pytest.fixture
async def pair(redis_server, opened):
    return [await opened(RedisStore(redis_server.url)) for _ in range(2)]


async def test_a_subscriber_hears_each_change_and_chat_line_once(pair):
    one, other = pair
    room = new_room()
    await other.subscribe("KQXP")
    other.unsubscribe("KQXP")
    await other.subscribe("KQXP")
    await other.subscribe("KQXP")
    await one.commit(None, room)
    await one.commit(None, new_room("ZZZZ"))
    await one.publish_chat("KQXP", b"a b\nc")
    await one.commit(room, emptied := after(room, seats=[]))
    other.unsubscribe("KQXP")
    await other.heartbeat()
    await one.publish_chat("KQXP", b"too late")
    await other.heartbeat()
    assert other.heard == [room, ("KQXP", b"a b\nc"), emptied]
    assert other.cards == one.cards == {"ZZZZ": card_of(new_room("ZZZZ"))}


async def test_racing_servers_lose_no_change_and_agree_on_the_card(pair):
    await pair[0].commit(None, new_room())
    numbers = count()

    async def change(store):
        seats = [Seat(1, "key", f"P{next(numbers)}")]
        while True:
            room = await store.load("KQXP")
            if await store.commit(room, after(room, seats=seats, results=[Result("key", "Ann", 1, True)])):
                return

    await asyncio.gather(*(change(store) for store in pair * 15))
    for store in pair:
        room = await store.load("KQXP")
        assert (room.version, (await store.leaders("key")).you.score) == (31, 30)
        assert store.cards == {"KQXP": card_of(room)}


async def test_a_card_is_published_only_when_it_changes(pair, redis_server):
    room = new_room()
    await pair[0].commit(None, room)
    redis_server.client.config_resetstat()
    for store, phase, published in [(pair[0], "lobby", 1), (pair[1], "lobby", 2), (pair[0], "voting", 4)]:
        await store.commit(room, room := after(room, phase=phase))
        assert redis_server.client.info("commandstats")["cmdstat_publish"]["calls"] == published


async def test_numbered_databases_share_nothing(pair, redis_server, opened):
    apart = await opened(RedisStore(redis_server.url.replace("redis:", "valkey:") + "/1"))
    await apart.subscribe("KQXP")
    await pair[0].commit(None, new_room())
    assert await apart.heartbeat() == {apart.server_id}
    assert (apart.cards, apart.heard) == ({}, [])


def silence(redis_server, store, ms):
    redis_server.client.zincrby("hangman:servers", -ms, store.server_id)


async def test_a_server_is_dead_once_silent_or_closed(pair, redis_server):
    one, other = pair
    assert await one.heartbeat() == {one.server_id, other.server_id}
    silence(redis_server, other, redis.LIFE_MS)
    assert await one.heartbeat() == {one.server_id}
    assert await other.heartbeat() == {one.server_id, other.server_id}
    await other.close()
    assert await one.heartbeat() == {one.server_id}


async def test_the_first_back_after_an_outage_does_not_bury_the_others(pair, redis_server):
    for store in pair:
        silence(redis_server, store, 60_000)
    for _ in range(2):
        assert await pair[0].heartbeat() == {store.server_id for store in pair}


async def test_every_call_fails_while_redis_is_away_and_works_when_it_is_back(pair, redis_server):
    store, room = pair[0], new_room()
    await store.commit(None, room)
    redis_server.kill()
    store.unsubscribe("KQXP")
    calls = [store.load, store.load_words, store.leaders, store.subscribe, lambda code: store.publish_chat(code, b"")]
    for call in (*calls, lambda _: store.heartbeat(), lambda _: store.commit(room, after(room))):
        with pytest.raises(StoreError, match=f"Cannot use Redis at 127.0.0.1:{redis_server.port}"):
            await call("KQXP")
    redis_server.start()
    await eventually(lambda: store.heard == ["missed"])
    assert await store.commit(room, after(room))


async def test_a_commit_refused_by_a_frozen_redis_does_not_happen_when_it_thaws(pair, redis_server, monkeypatch):
    store, room = pair[0], new_room()
    await store.commit(None, room)
    redis_server.freeze()
    with monkeypatch.context() as patch:
        patch.setattr(redis_link, "PATIENCE_S", 0.05)
        with pytest.raises(StoreError, match="does not answer"):
            await store.commit(room, after(room))
    redis_server.thaw()
    await eventually(lambda: store.heard == ["missed"])
    assert await store.load("KQXP") == room


async def test_the_answer_to_a_cancelled_call_goes_to_no_other(pair):
    store = pair[0]
    await store.commit(None, new_room())
    cancelled = asyncio.create_task(store.load("KQXP"))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await store.load("ZZZZ") is None


@pytest.mark.parametrize(("mishap", "codes"), [("FLUSHALL", []), ("SCRIPT FLUSH", ["KQXP"])])
async def test_a_flush_is_noticed_and_the_cards_are_read_again(pair, redis_server, mishap, codes):
    store = pair[0]
    await store.commit(None, new_room())
    redis_server.client.execute_command(mishap)
    with pytest.raises(StoreError):
        await store.heartbeat()
    await eventually(lambda: store.heard == ["missed"])
    assert list(store.cards) == codes


async def test_a_server_notices_a_flush_though_another_has_made_the_store_again(pair, redis_server, opened):
    await pair[0].commit(None, new_room())
    redis_server.client.flushall()
    await opened(RedisStore(redis_server.url))
    with pytest.raises(StoreError, match="erased"):
        await pair[0].heartbeat()
    await eventually(lambda: pair[0].heard == ["missed"])
    assert pair[0].cards == {}


async def test_a_full_redis_takes_no_part_of_a_commit(pair, redis_server):
    store, room = pair[0], new_room()
    await store.commit(None, room)
    redis_server.client.config_set("maxmemory", 1)
    with pytest.raises(StoreError, match="maxmemory"):
        await store.commit(room, after(room, results=[Result("key", "Ann", 10, True)]))
    assert (await store.load("KQXP"), await store.leaders("key")) == (room, Leaders([]))
    assert len(await store.heartbeat()) == 2 and "maxmemory" in store.shortage
    redis_server.client.config_set("maxmemory", 0)
    await store.heartbeat()
    assert store.shortage is None


async def test_a_server_starts_on_a_full_redis_and_can_pause_and_delete_rooms(pair, redis_server, opened):
    await pair[0].commit(None, room := new_room())
    redis_server.client.config_set("maxmemory", 1)
    store = await opened(RedisStore(redis_server.url))
    assert await store.commit(room, room := after(room, deserted_at=1))
    assert await store.commit(room, after(room, seats=[]))
    assert not redis_server.client.exists("hangman:room:KQXP")


async def test_servers_share_one_clock_which_never_goes_back(pair, redis_server, opened):
    one, other = pair
    # To a server, this is what it looks like when Redis's clock is set back by a day.
    one.clock.set(began := one.clock.now() + DAY_MS)
    await one.heartbeat()
    await other.heartbeat()
    for store in (one, other, await opened(RedisStore(redis_server.url))):
        assert began <= store.clock.now() < began + PATIENCE_S * 1000


async def test_format_1_is_upgraded_with_its_players_in_the_queue(redis_server, opened):
    redis_server.client.set("hangman:format", 1)
    redis_server.client.zadd("hangman:ranking", {"good": -50, "poor": -5})
    await opened(RedisStore(redis_server.url))
    assert redis_server.client.get("hangman:format") == b"%d" % FORMAT
    assert redis_server.client.zrange("hangman:players", 0, -1) == [b"poor", b"good"]


async def test_a_damaged_room_spoils_no_other(pair, redis_server, opened):
    for code in ("KQXP", "ZZZZ"):
        await pair[0].commit(None, new_room(code))
    redis_server.client.hset("hangman:room:KQXP", mapping={"body": '{"format":99}', "card": "{"})
    store = await opened(RedisStore(redis_server.url))
    with pytest.raises(UnreadableRoom):
        await store.load("KQXP")
    assert list(store.cards) == ["ZZZZ"]


async def test_a_newer_format_is_refused_and_left_alone(redis_server):
    redis_server.client.set("hangman:format", FORMAT + 1)
    with pytest.raises(StoreError, match="newer version"):
        await RedisStore(redis_server.url).open(Ears())
    assert redis_server.client.keys() == [b"hangman:format"]


async def test_a_password_is_used_and_never_shown(redis_server, opened):
    redis_server.client.config_set("requirepass", "hunter/2")
    await opened(RedisStore(redis_server.url.replace("//", "//:hunter%2F2@")))
    with pytest.raises(StoreError, match="password") as refused:
        await RedisStore(redis_server.url.replace("//", "//:hunter3@")).open(Ears())
    assert "hunter" not in str(refused.value)


def test_the_manuals_user_may_do_all_that_a_server_does_over_tls_with_a_private_authority(redis_server, serve, dial):
    def openssl(arguments):
        subprocess.run(
            f"openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 {arguments}".split(),
            cwd=folder,
            check=True,
            capture_output=True,
        )

    folder, port, client = redis_server.folder, free_port(), redis_server.client
    openssl("-subj /CN=authority -keyout ca.key -out ca.crt")
    openssl("-subj /CN=redis -CA ca.crt -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -keyout tls.key -out tls.crt")
    client.config_set("tls-cert-file", "tls.crt", "tls-key-file", "tls.key", "tls-auth-clients", "no", "tls-port", port)
    client.execute_command(*code_block("redis.md", "ACL SETUSER").split())
    address = code_block("redis.md", "rediss://").strip().replace("HOST:6379", f"127.0.0.1:{port}")
    with pytest.raises(StoreError, match="certificate"):
        serve(address.partition("?")[0])

    ann = dial(server := serve(address.replace("/path/to", str(folder)))).create()
    for command in ("start", "stats", "leaders"):
        ann.do(command)
    ann.do("chat", text="Hello")
    ann.do("solve", word="cabbage")
    ann.do("leave")
    assert server.run(server.server.web.services.hub.store.forget("Ann")) == 1
    assert client.acl_log() == []


def test_the_manuals_user_may_run_every_command_of_the_script():
    script = "".join(file.read_text() for file in Path(redis.__file__).parent.glob("*.lua"))
    used = {f"+{name.lower()}" for name in re.findall(r"redis\.p?call\('(\w+)'", script)}
    assert "+time" in used and used <= set(code_block("redis.md", "ACL SETUSER").split())


async def test_a_long_password_is_not_shown_in_part(redis_server):
    """Redis quotes the start of a command that it does not know, as one before version 6 does with HELLO."""
    password = "hunter2" * 30
    link = redis_link.Link(redis_link.RedisAddress(redis_server.url.replace("//", f"//:{password}@")), print)
    redis_server.client.config_set("requirepass", password)
    with pytest.raises(StoreError, match="unknown command") as refused:
        await link.call("HULLO", 3, "AUTH", "default", password)
    link.end("done")
    await link.ended()
    assert "hunter" not in str(refused.value)


@pytest.mark.parametrize(
    "rest",
    ["", ":hunter/2@host", "me:1/hunter@host", "me:1?hunter@host", "me:1#hunter@host", ":[hunter@host", ":hunter",
     "host/hunter", "host?hunter=2", "host:99999"],
)  # fmt: skip
def test_a_bad_address_is_explained_and_not_quoted(rest):
    with pytest.raises(StoreError, match="is not like redis://") as refused:
        RedisStore(f"redis://{rest}")
    assert "hunter" not in str(refused.value)
