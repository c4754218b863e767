"""Real server processes on one real Redis. Ann is on one server and Bob on the other."""

import json
import signal
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from server.store.cards import server_of
from tests.support.processes import HANGMAN_SERVER, PATIENCE_S, environment, until
from tests.support.redis import redis_server as redis_server
from tests.support.wire import Player, catch_up, play


@pytest.fixture
def servers(redis_server, start_server, word_file):
    return [start_server("--store", redis_server.url, "--words", word_file("cabbage")) for _ in range(2)]


@pytest.fixture
def connect():
    with ExitStack() as stack:
        yield lambda server, name: stack.enter_context(Player(server.url, name))


@pytest.fixture
def seat(servers, connect):
    def seat_(**settings):
        ann = connect(servers[0], "Ann").create(**settings)
        return ann, connect(servers[1], "Bob").join(ann.room)

    return seat_


def health(server):
    with closing(HTTPConnection(server.address, timeout=PATIENCE_S)) as connection:
        connection.request("GET", "/healthz")
        return connection.getresponse().status


def events(player):
    return [event["type"] for message in player.seen for event in message.get("events", [])]


def test_turns_chat_the_room_list_and_the_leaders_work_across_servers(servers, seat, connect):
    ann, bob = seat()
    ann.do("start")
    bob.do("chat", text="try a vowel")
    assert play([ann, bob], "axcbge")["round"]["word"] == "cabbage"
    for player in (ann, bob):
        assert [message["text"] for message in player.seen if message["type"] == "chat"] == ["try a vowel"]
        assert events(player).count("guessed") == 6
        assert [(row["room"], row["phase"], row["online"]) for row in player.do("rooms")["rooms"]] == [
            (ann.room, "voting", 2)
        ]
        assert sorted((row["name"], row["wins"]) for row in player.do("leaders")["rows"]) == [("Ann", 1), ("Bob", 1)]

    bob_again = connect(servers[0], "Bob").join(ann.room)
    assert (bob_again.id, bob.close_code()) == (bob.id, 4000)


def test_a_timeout_and_a_bots_move_happen_once_though_both_servers_keep_the_clock(servers, connect):
    ann = connect(servers[0], "Ann").create(["turnip"], turn_seconds=1)
    ann.do("add_bot", level="easy")
    bob = connect(servers[1], "Bob").join(ann.room)
    ann.do("start")
    started = ann.state["version"]
    for player in (ann, bob):
        # Ann times out, the bot guesses, and Bob's timeout pauses the room.
        state = player.wait_for(paused=True)
        assert (state["version"] - started, state["round"]["guesses"]) == (3, 1)
        assert (events(player).count("timed_out"), events(player).count("guessed")) == (2, 1)


def test_killing_a_server_loses_no_move_and_its_player_resumes_on_the_other(servers, seat, connect, redis_server):
    ann, bob = seat(words=["turnip"])
    ann.do("start")
    play([ann, bob], "t")
    bob.do("guess", letter="u")
    servers[1].kill()
    # Ages its last heartbeat, instead of sitting out five seconds.
    room = json.loads(redis_server.client.hget(f"hangman:room:{ann.room}", "body"))
    dead = server_of(room["seats"][1]["connection"])
    redis_server.client.zadd("hangman:servers", {dead: 0})
    ann.wait_for(lambda state: not state["players"][1]["connected"])
    bob_again = connect(servers[0], "Bob").join(ann.room)
    assert (bob_again.id, bob_again.board) == (bob.id, "tu????")
    assert play([ann, bob_again], "rnip")["round"]["outcome"] == "won"


def test_while_redis_is_away_moves_are_refused_and_afterwards_play_goes_on(servers, seat, redis_server):
    ann, bob = seat()
    ann.do("start")
    play([ann, bob], "ab")
    redis_server.kill()
    assert ann.refusal("guess", letter="c") == bob.refusal("chat", text="hello?") == "unavailable"
    assert [health(server) for server in servers] == [503, 503]

    # Bob's server sleeps through Redis's return and Ann's next move, so it has to catch up.
    servers[1].process.send_signal(signal.SIGSTOP)
    redis_server.start()
    until(lambda: health(servers[0]) == 200)
    ann.do("guess", letter="c")
    servers[1].process.send_signal(signal.SIGCONT)
    assert catch_up(bob, ann)["round"]["cells"] == [*"cabba", None, None]
    assert play([ann, bob], "ge")["round"]["outcome"] == "won"
    assert "dropped" not in events(ann) + events(bob)
    until(lambda: health(servers[1]) == 200)
    assert [server.log.count("ERROR") for server in servers] == [1, 1]


def test_a_redis_that_is_not_there_gets_one_line_without_the_password(redis_server, tmp_path):
    redis_server.kill()
    store = redis_server.url.replace("//", "//:hunter2@")
    command = [HANGMAN_SERVER, "--host", "127.0.0.1", "--port", "0", "--store", store]
    done = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True, timeout=PATIENCE_S)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert done.stderr.startswith(f"Cannot use Redis at 127.0.0.1:{redis_server.port}: ")
    assert "hunter2" not in done.stderr


def test_nothing_of_redis_is_imported_for_the_default_store(start_server):
    log = start_server(env={"PYTHONPROFILEIMPORTTIME": "1"}).log
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "server.store.sqlite" in imported
    assert not {"redis", "server.store.redis"} & imported
