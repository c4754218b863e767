"""`hangman challenge`, `report` and `key`, as a script runs them."""

import asyncio
import csv
import json
import re
import zipfile
from pathlib import Path

import pytest

from client.address import Address
from client.app import discovery
from client.app.challenge import find_server
from client.app.identity import Account
from client.app.player_key import read_key, write_key
from client.app.reports import browse
from client.ui.frontend import open_front
from shared.sentences import Problem, catalogue
from tests.support.screens import Person
from tests.support.wire import Player

KEYS = json.loads((Path(__file__).parents[2] / "cases" / "keys.json").read_text(encoding="utf-8"))


def code_in(output, server):
    code = re.search(rf"^hangman join {server.address} ([A-Z]{{10}})$", output, re.MULTILINE)[1]
    assert f"\nhttp://{server.address}/#{code}\n" in output
    return code


def test_a_key_is_the_same_text_as_in_the_page():
    for case in KEYS["keys"]:
        assert write_key(case["token"], case["name"]) == case["key"]
        for typed in (case["key"], f" https://box/games/#key={case['key']}\n"):
            assert read_key(typed) == (case["token"], case["name"])
    for text in KEYS["not_keys"]:
        with pytest.raises(Problem, match="not a key"):
            read_key(text)


def test_homework_is_set_played_corrected_saved_and_withdrawn(server, piped, word_file, tmp_path):
    words = word_file("café\ta drink", "island")
    flags = ("--words", words, "--lesson", "--order", "listed", "--title", "Week 3", "--name", "Ms Khan")
    code = code_in(piped("challenge", server.address, *flags).stdout, server)
    lines = ["/solve cafe", "/solve café", "", "/solve island"]
    played = piped("join", server.address, code, "--name", "Mia", lines=lines).stdout
    assert "Word 2 of 2, Week 3" in played and "Words found: 2 of 2" in played
    for name in ("Mia 2", "Rude", "Tim"):
        with Player(server.url, name).join(code) as pupil:
            pupil.guess("c")

    changes = ("--merge", "mia 2", "Mia", "--remove", "Rude", "--rename", "Tim", "Tom")
    shown = piped("report", server.address, code, *changes).stdout
    assert "Finished: 1 of 2" in shown and "Mia 2" not in shown and "Rude" not in shown
    assert "Mia: found 2 of 2, 0 misses. Right first time: 1\n    Began " in shown and "“cafe” for “café”" in shown
    assert re.search(r"Tom: .*not finished", shown)
    assert f"{code}  Week 3  2 words  Finished: 1 of 2" in piped("report", server.address).stdout
    refused = piped("report", server.address, code, "--name", "Mia")
    assert refused.returncode == 1 and refused.stderr == "Only whoever sent this challenge can do that.\n"

    piped("report", server.address, code, "--report", tmp_path / "week.xlsx")
    assert "Week 3" in zipfile.ZipFile(tmp_path / "week.xlsx").read("xl/sharedStrings.xml").decode()
    piped("report", server.address, code, "--report", tmp_path / "week.txt", "--withdraw")
    rows = csv.DictReader((tmp_path / "week.txt").read_text(encoding="utf-8-sig").splitlines())
    assert [row["word"] for row in rows] == ["café", "island"]
    assert Player(server.url).refusal("rooms", room=code) == "no_such_room"


def test_a_word_is_sent_and_its_sender_moves_to_another_account(server, piped, tmp_path):
    sent = piped("challenge", server.address, "--name", "Zoë", lines=["otter", "quit"]).stdout
    assert "otter" not in sent
    with Player(server.url, "Bob").join(code := code_in(sent, server)) as bob:
        assert bob.state["round"]["hint"] == "quit" and bob.state["challenge"]["sender"] == "Zoë"
    shown = piped("key", server.address).stdout
    key = re.search(rf"^hangman key {server.address} --use (\S+)$", shown, re.MULTILINE)[1]
    assert "Whoever has this key is Zoë" in shown and f"\nhttp://{server.address}/#key={key}\n" in shown
    other = {"XDG_DATA_HOME": str(tmp_path / "other"), "HOME": str(tmp_path / "other")}
    assert "You are now Zoë" in piped("key", server.address, "--use", key, env=other).stdout
    assert f"{code}  otter" in piped("report", server.address, env=other).stdout


