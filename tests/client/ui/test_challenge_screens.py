"""Playing a challenge, and mending a lesson's names, on the full screen and in plain mode."""

import asyncio
import re

import pytest

from client.app.own_files import OwnFiles
from client.connection import Connection
from client.ui.frontend import open_front
from shared.protocol import CreateChallenge, Leave
from shared.sentences import catalogue
from tests.support.screens import Person
from tests.support.text_screen import tiles


async def leave_words(room, *words, **settings):
    async with Connection(room.server.url) as connection:
        made = CreateChallenge("Gran", "the secret token of Gran", list(words), settings={"order": "listed"} | settings)
        room.code = (await connection.request(made)).code


@pytest.mark.parametrize("plain", [False, True], ids=["full screen", "plain"])
async def test_a_challenge_from_its_first_word_to_the_practice(room, plain):
    await leave_words(room, "plum\ta fruit", "otter", lives=1)
    bob = await room.enter("Bob", plain=True)
    bob.enter("/solve plum")
    await bob.sees("Won!")
    mia = await room.enter("Mia", plain=plain)
    assert "Place" not in await mia.sees(re.compile("[Ww]ord 1 of 2.*From Gran"))
    mia.enter("/solve plum")
    await mia.sees("The word was plum.", "Press Enter for the next word.")
    mia.enter("")
    await mia.sees("ord 2 of 2")
    mia.enter("/solve otted")
    await mia.sees("Words found: 1 of 2", re.compile("✓ plum +0 misses +a fruit"), "× otter", "Bob: found 1 of 1")
    mia.enter("")
    await mia.sees(re.compile("ord 1 of 1.*Practice"))
    mia.enter("/solve otter")
    assert "Rounds" not in await mia.sees("Practice done.")


async def test_a_word_is_sent_back_in_one_step_but_not_from_homework(room):
    await leave_words(room, "plum")
    mia = await room.enter("Mia")
    mia.enter("/solve plum")
    await mia.sees("Tab send a word back", "Enter leaves")
    mia.enter("\tkiwi: green inside")
    room.code = re.search(r"hangman join \S+ (\w+)", await mia.sees("Share this link"))[1]
    await (await room.enter("Gran")).sees("From Mia", tiles("????"), "Hint: green inside")
    await leave_words(room, "plum", lesson=True)
    tom = await room.enter("Tom")
    tom.enter("/solve plum")
    assert "send" not in await tom.sees("Words found: 1 of 1")
    tom.enter("")
    await tom.ends()


async def test_a_teacher_merges_a_second_device_with_one_key_and_renames_someone_who_left(room):
    teacher = await room.enter("Teacher", files=OwnFiles(catalogue()), watch=True, lesson=True, play="race", rounds=2)
    mia, tom = await room.enter("Mia", plain=True), await room.enter("Tom Lee", plain=True)
    teacher.enter("")
    await mia.sees("Go!")
    mia.enter("/solve cabbage")
    tom.enter("/solve cabbage")
    await teacher.sees("The word was cabbage.")
    await mia.game.connection.__aexit__()
    await tom.game.send(Leave())
    await room.enter("Mia 2", plain=True)
    await teacher.sees("Mia seems to be back on another device.", "y yes")
    teacher.type("y")
    await teacher.sees("two seats are")
    teacher.enter("/rename Tom Lee Thomas Lee", "/report")
    assert "Mia 2" not in await teacher.sees("Mia: found 1 of 1", "Thomas Lee: found 1 of 1")


async def test_letters_typed_past_the_end_of_a_word_get_no_advice_that_would_be_refused(room):
    await leave_words(room, "plum", "otter")
    mia = await room.enter("Mia", plain=True)
    mia.enter("xy")
    assert "/say" not in await mia.sees("That is several letters", "/solve WORD answers.")
    mia.enter("/solve plum", "xy")
    await mia.sees("This word has ended.\n")


async def test_a_word_to_send_can_be_checked_with_tab(room):
    ann = Person(room, False, (80, 24), catalogue())
    ann.playing = asyncio.create_task(open_front(ann.terminal).ask("Which word?", secret=True))
    for keys, shown in (("otter", "> *****"), ("\t", "> otter"), ("\t", "> *****")):
        ann.type(keys)
        await ann.sees(shown)
    ann.enter("")
    assert await ann.playing == "otter"
