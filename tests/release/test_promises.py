"""What the release offered keeps working, and what it stored opens whole."""

import subprocess

import pytest

from tests.support.processes import BIN, environment
from tests.support.redis import redis_server  # noqa: F401
from tests.support.wire import Player, catch_up, play


@pytest.mark.parametrize("old", ["client", "server"])
def test_a_terminal_plays_a_word_and_votes_across_versions(release, start_server, open_terminal, old):
    server = start_server("--store", ":memory:", program=(release if old == "server" else BIN) / "hangman-server")
    with Player(server.url) as ann:
        ann.create(["otter"])
        program = (release if old == "client" else BIN) / "hangman"
        bob = open_terminal("join", server.address, ann.room, "--name", "Bob", program=program)
        bob.wait_for("Waiting for Ann")
        ann.do("start")
        ann.do("guess", letter="t")
        bob.wait_for("Your turn")
        bob.enter("o")
        ann.wait_for(lambda state: "o" in state["round"]["hits"])
        ann.do("solve", word="otter")
        bob.wait_for("The word was otter", "Play again?")
        bob.enter("yes")
        ann.do("vote", again=True)
        ann.wait_for(lambda state: state["round"]["number"] == 2)


def test_the_released_bot_plays_and_votes(release, start_server, tmp_path):
    server = start_server("--store", ":memory:")
    with Player(server.url) as ann:
        ann.do("create", words=["tea"], watch=True)
        command = [release / "python", release.parents[1] / "examples" / "bot.py", server.address, ann.room]
        with subprocess.Popen(command, env=environment(tmp_path), cwd=tmp_path) as bot:
            try:
                ann.wait_for(lambda state: len(state["players"]) == 2)
                ann.do("start")
                assert ann.wait_for(phase="voting")["round"]["outcome"] == "won"
                ann.wait_for(lambda state: state["round"]["number"] == 2)
            finally:
                bot.kill()


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_a_store_left_in_mid_word_opens_whole_and_plays_on(release, start_server, word_file, tmp_path, request, kind):
    store = request.getfixturevalue("redis_server").url if kind == "redis" else tmp_path / "rooms.db"
    flags = ("--store", store, "--words", word_file("cabbage"))
    old = start_server(*flags, program=release / "hangman-server")
    with Player(old.url) as ann, Player(old.url, "Bob") as bob, Player(old.url, "Cy") as cy:
        bob.join(ann.create(rounds=2, turn_seconds=0).room)
        ann.do("start")
        play([ann, bob], "cabge")
        ann.do("skip")
        before, leaders = play([ann, bob], "bz"), ann.do("leaders")["rows"]
        cy.create(["niño\ta child"], password="sesame", pack="spanish", lives=3).do("start")
        own_before = play([cy], "nx")
        old.kill()

    new = start_server(*flags)
    with Player(new.url) as ann, Player(new.url, "Bob") as bob, Player(new.url, "Cy") as cy:
        after = catch_up(ann.join(before["room"]), bob.join(before["room"]))
        assert before["round"].items() <= after["round"].items()
        assert before["settings"].items() <= after["settings"].items()
        assert [row["score"] for row in after["players"]] == [row["score"] for row in before["players"]]
        assert before["turn"].items() <= after["turn"].items()
        assert (after["host"], after["owner"], after["match_round"]) == ("p1", "p1", 2)
        assert [{name: row[name] for name in leaders[0]} for row in ann.do("leaders")["rows"]] == leaders
        assert play([ann, bob], "cage")["round"]["outcome"] == "won"
        assert ann.do("leaders")["you"]["streak"] == 2
        stats = ann.do("stats")
        assert (stats["played"], stats["wins"], sum(stats["misses"])) == (2, 2, 1), "the release kept only totals"

        with Player(new.url, "Di") as di:
            assert di.refusal("join", room=own_before["room"]) == "wrong_password"
        assert own_before["round"].items() <= cy.join(own_before["room"]).state["round"].items()
        assert cy.board == "n???" and play([cy], "iño")["round"]["word"] == "niño"
        cy.do("vote", again=True)
        assert cy.board == "????"