def test_the_menu_sends_a_word_unseen_and_shows_who_found_it(server, open_terminal):
    ann = open_terminal("--name", "Ann", env={"HANGMAN_PORT": str(server.port)})
    ann.wait_for("Send a word")
    for line, then in (("8", "stays hidden"), ("12", "letter"), ("otter", "hint"), ("", "Share this link")):
        ann.enter(line)
        ann.wait_for(then)
    assert b"otter" not in ann.raw
    with Player(server.url, "Bob").join(re.search("#([A-Z]{10})", ann.text)[1]) as bob:
        bob.guess("xoter")
    steps = [("", "Play alone"), ("9", "Finished: 1 of 1"), ("1", "Rename"), ("r", "Bob"), ("1", "Enter means Bob")]
    steps += [("Robert", "Save for Excel"), ("1", "Robert: found 1 of 1, 1 miss"), ("", "Remove a player")]
    steps += [("x", "Back"), ("b", "Save for Excel"), ("x", "Back"), ("1", "Remove Robert?"), ("y", "back in")]
    for line, then in (*steps, ("d", "for good"), ("y", "Nothing is here yet")):
        ann.enter(line)
        ann.wait_for(then)


@pytest.fixture
async def teacher(room, tmp_path):
    """In the menu, at the steps for her one challenge, which Mia and Mia 2 have begun."""
    account, address = Account(tmp_path), Address("127.0.0.1", room.server.port)
    (identity := account.identity(address, "Ann")).remember()
    with Player(room.server.url) as wire:
        room.code = wire.do("challenge", name="Ann", token=identity.saved.token, words=["otter"])["code"]
    for name in ("Mia", "Mia 2"):
        with Player(room.server.url, name).join(room.code) as pupil:
            pupil.guess("o")
    ann = Person(room, False, (80, 24), catalogue())
    ann.playing = asyncio.create_task(browse(open_front(ann.terminal), account, address, "Ann"))
    await walk(ann, ("1", "Save for Excel"))
    yield ann
    ann.playing.cancel()
    await asyncio.wait([ann.playing])


async def walk(person, *steps):
    for line, then in steps:
        person.enter(line)
        await person.sees(then)


async def test_the_menus_report_has_what_was_played_while_its_steps_were_on_show(room, teacher):
    with Player(room.server.url, "Tom").join(room.code) as tom:
        tom.guess("xoter")
    await walk(teacher, ("1", "Tom: found 1 of 1, 1 miss"))


async def test_each_change_to_a_report_says_what_it_did(teacher):
    await walk(teacher, ("m", "2  Mia 2"), ("Mia 2", "same person as"), ("1", "undone"))
    await walk(teacher, ("y", "Mia 2 and Mia are now one player."))
    await walk(teacher, ("r", "1  Mia"), ("1", "Enter means Mia"), ("Maria", "Mia is now called Maria."))
    await walk(teacher, ("x", "1  Maria"), ("1", "Remove Maria?"), ("y", "Maria is no longer in the report."))
    await walk(teacher, ("a", "may come back"), ("d", "for good"))
    teacher.type("\x03")
    await teacher.sees("Save for Excel")


async def test_a_report_gives_no_figures_for_what_nobody_has_finished(teacher):
    await walk(teacher, ("1", "Mia 2: not finished"))
    assert "0 of 0" not in teacher.text


async def test_with_no_server_the_search_is_announced_and_the_address_is_asked_for_once(room, tmp_path, monkeypatch):
    async def nothing(t):
        return []

    monkeypatch.setattr(discovery, "on_this_computer", nothing)
    monkeypatch.setattr(discovery, "on_the_network", nothing)
    ann = Person(room, True, (80, 24), catalogue())
    ann.enter(f"127.0.0.1:{room.server.port}")
    assert (await find_server(open_front(ann.terminal), Account(tmp_path))).port == room.server.port
    assert ann.text.startswith("Looking for") and ann.text.count("address") == 1
