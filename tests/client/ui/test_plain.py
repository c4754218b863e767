"""What plain mode must say in lines, since it has no screen to keep it on."""

import zipfile

from client.app.own_files import OwnFiles
from shared.sentences import catalogue
from tests.support.wire import Player


async def test_the_winner_of_the_sitting_is_named(room):
    ann, bob = await room.enter("Ann", plain=True), await room.enter("Bob", plain=True)
    ann.enter("", "/solve cabbage", "no")
    await bob.sees("Play again?")
    bob.enter("no")
    assert (await bob.sees("Ann wins, with")).count("Ann wins") == 1


async def test_a_teacher_merges_in_one_word_saves_a_workbook_and_sets_the_whole_list(room, tmp_path, word_file):
    teacher = await room.enter("Teacher", plain=True, watch=True, files=OwnFiles(catalogue(), tmp_path), lesson=True)
    teacher.enter("/set play race", "/set order listed", f"/words {word_file('otter', 'badger', 'stoat')}")
    await teacher.sees("Read 3 words")
    with Player(room.server.url, "Mia").join(room.code) as mia:
        teacher.enter("/start")
        await teacher.sees("Word 1 of 3")
        mia.do("solve", word="otter")
    await teacher.sees("Mia lost")
    with Player(room.server.url, "Mia 2").join(room.code):
        await teacher.sees("Merge them?")
        teacher.enter("yes", "/report", f"/report {tmp_path / 'class.xlsx'}", "/homework")
        shown = await teacher.sees("Mia: found 1 of 1, 0 misses. Right first time: 1", "Share this link")
        assert "Mia 2:" not in shown and zipfile.is_zipfile(tmp_path / "class.xlsx")
    with Player(room.server.url, "Tom").join(teacher.game.links[1].split()[-1]) as tom:
        assert tom.state["challenge"]["total"] == 3 and tom.state["settings"]["lesson"]
