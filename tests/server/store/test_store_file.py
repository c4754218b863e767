"""The store file: when it fails, when it is not safe to use, and when it is old."""

import asyncio
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import apsw
import pytest
from msgspec.structs import replace

from server.game.records.history import Record, Result
from server.game.rules.room import FORMAT, Room, Seat
from server.store import StoreError
from server.store.sqlite import SqliteStore, wal
from shared.settings import Settings
from tests.support.processes import until
from tests.support.serving import get
from tests.support.stores import daily_run
from tests.support.wire import catch_up, play

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "store-v1.db"
# When it was written. The clock is set to this, since a room that has been paused for a day is deleted.
WRITTEN_AT = 1_800_000_000_000


def sql(path, script):
    with closing(apsw.Connection(str(path))) as database:
        return database.execute(script).fetchall()


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


@pytest.fixture
def store(tmp_path):
    return shutil.copyfile(VERSION_1, tmp_path / "store #1?.db" if sys.platform != "win32" else tmp_path / "store.db")


def health(server):
    return get(server.port, "/healthz")[0]


def test_a_full_disk_refuses_moves_until_there_is_room(start_server, dial, in_namespace, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    in_namespace("--mount", f"mount -t tmpfs -o size=1m none {disk}")
    server = start_server("--store", disk / "hangman.db")
    ann = dial(server).create(["cabbage"])
    ann.do("start")
    ann.do("guess", letter="a")

    filler = Path(f"/proc/{server.process.pid}/root{disk}/filler")
    with pytest.raises(OSError, match="No space"):
        filler.write_bytes(bytes(2**20))
    assert [ann.refusal("guess", letter="b") for _ in range(3)] == ["unavailable"] * 3
    assert dial(server, "Bob").refusal("create") == "unavailable"
    assert (health(server), ann.board) == (503, "?a??a??")

    filler.unlink()
    until(lambda: health(server) == 200)
    assert play([ann], "bcge")["round"]["outcome"] == "won"
    assert server.log.count("disk is full") == server.log.count("works again") == 1


def test_a_store_that_another_program_has_locked_does_the_same(serve, dial, store):
    server = serve(store)
    ann = dial(server).create()
    with closing(apsw.Connection(str(store))) as other:
        other.execute("BEGIN IMMEDIATE")
        assert (ann.refusal("start"), health(server)) == ("unavailable", 503)
    until(lambda: health(server) == 200)
    ann.do("start")


def foreign(script):
    return lambda path: (path.unlink(), sql(path, script))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        pytest.param(lambda path: path.write_text("Dear diary\n" * 100), "damaged", id="text"),
        pytest.param(lambda path: path.write_text("\n"), "damaged", id="one byte"),
        pytest.param(lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged", id="cut short"),
        pytest.param(lambda path: overwrite(path, 4096, b"\xff" * 4096), "damaged", id="a page lost"),
        pytest.param(
            lambda path: overwrite(path, path.read_bytes().index(b"TABLE rooms"), b"\xff"), "damaged", id="schema"
        ),
        pytest.param(lambda path: sql(path, "DROP TABLE leaders"), "damaged", id="a table lost"),
        pytest.param(foreign("CREATE TABLE rooms (beds); PRAGMA user_version = 7"), "no Hangman", id="foreign"),
        pytest.param(foreign("PRAGMA application_id = 7"), "no Hangman", id="foreign and empty"),
        pytest.param(lambda path: sql(path, "PRAGMA user_version = 999"), "newer version", id="newer"),
    ],
)
def test_an_unsafe_file_is_named_and_left_untouched(serve, store, spoil, cause):
    spoil(store)
    before = store.read_bytes()
    with pytest.raises(StoreError, match=cause) as caught:
        serve(store)
    assert str(store) in str(caught.value)
    assert store.read_bytes() == before


def test_a_second_server_is_refused_and_the_first_plays_on(serve, dial, store):
    first = serve(store)
    ann = dial(first).create()
    with pytest.raises(StoreError, match="Another server"):
        serve(store)
    ann.do("start")
    first.stop()
    assert dial(serve(store)).join(ann.room).state["phase"] == "guessing"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_a_new_store_is_private(serve, dial, tmp_path):
    dial(serve(tmp_path / "new" / "hangman.db")).create()
    assert [file.stat().st_mode & 0o077 for file in (tmp_path / "new").glob("*[bl]")] == [0, 0]


def rooms_by_host(server):
    return {card.row.host: code for code, card in list(server.server.web.services.hub.store.cards.items())}


def test_an_unreadable_room_does_not_stop_the_others(serve, dial, store, caplog):
    server = serve(store, now=WRITTEN_AT)
    rooms = rooms_by_host(server)
    server.stop()
    sql(store, f"UPDATE rooms SET body = 'junk' WHERE code = '{rooms['Word']}'")
    server = serve(store, now=WRITTEN_AT)
    assert f"room {rooms['Word']} cannot be read" in caplog.text
    assert dial(server, "Word").refusal("join", room=rooms["Word"]) == "no_such_room"
    dial(server, "Lobby").join(rooms["Lobby"]).do("start")


