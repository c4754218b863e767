"""The wire protocol, as a program written against it meets it."""

import json
from base64 import b64encode

import pytest

from tests.support.wire import catch_up, play


def types(messages):
    return [message["type"] for message in messages]


@pytest.fixture
def pair(server, dial):
    ann = dial(server, "Ann").create()
    bob = dial(server, "Bob").join(ann.room)
    ann.do("start")
    catch_up(ann, bob)
    return ann, bob


def test_joined_comes_before_its_state_and_ok_after(server, dial):
    ann = dial(server).create()
    ann.do("start")
    ann.do("guess", letter="A")
    assert types(ann.seen) == ["joined", "state", "state", "ok", "state", "ok"]
    assert [message.get("id") for message in ann.seen] == [1, None, None, 2, None, 3]
    assert ann.board == "?a??a??"


def test_without_an_id_only_ok_is_left_out(server, dial):
    ann = dial(server)
    ann.send("create", name="Ann", token=ann.token)
    for command in ("start", "start", "rooms"):
        ann.send(command)
    ann.read_until(type="rooms")
    assert types(ann.seen) == ["joined", "state", "state", "refused", "rooms"]
    assert not any("id" in message for message in ann.seen)


def test_commands_sent_at_once_are_answered_once_each_and_in_order(server, dial):
    ann = dial(server).create()
    ann.send("read_words", id=0, data=b64encode(b"pear\n" * 500).decode())  # the one that is slow
    ann.send("start", id=-7)
    ann.send("guess", id=2**53, letter="!")
    ann.send("no such command", id=5)
    ann.send("chat", id=6, text="hello")
    ann.send("leave", id=7)
    ann.read_until(id=7)
    answers = [(message["id"], message["type"]) for message in ann.seen[2:] if "id" in message]
    assert answers == [(0, "words"), (-7, "ok"), (2**53, "refused"), (5, "refused"), (6, "ok"), (7, "ok")]


def test_everyone_gets_the_same_states_and_the_word_only_at_the_end(server, dial, pair, caplog):
    ann, bob = pair
    cy = dial(server, "Cy").join(ann.room.lower(), watch=True)
    play([ann, bob, cy], "abxge")
    cy.do("rooms")
    assert "cabbage" not in json.dumps([ann.seen, bob.seen, cy.seen]) + caplog.text
    assert play([ann, bob, cy], "c")["round"]["word"] == "cabbage"
    states = [[message for message in player.seen if message["type"] == "state"][-7:] for player in (ann, bob, cy)]
    assert states[0] == states[1] == states[2]
    assert [state["version"] for state in states[0]] == list(range(4, 11))


def test_a_bad_guess_is_refused_for_the_first_reason_and_changes_nothing(pair):
    ann, bob = pair
    before = play(pair, "a")
    turn = before["turn"]["number"]
    assert ann.refusal("guess", letter="!", turn=turn - 1) == "stale_turn"
    assert ann.refusal("guess", letter="!", turn=turn) == "not_your_turn"
    assert bob.refusal("guess", letter="!", turn=turn) == "not_a_letter"
    assert bob.refusal("guess", letter="a", turn=turn) == "already_guessed"
    assert bob.refusal("solve", word="pear") == "cannot_fit"
    assert bob.refusal("skip") == "not_host"
    assert play(pair, "b")["version"] == before["version"] + 1
    bob.do("solve", word="cabbage")
    assert ann.refusal("guess", letter="!", turn=0) == "wrong_phase"


def test_room_commands_need_a_room_and_there_is_one_at_a_time(server, dial):
    ann = dial(server)
    assert {ann.refusal("start"), ann.refusal("chat", text="hi"), ann.refusal("invite")} == {"not_joined"}
    assert ann.refusal("join", room="ZZZZ") == "no_such_room"
    first = ann.create().room
    assert ann.refusal("create") == "already_joined"
    ann.do("leave")
    assert ann.refusal("start") == "not_joined"
    assert ann.refusal("join", room=first) == "no_such_room"
    assert ann.create().room != first


