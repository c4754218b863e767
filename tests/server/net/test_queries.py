"""The report and a player's record, through real sockets and on both stores."""

import csv
import io

import pytest
from msgspec.structs import replace

from server.game.records.history import Record, Row
from server.words import packs
from tests.support.redis import redis_server as redis_server


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    return request.getfixturevalue("redis_server").url if request.param == "redis" else tmp_path / "store.db"


def store_of(server):
    return server.server.web.services.hub.store


def test_the_report_is_the_owners_survives_a_restart_and_goes_with_the_room(serve, dial, store):
    server, settings = serve(store), {"lesson": True, "play": "race", "rounds": 2, "order": "listed"}
    teacher = dial(server, "Teacher")
    teacher.do("create", words=["café\ta drink", "otter"], settings=settings, watch=True)
    bob, cy = (dial(server, name).join(teacher.room) for name in ("=1+1", "Cy"))
    teacher.do("start")
    bob.guess("cx")
    bob.do("solve", word="cane")
    bob.do("solve", word="café")
    assert teacher.do("report")["words"] == []
    teacher.do("skip")
    teacher.do("skip")
    before = teacher.do("report")
    assert [row[:7] + row[8:] for row in csv.reader(io.StringIO(before["csv"]))][1:] == [
        ["1", "café", "a drink", "'=1+1", "2", "1", "yes", "cane"],
        ["1", "café", "a drink", "Cy", "0", "0", "no", ""],
    ]
    assert teacher.state["phase"] == "guessing" and "otter" not in str(before)
    server.stop()

    server = serve(store, seed=1)
    assert dial(server, cy.name).join(teacher.room).refusal("report") == "not_host"
    teacher = dial(server, "Teacher").join(teacher.room)
    assert teacher.do("report") | {"id": 0} == before | {"id": 0}
    teacher.do("leave")
    assert server.run(store_of(server).history(teacher.room)) == []


def test_the_longest_report_arrives_whole_and_play_goes_on(server, dial):
    teacher = dial(server, "Teacher", compression=None).create()
    wrong = tuple(f"misspelling {letter}" for letter in "abcdef")
    rows = tuple(Row(f"key{n}", n, f"Pupil {n}", n, False, True, 9, 1, False, 5, wrong) for n in range(40))

    async def teach():
        before = await store_of(server).load(teacher.room)
        for number in range(1, 102):
            record = Record(number, "żółw", "ż" * 200, rows)
            assert await store_of(server).commit(before, replace(before, record=record))

    server.run(teach())
    report = teacher.do("report")
    assert len(report["csv"].encode()) > 2_000_000
    assert (report["csv"].count("\n"), min(word["round"] for word in report["words"])) == (4001, 2)
    teacher.do("start")


def test_a_record_is_its_owners_in_any_room_or_none_and_after_a_restart(serve, dial, store):
    server = serve(store)
    ann = dial(server).create(lives=2)
    ann.do("start")
    ann.guess("xcabge")
    ann.do("vote", again=True)
    ann.guess("xy")
    ann.do("vote", again=True)
    ann.guess("c")
    ann.do("leave")
    server.stop()

    asker = dial(serve(store, seed=1))
    assert asker.refusal("stats") == "not_joined"
    assert asker.do("stats", token="nobody has this token")["played"] == 0
    stats = asker.do("stats", token=ann.token)
    assert [stats[name] for name in ("played", "wins", "streak", "best_streak", "losses")] == [3, 1, 0, 1, 2]
    assert stats["misses"][:2] == [0, 1] and {lost["word"] for lost in stats["lost"]} == {"cabbage"}
    assert asker.create().do("stats") | {"id": 0} == stats | {"id": 0}


def test_a_pack_word_is_reviewed_against_its_pack_though_a_list_has_come_since(server, dial):
    ann = dial(server).create(pack="boys", length=4)
    ann.do("start")
    ann.guess("q")
    ann.do("configure", words=["quiz"])
    ann.do("stop")
    [move] = ann.do("review")["moves"]
    assert move["fitting"] == len(packs.load("boys").pool(4)) > 1