def test_a_store_of_version_1_opens_and_every_room_plays_on(serve, dial, store):
    server = serve(store, words=["cabbage", "cottage", "carrots"], now=WRITTEN_AT)
    rooms = rooms_by_host(server)

    def enter(host, *guests):
        players = [dial(server, name).join(rooms[host]) for name in (host, *guests)]
        catch_up(*players)
        return players

    rows = dial(server).do("leaders")["rows"]
    assert {row["name"]: (row["score"], row["wins"], row["streak"]) for row in rows} == {
        "Vote": (105, 1, 1),
        "Reveal": (105, 1, 1),
        "Bob": (0, 1, 1),
    }

    (lobby,) = enter("Lobby")
    assert [(player["name"], player["bot"]) for player in lobby.state["players"]] == [("Lobby", False), ("Bot 1", True)]
    assert dial(server, "Bob").refusal("join", room=lobby.room, password="sesame") == "kicked"
    assert dial(server, "Cy").refusal("join", room=lobby.room, password="guess") == "wrong_password"
    dial(server, "Cy").join(lobby.room, password="sesame")
    lobby.do("start")

    word = enter("Word", "Bob")
    assert (word[0].board, word[0].state["round"]["hint"]) == ("S???ß?", "a road")
    assert play(word, "trae")["round"]["word"] == "Straße"
    for player in word:
        player.do("vote", again=True)
    assert word[1].board == "??????"

    vote, bob = enter("Vote", "Bob")
    assert vote.me["vote"] is True
    bob.do("vote", again=True)
    assert bob.state["round"]["number"] == 2

    (reveal,) = enter("Reveal")
    assert reveal.state["phase"] == "reveal"
    reveal.do("skip")
    assert reveal.state["match_round"] == 2

    choose, bob = enter("Choose", "Bob")
    choose.do("set_word", word="fig")
    assert play([choose, bob], "fig")["round"]["outcome"] == "won"

    setter = enter("Setter", "Bob")
    assert play(setter, "lum")["round"]["word"] == "plum"

    (evil,) = enter("Evil")
    assert play([evil], "caot")["round"]["guesses"] == 5


@pytest.mark.parametrize("pattern", ["hangman.db", "*-wal", "*-shm", "*.lock", "*"])
def test_what_is_deleted_under_a_server_is_put_back(serve, dial, tmp_path, pattern):
    path = tmp_path / "data" / "hangman.db"
    server = serve(path)
    ann = dial(server).create()
    ann.do("start")
    for file in path.parent.glob(pattern):
        file.unlink()
    if pattern == "*":
        path.parent.rmdir()
    play([ann], "a")
    server.run(server.server.web.services.hub.heartbeat())
    play([ann], "b")
    assert health(server) == 200 and path.stat().st_mode & 0o077 == 0
    with pytest.raises(StoreError, match="Another server"):
        serve(path)
    # As a crash would leave it.
    subprocess.run(["cp", "-r", path.parent, tmp_path / "copy"], check=True)
    assert dial(serve(tmp_path / "copy" / "hangman.db")).join(ann.room).board == "?abba??"


def test_a_store_deleted_just_before_the_server_stops_is_saved(serve, dial, store):
    server = serve(store)
    ann = dial(server).create()
    store.unlink()
    server.stop()
    dial(serve(store)).join(ann.room).do("start")


async def test_a_second_server_is_refused_straight_after_the_lock_was_deleted(store, monkeypatch):
    monkeypatch.setattr("server.store.sqlite.file.RELOCK_S", 0.01)
    await (first := SqliteStore(store)).open()
    Path(f"{store}.lock").unlink()
    with pytest.raises(StoreError, match="Another server"):
        await asyncio.gather(SqliteStore(store).open(), first.heartbeat())
    await first.heartbeat()
    await first.close()


def test_a_file_moved_into_its_place_is_left_alone_and_moves_are_refused(serve, dial, store, tmp_path):
    server = serve(store)
    ann = dial(server).create()
    shutil.copyfile(VERSION_1, tmp_path / "other").replace(store)
    with pytest.raises(StoreError, match="replaced"):
        server.run(server.server.web.services.hub.heartbeat())
    assert (ann.refusal("start"), health(server)) == ("unavailable", 503)
    server.stop()
    assert store.read_bytes() == VERSION_1.read_bytes()
    assert len(rooms_by_host(serve(store, now=WRITTEN_AT))) == 7