def test_a_token_takes_its_seat_back_and_the_older_connection_gets_4000(server, dial, pair, caplog):
    ann, bob = pair
    play(pair, "a")
    again = dial(server, "Another name", token=ann.token).join(ann.room)
    assert ann.close_code() == 4000
    assert (again.id, again.me["name"], again.me["score"]) == (ann.id, "Ann", 20)
    play([again, bob], "bg")
    assert again.me["connected"]
    assert ann.token not in json.dumps(again.seen + bob.seen) + caplog.text


def test_a_dropped_player_is_shown_as_such_and_resumes(server, dial, pair):
    ann, bob = pair
    ann.close()
    bob.wait_for(lambda state: not state["players"][0]["connected"])
    assert dial(server, "Ann", token="another sixteen chars").refusal("join", room=bob.room) == "name_taken"
    assert "guess" in dial(server, "Ann").join(bob.room).me["can"]


def test_a_kicked_player_gets_4001_and_cannot_return(server, dial, pair):
    ann, bob = pair
    ann.do("kick", player=bob.id)
    assert bob.close_code() == 4001
    assert dial(server, "Bob").refusal("join", room=ann.room) == "kicked"


def test_unknown_fields_are_ignored_and_another_protocol_is_refused(server, dial):
    ann = dial(server)
    assert ann.refusal("create", protocol=2) == ann.refusal("join", room="ZZZZ", protocol=0) == "unsupported_protocol"
    ann.do("create", protocol=1, colour={"of": ["hat"]}, settings={"lives": 3, "weather": "fine"})
    assert ann.state["settings"]["lives"] == 3


def test_a_refused_create_opens_no_room(server, dial):
    ann = dial(server)
    assert ann.refusal("create", settings={"lives": 13}) == "bad_settings"
    assert ann.refusal("create", settings={"length": 3}) == "bad_settings"
    assert ann.refusal("create", settings={"pack": "../words"}) == "bad_settings"
    assert ann.refusal("create", words=[]) == "bad_settings"
    assert ann.refusal("create", words=["pear", "123"]) == "bad_word"
    assert ann.refusal("create", name=" ") == "bad_name"
    assert ann.do("rooms")["rooms"] == []


def test_a_password_keeps_out_watchers_too_but_not_a_seat_holder(server, dial):
    room = dial(server).create(password="sesame").room
    bob = dial(server, "Bob")
    assert bob.refusal("join", room=room, watch=True) == "wrong_password"
    assert bob.refusal("join", room=room, password="Sesame") == "wrong_password"
    bob.join(room, password="sesame")
    assert dial(server, "Bob").join(room).id == bob.id


def test_the_room_list_keeps_private_things_private(server, dial):
    ann, bob = dial(server, "Ann").create(), dial(server, "Bob").create(password="sesame")
    assert len(dial(server, "Cy").create(listed=False).room) == 10
    rows = dial(server).do("rooms")["rooms"]
    assert [(row["room"], row["phase"], row["players"], row["host"]) for row in rows] == [
        (bob.room, "lobby", 1, ""),
        (ann.room, "lobby", 1, "Ann"),
    ]


def test_read_words_gives_a_list_that_create_takes_whole(server, dial):
    ann = dial(server)
    answer = ann.do("read_words", data=b64encode("Maße\tsizes\n123\nMasse\nmasse\n".encode("utf-16")).decode())
    assert answer["words"] == ["Maße\tsizes", "Masse"]
    assert [entry["line"] for entry in answer["skipped"]] == [2, 4]
    assert ann.create(answer["words"]).state["own_words"] == 2
    assert [row["own_words"] for row in ann.do("rooms")["rooms"]] == [2]
    assert ann.refusal("read_words", data=b64encode(b"%PDF-1.7").decode()) == "bad_word"
    assert ann.refusal("read_words", data="not base64!") == "bad_message"


