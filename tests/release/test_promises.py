"""What a release offered keeps working."""

import re
import subprocess
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.processes import BIN, environment
from tests.support.wire import Player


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


def output(folder, home, program, *arguments):
    command = [folder / program, *arguments]
    return subprocess.run(command, env=environment(home), cwd=home, capture_output=True, text=True, check=True).stdout


def test_every_public_name_is_still_there(release, tmp_path):
    script = """
import client.connection, server.game, shared.protocol
for module in client.connection, server.game, shared.protocol:
    print(*(f"{module.__name__}.{name}" for name in module.__all__ if hasattr(module, name)))
"""
    old, new = (set(output(folder, tmp_path, "python", "-c", script).split()) for folder in (release, BIN))
    assert "server.game.Puzzle" in old and old <= new


@pytest.mark.parametrize(
    "command",
    [
        "hangman-server",
        *(f"hangman {verb}" for verb in ("solo", "daily", "host", "join", "leaders", "stats", "words", "gateway")),
    ],
)
def test_every_flag_and_variable_is_still_offered(second_release, tmp_path, command):
    old, new = (
        set(re.findall(r"--\w+(?:-\w+)*(?![\w-])|HANGMAN_\w+", output(folder, tmp_path, *command.split(), "--help")))
        for folder in (second_release, BIN)
    )
    assert len(old) > 1 and old <= new


def test_the_routes_and_the_settings_are_still_served(second_release, start_server):
    servers = [
        start_server("--store", ":memory:", program=folder / "hangman-server") for folder in (second_release, BIN)
    ]

    def offered(server):
        def get(route):
            with build_opener(ProxyHandler({})).open(f"http://{server.address}{route}") as response:
                return response.read().decode()

        with Player(server.url) as ann:
            info = ann.do("info")
        assert "<html" in get("/") and get("/healthz") == "ok\n"
        return {
            *(("metric", name) for name in re.findall(r"# TYPE (\w+)", get("/metrics"))),
            *(("pack", pack["name"]) for pack in info["packs"]),
            *(("language", language["code"]) for language in info["languages"]),
            *((row["name"], choice) for row in info["settings"] for choice in row.get("choices") or [row["default"]]),
        }

    old, new = map(offered, servers)
    assert old <= new


def test_on_a_released_server_the_new_commands_say_so_and_a_lesson_still_opens(
    second_release, start_server, piped, word_file
):
    server = start_server("--store", ":memory:", program=second_release / "hangman-server")
    who = (server.address, "--name", "Ann")
    for command in (("challenge", *who, "--words", word_file("tea")), ("report", *who)):
        done = piped(*command)
        assert done.returncode == 1 and "older version, which has no challenges" in done.stderr
    done = piped("join", *who, "--new", "--lesson", "--words", word_file("tea"), lines=["/help", "/quit"])
    assert done.returncode == 0 and "/start" in done.stdout
    assert not re.search("/(rename|merge|shuffle|homework|send)", done.stdout)


def test_the_missed_words_are_replayed_on_a_released_server(second_release, start_server, open_terminal, word_file):
    server = start_server("--store", ":memory:", program=second_release / "hangman-server")
    lesson = ("--new", "--lesson", "--order", "listed", "--words", word_file("tea", "otter"))
    ann = open_terminal("join", server.address, "--name", "Ann", "--plain", *lesson, columns=200, rows=80)
    code = re.search(r"room ([A-Z]{4})", ann.wait_for("hangman join"))[1]
    with Player(server.url, "Bob").join(code) as bob:
        ann.enter("/start")
        bob.wait_for(phase="guessing")
        bob.guess("bcdfghj")
        ann.wait_for("The word was tea")
        ann.enter("/missed")
        state = bob.wait_for(phase="guessing", own_words=1)
        assert state["settings"]["rounds"] == 1 and len(state["round"]["cells"]) == len("tea")
