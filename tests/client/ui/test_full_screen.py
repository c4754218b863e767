"""The real client on pseudo-terminals, against a real server."""

import re
import signal
import subprocess
import sys
import time
from itertools import cycle

import pytest

from client.ui.tui.game_keys import LATE_ENTER_S, ONE_GO_S
from tests.support.processes import HANGMAN, PATIENCE_S, until
from tests.support.terminal import KEYS
from tests.support.text_screen import tiles


def test_three_terminals_play_five_words_and_their_votes_with_one_key_for_each_move(open_room, open_terminal, server):
    ann, code = open_room("--lives", "2")
    bob = open_terminal("join", server.address, code.lower(), "--name", "Bob")
    ann.wait_for("Bob joined")
    cy = open_terminal("join", f"http://{server.address}/#{code}", "--name", "Cy", columns=40, rows=10)
    cy.wait_for("Waiting for Ann to start")
    ann.enter()
    everyone = (ann, bob, cy)
    turns, guessed_at = cycle(everyone), dict.fromkeys(everyone, 0)

    for number, letters in enumerate(["abzcge", "xy", "xy", "xy", "xy"], 1):
        for letter in letters:
            (mover := next(turns)).wait_for(f"word {number}", "Your turn")
            until(lambda: time.monotonic() > guessed_at[mover] + 2 * ONE_GO_S)
            mover.type(letter)
            guessed_at[mover] = time.monotonic()
        for each in everyone:
            each.wait_for("Won!" if number == 1 else "Lost.", "The word was cabbage.", "Play again?")
        time.sleep(LATE_ENTER_S)  # the rule under test is about time itself
        for each in everyone:
            each.type("\r" if number < 5 else KEYS["right"] + "\r")
    assert b"\a" in cy.raw
    for each in everyone:
        each.wait_for("Bob wins, with 55 points in all!")

    for each, way_out in ((ann, "/quit\r"), (bob, "quit\r"), (cy, "\x03")):
        each.type(way_out)
        assert each.exit_status() == 0
        assert "Goodbye!" in each.text and each.modes == each.modes_before
        assert each.raw.rindex(b"\x1b[?1000l") > each.raw.rindex(b"\x1b[?1000h")


def test_the_host_runs_the_lobby_with_the_arrow_keys(open_room, open_terminal, server):
    ann, code = open_room()
    assert "Lives" not in ann.wait_for("7 lives")
    ann.press(*["down"] * 5, "right", "down", "down", "down", "right", "down", "right")
    # The list has one word, so the lengths that nothing fits are passed over.
    ann.wait_for(re.compile("Easy bots +1"), re.compile("Lives +8"), re.compile("Word length +◀ 7 ▶"))
    ann.press(*["up"] * 12, "right")
    ann.wait_for("> /password")
    ann.enter("sesame")
    ann.wait_for(re.compile("Password +◀ on ▶"))

    bob = open_terminal("join", server.address, code, "--name", "Bob")
    bob.wait_for("needs a password")
    bob.enter("wrong")
    bob.wait_for("not the room's password")
    bob.enter("sesame")
    bob.wait_for("Waiting for Ann", "8 lives")
    assert b"sesame" not in bob.raw
    ann.enter("/kick bob")
    assert bob.exit_status() == 1
    assert "The host removed you" in bob.text


def test_a_second_terminals_crash_does_not_rename_the_first_elsewhere(open_room, open_terminal, server):
    ann, code = open_room()
    second = open_terminal("join", server.address, code, "--name", "Ann")
    second.wait_for("Ann 2 (you)")
    second.close()
    ann.enter("quit")
    assert ann.exit_status() == 0
    open_room()[0].wait_for("Ann (you)")


def test_quit_is_no_name_and_a_hidden_prompt_does_not_outlast_the_game(open_terminal, server, tmp_path):
    ann = open_terminal("join", server.address, "--new")
    ann.wait_for("What is your name?")
    ann.enter("quit")
    assert ann.exit_status() == 0 and not list(tmp_path.rglob("name.txt"))
    ann = open_terminal("solo", "--preset", "classic", "--mode", "setter", "--bots", 1)
    ann.wait_for("Your word to set")
    assert ann.modes != ann.modes_before
    ann.process.send_signal(signal.SIGINT)
    assert ann.exit_status() == 0 and ann.modes == ann.modes_before


def test_the_setters_word_is_typed_unseen(open_room, open_terminal, server):
    ann, code = open_room("--mode", "setter")
    bob = open_terminal("join", server.address, code, "--name", "Bob", "--plain")
    ann.wait_for("Bob joined")
    ann.enter()
    ann.wait_for("Your word to set")
    ann.type("kiwi")
    ann.wait_for("word> ****")
    ann.type("\ra fruit\r")
    bob.wait_for("_ _ _ _", "Your turn")
    assert b"kiwi" not in ann.raw + bob.raw
    bob.enter("/solve kiwi")
    for each in (ann, bob):
        each.wait_for("Play again?")
        each.enter("yes")
    bob.wait_for("Your word to set")
    bob.type("plum\r")
    bob.wait_for("Type a hint")
    bob.enter()
    ann.wait_for(tiles("????"))
    assert "plum" not in bob.text


@pytest.mark.parametrize("server", [[]], indirect=True)
def test_a_client_resumes_when_the_server_is_back(open_room, server):
    ann, _ = open_room()
    ann.enter()
    ann.wait_for("Your turn")
    ann.enter("a")
    ann.wait_for(tiles("?a??a??"))
    server.kill()
    ann.wait_for("reconnecting")
    server.start()
    ann.wait_for("Your turn")
    ann.enter("b")
    ann.wait_for(tiles("?abba??"))