def test_a_read_only_store_stops_the_server_from_starting(start_server, in_namespace, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    shutil.copyfile(VERSION_1, disk / "hangman.db")
    in_namespace("--mount", f"mount --bind -o ro {disk} {disk}")
    with pytest.raises(AssertionError, match=r"hangman\.db is read-only"):
        start_server("--store", disk / "hangman.db")


def spoil_the_leaderboard(path):
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'leaders'")
    overwrite(path, (page - 1) * 4096, b"\xff" * 4096)


async def test_a_glance_does_not_read_every_page_and_damage_once_met_is_not_forgotten(store):
    await (upgraded := SqliteStore(store)).open()
    await upgraded.close()
    spoil_the_leaderboard(store)
    with pytest.raises(StoreError, match="damaged"):
        await SqliteStore(store, results_only=True).open()
    await (glance := SqliteStore(store, results_only=True, a_glance=True)).open()
    await glance.heartbeat()
    for call in (glance.leaders(None), glance.heartbeat(), glance.heartbeat()):
        with pytest.raises(StoreError, match="damaged"):
            await call
    await glance.close()


def a_room():
    return Room("KQXP", "uid", Settings(), version=1, seats=[Seat(1, "key", "Ann")], host=1)


async def test_solo_keeps_results_and_daily_runs_beside_a_server_but_no_room(store):
    await (server := SqliteStore(store)).open()
    await (solo := SqliteStore(store, results_only=True)).open()
    result, run = Result("key", "Ann", 5, True), daily_run(1)
    record = Record(number=1, word="cabbage")
    assert await solo.commit(
        None, replace(a_room(), results=[result], has_new_run=True, run=run, record=record), {"a": ""}
    )
    assert (list(solo.cards), await solo.history("KQXP")) == (["KQXP"], [record])
    await solo.close()
    assert (await server.load("KQXP"), await server.history("KQXP")) == (None, [])
    assert (await server.results("key"), await server.daily_runs("key")) == ([result], [run])
    await server.close()


async def write_steadily(path, commits, backstop=True):
    """The longest that the log was, in pages."""
    await (store := SqliteStore(path)).open()
    await store.commit(None, room := a_room())
    if not backstop:
        store._file.database.wal_autocheckpoint(0)
    longest = 0
    for _ in range(commits):
        assert await store.commit(room, room := room.draft())
        longest = max(longest, Path(f"{path}-wal").stat().st_size // 4096)
        await asyncio.sleep(0)
    await store.close()
    assert sql(path, "SELECT version FROM rooms") == [(commits + 1,)]
    return longest


async def test_a_thread_keeps_the_log_short_under_steady_writes(tmp_path, monkeypatch):
    monkeypatch.setattr(wal, "START_AT_PAGES", 50)
    monkeypatch.setattr(wal, "MOST_PAGES", 300)
    assert await write_steadily(tmp_path / "hangman.db", 1_500, backstop=False) < 500


async def test_the_thread_also_keeps_the_log_short_while_a_large_challenge_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(wal, "START_AT_PAGES", 50)
    await (store := SqliteStore(path := tmp_path / "hangman.db")).open()
    store._file.database.wal_autocheckpoint(0)
    players = "WITH n(key) AS (SELECT 1 UNION SELECT key + 1 FROM n WHERE key < 200)"
    sql(path, f"{players} INSERT INTO first_tries SELECT 'CODE', key, 0, zeroblob(900) FROM n")
    sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    await store.delete_challenge("CODE")
    assert Path(f"{path}-wal").stat().st_size // 4096 < 100
    assert sql(path, "SELECT count(*) FROM first_tries") == [(0,)]
    await store.close()


async def test_the_log_takes_a_quarter_of_a_small_disk(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=3 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert await write_steadily(tmp_path / "hangman.db", 1_000) < 210


def test_a_store_on_a_network_drive_has_no_write_ahead_log(serve, dial, store, monkeypatch):
    monkeypatch.setattr("server.store.sqlite.file.is_on_network", lambda _: True)
    dial(serve(store)).create().do("start")
    assert sql(store, "PRAGMA journal_mode") == [("delete",)]


def test_a_crash_in_mid_write_on_a_network_drive_is_rolled_back(serve, dial, store, tmp_path, monkeypatch):
    monkeypatch.setattr("server.store.sqlite.file.is_on_network", lambda _: True)
    crashed = tmp_path / "crashed.db"
    with closing(apsw.Connection(str(store))) as database:
        database.execute("PRAGMA journal_mode = DELETE").fetchall()
        database.execute("BEGIN; DELETE FROM leaders")
        database.cache_flush()
        for ending in ("", "-journal"):
            shutil.copyfile(f"{store}{ending}", f"{crashed}{ending}")
    assert dial(serve(crashed, now=WRITTEN_AT)).do("leaders")["rows"]


async def test_the_upgrade_may_be_met_again_since_version_1_1_writes_its_format_back(store):
    for round_ in (1, 2):
        await (solo := SqliteStore(store, results_only=True)).open()
        await solo.commit(None, replace(a_room(), results=[Result("key", "Ann", 5, True)]))
        assert (await solo.leaders("key")).you.played == round_
        await solo.close()
        assert sql(store, "PRAGMA user_version; SELECT key FROM newcomers") == [(FORMAT,), ("key",)]
        sql(store, "PRAGMA user_version = 2")


async def test_a_checkpoint_leaves_a_newer_format_as_it_is(store, monkeypatch):
    monkeypatch.setattr(wal, "START_AT_PAGES", 0)
    await (server := SqliteStore(store)).open()
    sql(store, f"PRAGMA user_version = {FORMAT + 1}")
    server._file.checkpoints.start_if_due()
    await server.close()
    assert sql(store, "PRAGMA user_version") == [(FORMAT + 1,)]