def results(player):
    rows = player.do("leaders")["rows"]
    return {row["name"]: (row["score"], row["played"], row["wins"], row["streak"], row["best_streak"]) for row in rows}


def test_results_count_once_and_streaks_go_on_after_a_restart(serve, dial, tmp_path):
    server = serve(tmp_path / "store.db")
    ann = dial(server).create(lives=1)
    ann.do("start")
    ann.do("solve", word="cabbage", round=1)
    assert ann.refusal("solve", word="cabbage", round=1) == "wrong_phase"
    server.stop()

    ann = dial(serve(tmp_path / "store.db")).join(ann.room)
    assert results(ann) == {"Ann": (105, 1, 1, 1, 1)}
    ann.do("vote", again=True)
    assert ann.refusal("solve", word="cabbage", round=1) == "stale_turn"
    ann.do("solve", word="cabbage", round=2)
    assert results(ann) == {"Ann": (210, 2, 2, 2, 2)}
    ann.do("vote", again=True)
    ann.do("guess", letter="z")
    assert results(ann) == {"Ann": (210, 3, 2, 0, 2)}
    assert ann.do("leaders")["you"]["name"] == "Ann"


@pytest.mark.parametrize("private", [{"listed": False}, {"password": "sesame"}, {"words": ["cabbage"]}])
def test_private_rooms_and_own_lists_do_not_count(server, dial, private):
    ann = dial(server).create(**private)
    ann.do("start")
    ann.do("solve", word="cabbage")
    assert ann.me["score"] == 105
    assert results(ann) == {}


@pytest.mark.parametrize("play_as", ["together", "race"])
def test_a_stall_of_the_server_costs_no_life_and_the_clock_begins_again(server, dial, play_as):
    ann = dial(server).create(lives=1, turn_seconds=5, word_seconds=5, play=play_as)
    ann.do("start")
    server.stall(8)
    assert ann.read()["ms_left"] == 5_000
    server.now += 8_000  # this time her move is the first thing that the server meets
    assert ann.guess("a")["round"]["outcome"] is None
    server.wait(6)
    assert ann.refusal("guess", letter="b") == "wrong_phase"


@pytest.mark.parametrize("reconnects", [False, True])
def test_one_child_who_repeats_a_wrong_code_shuts_nobody_out(serve, dial, reconnects):
    server = serve(per_address=256)
    room = dial(server, "Teacher").create(listed=False, password="sesame").room
    child, refusals = dial(server), set()
    for _ in range(130):
        if reconnects:
            child.close()
            child = dial(server)
        server.wait(0.05)
        refusals.add(child.refusal("join", room="WRONG"))
    assert refusals == ({"no_such_room"} if reconnects else {"no_such_room", "rate_limited"})
    for number in range(30):
        dial(server, f"Pupil {number}").join(room, password="sesame")


@pytest.mark.parametrize("guessed", ["code", "code by rooms", "password"])
def test_guessing_stays_limited_on_new_connections_and_a_right_guess_then_tells_nothing(serve, dial, guessed):
    server = serve(per_address=256)
    private = {"password": "sesame"} if guessed == "password" else {"listed": False}
    room, public = dial(server, "Ann").create(**private).room, dial(server, "Bob").create().room

    def guess(eve, secret):
        fields = {"room": room, "password": secret} if guessed == "password" else {"room": secret}
        return eve.ask("rooms" if guessed == "code by rooms" else "join", **fields) | {"id": 0}

    for batch in range(12):
        eve = dial(server, "Eve")
        assert {guess(eve, f"X{batch}Y{n}")["code"] for n in range(10)} <= {"no_such_room", "wrong_password"}
    eve, right = dial(server, "Eve"), private.get("password", room)
    assert guess(eve, right) == guess(eve, "OTHER") and eve.seen[-1]["code"] == "rate_limited"
    dial(server, "Cy").join(public)
    dial(server, "Ann").join(room)
    server.wait(1)
    assert guess(eve, right)["type"] != "refused"
