"""The released terminal and bot are guests in the kinds of room that they do not know, and are told nothing false."""

import subprocess

import pytest

from tests.support.processes import PATIENCE_S, environment
from tests.support.wire import Player


@pytest.fixture
def server(start_server):
    return start_server("--store", ":memory:")


@pytest.fixture
def invite(first_release, server, open_terminal, tmp_path):
    """Brings in the terminal as Bob and then the bot, which tries e, t and a first."""
    bots = []

    def invite_(host):
        bob = open_terminal("join", server.address, host.room, "--name", "Bob", program=first_release / "hangman")
        bob.wait_for("Waiting for Ann")
        command = [
            first_release / "python",
            first_release.parents[1] / "examples" / "bot.py",
            server.address,
            host.room,
        ]
        bots.append(subprocess.Popen(command, env=environment(tmp_path), cwd=tmp_path, stderr=subprocess.PIPE))
        host.wait_for(lambda state: len(state["players"]) == 3)
        return bob, bots[-1]

    yield invite_
    for bot in bots:
        bot.kill()
        bot.communicate()


def test_they_race_play_in_teams_and_see_a_lesson_close(server, invite):
    with Player(server.url) as ann:
        ann.create(["tea"], play="race", lives=3)
        bob, bot = invite(ann)
        ann.do("start")
        bob.wait_for("Your turn")
        bob.enter("/solve sea")
        bob.enter("x")
        bob.wait_for("Bob guessed x: a miss", "Your turn")
        assert "is out" not in bob.text and "Etaoin guessed" not in bob.text
        bob.enter("z")
        bob.wait_for("Bob guessed z: a miss")
        assert "tea" not in bob.text
        ann.do("solve", word="tea")
        bob.wait_for("Lost. The word was tea", "Play again?")
        assert "Won" not in bob.text

        ann.do("stop")
        ann.do("configure", words=["eat"], settings={"play": "teams"})
        assert [player["team"] for player in ann.state["players"]] == [1, 2, 1]
        ann.do("start")
        bob.wait_for("Your turn")
        bob.enter("/solve eat")
        assert "Won" not in bob.wait_for("Bob solved it"), "the other team is still playing"
        ann.do("guess", letter="a")
        ann.wait_for(lambda state: state["round"]["hits"] == ["a", "e"])
        ann.do("guess", letter="t")
        bob.wait_for("Won! The word was eat", "Play again?")

        ann.do("stop")
        ann.do("configure", settings={"lesson": True})
        ann.do("start")
        ann.do("pause", on=True)
        bob.wait_for("Paused")
        ann.do("leave")
        assert bob.exit_status() == bot.wait(PATIENCE_S) == 1
        assert "The room has closed." in bob.text and f"There is no room {ann.room}" in bob.text
        assert bot.stderr.read().decode().startswith("Cannot get back in. There is no room")


def test_a_released_terminal_plays_a_challenge_to_its_end(release, server, open_terminal):
    with Player(server.url) as ann:
        owner = {"token": ann.token}
        code = ann.do("challenge", name="Ann", words=["tea", "sea"], settings={"order": "listed"}, **owner)["code"]
        bob = open_terminal("join", server.address, code, "--name", "Bob", program=release / "hangman")
        bob.wait_for("Type a letter")
        bob.enter("/solve tea")
        bob.wait_for("The word was tea", "Press Enter")
        bob.enter("")
        bob.wait_for("Type a letter")
        bob.enter("/solve sea")
        bob.wait_for("The word was sea")
        [row] = ann.do("report", challenge=code, **owner)["players"]
        assert (row["name"], row["found"]) == ("Bob", 2)
