"""`hangman host`, and the menu that leads to it."""

import re
from itertools import islice, product
from string import ascii_lowercase

import pytest

from shared.limits import LIST_ENTRIES
from tests.support.wire import Player


@pytest.fixture
def url(unused_tcp_port):
    return f"ws://127.0.0.1:{unused_tcp_port}/ws"


@pytest.fixture
def hangman(open_terminal, unused_tcp_port):
    listening = {"HANGMAN_HOST": "127.0.0.1", "HANGMAN_PORT": str(unused_tcp_port)}
    return lambda *arguments: open_terminal("--name", "Ann", "--plain", *arguments, env=listening, columns=200, rows=80)


def code_on(terminal):
    return re.search(r"room ([A-Z]{4})", terminal.wait_for("hangman join"))[1]


def test_a_lesson_saves_its_report_beside_last_weeks(hangman, url, word_file, tmp_path):
    (tmp_path / "class.csv").write_text("last week")
    words = word_file("żółw", "kot")
    ann = hangman(
        "host", "--lesson", "--words", words, "--order", "listed", "--chat", "--report", tmp_path / "class.csv"
    )
    code = code_on(ann)
    with Player(url, "Bob") as bob:
        settings, teacher = bob.join(code).state["settings"], bob.state["players"][0]
        assert [settings[name] for name in ("play", "picture", "rounds", "chat")] == ["race", "snowman", 2, True]
        assert teacher["role"] == "watcher"
        ann.enter("/start")
        bob.wait_for(phase="guessing")
        bob.do("solve", word="żółw")
        ann.wait_for("żółw")
        ann.process.terminate()
        assert ann.exit_status() == 0 and "class-2.csv" in ann.text
    assert "\n1,żółw,,Bob," in (tmp_path / "class-2.csv").read_text(encoding="utf-8-sig")
    assert (tmp_path / "class.csv").read_text() == "last week"


def test_the_menu_runs_a_lesson_and_leaving_closes_it(hangman, url, word_file):
    ann = hangman()
    for line, then in (("lesson", "word file"), ("missing.txt", "does not exist"), (word_file("kot"), "Homework")):
        ann.enter(line)
        ann.wait_for(then)
    ann.enter()
    ann.wait_for("hangman join")
    with Player(url, "Eve") as eve:
        assert not eve.create().state["own_words"]  # the lesson's list belongs to its room alone
    with Player(url, "Bob") as bob:
        settings = bob.join(code_on(ann)).state["settings"]
        assert settings["lesson"] and settings["strict"] and bob.state["own_words"] == 1
        ann.wait_for("Bob joined")
        ann.enter("/quit")
        ann.wait_for("End the lesson", "Enter for no")
        ann.enter("yes")
        assert bob.close_code() == 4002


@pytest.mark.parametrize("count", [1, LIST_ENTRIES + 1], ids=["short", "too long for a room"])
def test_a_list_stands_in_for_the_pack_until_the_room_becomes_a_lesson(hangman, url, word_file, count):
    words = ["qq" + "".join(letters) for letters in islice(product(ascii_lowercase, repeat=3), count)]

    def word_of_a_new_room():
        with Player(url, "Eve") as eve:
            eve.create()
            eve.do("start")
            eve.do("stop")
            return eve.state["round"]["word"]

    ann = hangman("host", "--words", word_file(*words))
    code = code_on(ann)
    with Player(url, "Bob").join(code) as bob:
        assert word_of_a_new_room() in words
        ann.enter("/set lesson on")
        ann.wait_for("Lesson: on")
        bob.wait_for(own_words=min(count, LIST_ENTRIES))
        assert word_of_a_new_room() not in words


def test_a_host_who_starts_again_is_offered_the_room_where_guests_wait(hangman, url, word_file):
    ann = hangman("host")
    code = code_on(ann)
    with Player(url, "Bob").join(code):
        ann.enter("/quit")
        ann.wait_for("Keep serving")
        ann.enter("no")
        assert ann.exit_status() == 0
    ann = hangman("host", "--words", word_file("kot"))
    ann.wait_for(f"1 guest is still in your earlier room, {code}")
    ann.enter("yes")
    assert code_on(ann) == code
    with Player(url, "Bob").join(code) as bob:
        assert bob.wait_for(own_words=1)["host"] == bob.state["owner"] != bob.id
        ann.enter("/quit")
        ann.wait_for("Keep serving")
        ann.enter("yes")
        bob.wait_for(host=bob.id)
        again = hangman("host")
        again.wait_for(f"your earlier room, {code}")
        again.enter("yes")
        assert code_on(again) == code


def test_in_plain_mode_a_line_that_was_begun_before_is_never_the_secret_word(hangman, url):
    ann = hangman("host", "--mode", "setter", "--rounds", "3")
    code = code_on(ann)
    with Player(url, "Bob").join(code) as bob:
        ann.enter("/start\r/skip")
        ann.wait_for("Bob is choosing")
        ann.enter("/bot")
        ann.type("hurry u")
        ann.wait_for("hurry u", "Bolt")
        bob.do("leave")
        ann.wait_for("Bob left")
        ann.enter("p\rkiwi\r/board")
        ann.wait_for("that line was not played", "There is no word yet")
        ann.enter("")
        ann.wait_for("_ _ _ _ ")


def test_the_menu_races_the_bots_that_were_asked_for(piped):
    out = piped(lines=["2", "3", "99", "2", "hard", "race", "/players", "/settings"]).stdout
    assert out.count("points, hard") == 2 and "Race against 2 bots" in out and "Go!" in out


def test_back_in_the_menu_a_teacher_sees_what_became_of_the_lesson(
    open_terminal, unused_tcp_port, url, word_file, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    ann = open_terminal("--name", "Ann", env={"HANGMAN_HOST": "127.0.0.1", "HANGMAN_PORT": str(unused_tcp_port)})
    ann.wait_for("Run a lesson")
    for line, then in (("7", "word file"), (str(word_file("otter")), "In class now"), ("1", "hangman join")):
        ann.enter(line)
        ann.wait_for(then)
    with Player(url, "Bob").join(code_on(ann)) as bob:
        ann.enter("/start")
        bob.wait_for(phase="guessing")
        bob.do("solve", word="otter")
        ann.wait_for("The word was otter.")
        for line, then in (("/homework", "Share this link"), ("/quit", "End the lesson"), ("no", "Play alone")):
            ann.enter(line)
            ann.wait_for(then)
    ann.wait_for("The report is saved as", "only while a server runs", "The lesson waits for you.")
    for line, then in (("5", "Change my name"), ("b", "Play alone")):
        ann.enter(line)
        ann.wait_for(then)
    assert "report is saved" not in ann.text