def test_a_second_terminal_gets_its_own_seat_and_a_crash_loses_none(open_terminal, server):
    first = open_terminal("join", env={"HANGMAN_PORT": str(server.port)})
    first.wait_for("no open room")
    first.enter()
    first.wait_for("What is your name?")
    first.enter("Zoë")
    first.wait_for("Zoë (you)")
    second = open_terminal("join", server.address)
    second.wait_for("Zoë 2 (you)")
    first.enter()
    first.wait_for("Your turn")
    second.enter("/solve luggage")
    first.wait_for("Zoë 2 tried luggage")
    second.process.kill()
    first.wait_for(re.compile("Zoë 2 +reconnecting…"))
    again = open_terminal("join", server.address)
    again.wait_for("Zoë 2 (you)", "You are out")


def test_hosting_again_after_a_crash_finds_the_game_as_it_was(open_terminal, cabbage, unused_tcp_port):
    command = ("host", "--host", "127.0.0.1", "--port", unused_tcp_port, "--name", "Ann", "--words", cabbage)
    ann = open_terminal(*command)
    ann.wait_for("Press Enter to start")
    ann.enter()
    ann.wait_for("Your turn")
    ann.enter("a")
    ann.wait_for(tiles("?a??a??"))
    ann.close()
    open_terminal(*command).wait_for(tiles("?a??a??"), "Your turn")


def test_a_host_who_quits_may_keep_serving(open_terminal, cabbage, unused_tcp_port):
    ann = open_terminal("host", "--host", "127.0.0.1", "--port", unused_tcp_port, "--name", "Ann", "--words", cabbage)
    ann.wait_for(f"hangman join 127.0.0.1:{unused_tcp_port}")
    bob = open_terminal("join", f"127.0.0.1:{unused_tcp_port}", "--name", "Bob")
    bob.wait_for("Waiting for Ann")
    ann.enter("/quit")
    ann.wait_for("Keep serving")
    ann.enter("y")
    ann.wait_for("Still serving")
    bob.wait_for("Press Enter to start")
    bob.enter()
    bob.wait_for("Your turn")
    ann.process.send_signal(signal.SIGINT)
    assert ann.exit_status() == 0
    bob.wait_for("reconnecting")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_restores_the_terminal(open_terminal, number):
    ann = open_terminal("solo")
    ann.wait_for("Your turn")
    assert ann.modes != ann.modes_before
    ann.process.send_signal(number)
    assert ann.exit_status() == 0
    assert ann.modes == ann.modes_before and b"\x1b[?1049l" in ann.raw


def test_a_poor_terminal_that_changes_size(open_terminal, cabbage):
    ann = open_terminal("solo", "--words", cabbage, env={"NO_COLOR": "1", "LC_ALL": "C"})
    ann.wait_for("Your turn")
    ann.enter("z")
    ann.wait_for("######-")
    ann.resize(40, 10)
    ann.wait_for("A B C D E F G H I J K L M", "Your turn", "Enter solve")
    assert ann.raw.isascii()
    assert not re.search(rb"\x1b\[(\d+;)*(3[0-8]|4[0-8]|9\d)[;m]", ann.raw)


def test_the_menu_leads_into_a_game_and_back(open_terminal, piped, cabbage):
    piped("solo", "--words", cabbage, lines=["/solve cabbage"])
    piped("daily", lines="qxzjvkwyfbgpmhducl")
    ann = open_terminal()
    ann.wait_for("Play alone", "Streak 1", "Daily word (done today")
    ann.enter()
    ann.wait_for("Your turn")
    ann.enter("/quit")
    ann.wait_for("Play alone")
    ann.enter("classics")
    ann.wait_for("Eighty-six")
    ann.enter("classic")
    ann.wait_for("You have made 0 guesses", "Enter a letter")
    assert b"\x1b[1;32mEnter a letter" in ann.raw
    ann.process.send_signal(signal.SIGINT)
    ann.wait_for("Host a game")
    ann.press("down")  # the line that the classic game was waiting for must not take this key
    ann.enter()
    ann.wait_for("Race against")
    ann.type("\x1b")
    ann.wait_for("Host a game")
    ann.enter("x")
    ann.enter("leaderboard")
    ann.wait_for("Leaderboard", "105")
    ann.enter()
    ann.wait_for("Play alone")
    ann.press("up")
    ann.enter()
    assert ann.exit_status() == 0


def test_ctrl_z_hands_the_terminal_to_the_shell_until_fg(open_terminal):
    ann = open_terminal("--norc", "-i", program="bash", prefix=["setsid", "--ctty", "--wait"], env={"PS1": "shell$ "})
    ann.wait_for("shell$")
    ann.enter(f"{HANGMAN} solo")
    ann.wait_for("Your turn")
    ann.type("\x1a")
    assert "Your turn" not in ann.wait_for("Stopped", "shell$")
    ann.enter("fg")
    ann.wait_for("Your turn")
    ann.type("\x03")
    ann.wait_for("Goodbye!")
    ann.enter("exit")
    assert ann.exit_status() == 0


@pytest.mark.parametrize("module", ["signal", "shared.output", "client.app.cli"])
def test_ctrl_c_during_the_imports_shows_no_traceback(module):
    program = f"""
import _signal, sys
sys.addaudithook(lambda event, of: event == "import" and of[0] == {module!r} and _signal.raise_signal(_signal.SIGINT))
from client.__main__ import main
main()
"""
    done = subprocess.run([sys.executable, "-c", program, "words"], capture_output=True, timeout=PATIENCE_S)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
