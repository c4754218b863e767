"""The store file: when it fails, when it is not safe to use, and when it is old."""

import shutil
import sys
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from server.store import StoreError
from tests.support.processes import until
from tests.support.serving import get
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
