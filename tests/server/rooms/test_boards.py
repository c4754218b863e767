"""Races and teams through real sockets, with the players on two servers that share a real Redis."""

import json

import pytest

from tests.support.redis import redis_server as redis_server
from tests.support.wire import catch_up


@pytest.fixture
def seat(redis_server, serve, dial):
    """The players alternate between the servers. The first opens the room, and the last only watches."""
    servers = [serve(redis_server.url, seed=seed) for seed in range(2)]

    def seat_(names, **settings):
        players = [dial(servers[place % 2], name) for place, name in enumerate(names.split())]
        room = players[0].create(**settings).room
        for player in players[1:]:
            player.join(room, watch=player is players[-1])
        players[0].do("start")
        catch_up(*players)
        return players

    return seat_


def letters_told(player):
    states = [message for message in player.seen if message["type"] == "state" and message["round"]]
    boards = (state["round"][part] for state in states for part in ("cells", "hits", "misses"))
    events = [event.get("letter") for state in states for event in state["events"]]
    return "".join(sorted({letter for letters in (*boards, events) for letter in letters if letter}))


def progress_at(player, version):
    while (message := player.read_until(type="progress"))["version"] < version:
        pass
    return [(board["found"], board["lives_left"], board["outcome"]) for board in message["boards"]]


def test_racers_see_only_each_others_progress_and_the_done_talk_among_themselves(seat):
    ann, bob, cy, di = seat("Ann Bob Cy Di", play="race")
    ann.guess("ax")
    version = bob.guess("bz")["version"]
    assert progress_at(cy, version) == progress_at(di, version) == [(2, 6, None), (2, 6, None), (0, 7, None)]
    ann.do("solve", word="cabbage")
    bob.do("solve", word="cabbage")
    bob.do("chat", text="that was easy")
    ann.read_until(type="chat")
    cy.do("chat", text="hush")
    di.read_until(type="chat")
    assert cy.heard() == di.heard() == ["hush"]
    assert [letters_told(player) for player in (cy, di)] == ["", ""]
    assert "x" not in letters_told(bob) and "z" not in letters_told(ann)
    assert "cabbage" not in json.dumps(cy.seen + di.seen)

    cy.guess("qwrtyui")
    catch_up(cy, ann, bob, di)
    assert [player.state["round"]["outcome"] for player in (ann, bob, cy, di)] == ["won", "won", "lost", "won"]
    assert [(place["name"], place["score"]) for place in di.state["podium"]] == [("Ann", 210), ("Bob", 190), ("Cy", 0)]


def test_teams_keep_their_chat_and_the_other_server_deals_from_a_new_list(seat):
    ann, bob, cy, di, ed = everyone = seat("Ann Bob Cy Di Ed", play="teams", words=["otter"])
    assert [player.me["team"] for player in everyone] == [1, 2, 1, 2, None]
    ann.do("stop")
    ann.do("team", player=bob.id, team=1)
    ann.do("team", player=cy.id, team=2)
    ann.do("start")
    catch_up(*everyone)
    ann.do("chat", text="try a t")
    di.do("chat", text="try an e")
    assert (bob.read_until(type="chat")["text"], cy.read_until(type="chat")["text"]) == ("try a t", "try an e")

    ann.do("configure", words=["żółw\ta turtle"], settings={"language": "pl"})
    bob.guess("t")
    assert ann.wait_for(lambda state: state["round"]["hits"])["round"]["cells"] == [None, "t", "t", None, None]
    assert [letters_told(player) for player in (cy, di, ed)] == ["", "", ""]
    bob.do("solve", word="otter")
    di.do("solve", word="otter")
    assert [len(player.heard()) for player in everyone] == [1, 1, 1, 1, 0]
    for player in (ann, cy, di, bob):
        player.do("vote", again=True)
    assert (bob.board, bob.state["language"]) == ("????", "pl")
    assert bob.state["alphabet"] == catch_up(ann, bob)["alphabet"] and "ż" in ann.state["alphabet"]


def test_pupils_on_both_servers_are_told_when_the_lesson_closes(seat, redis_server):
    teacher, *pupils = seat("Ann Bob Cy Di", lesson=True, play="race")
    teacher.do("leave")
    assert [pupil.close_code() for pupil in pupils] == [4002] * 3
    assert redis_server.client.keys(f"*{teacher.room}*") == []
