"""Races, teams, lessons, the daily word and the review, on the full screen and in plain mode."""

import re
from datetime import UTC, datetime

import pytest

from client.app.own_files import OwnFiles
from shared.sentences import catalogue


async def test_a_race_for_a_racer_a_listener_and_a_projector(room):
    ann = await room.enter("Ann", play="race")
    bob, cy = await room.enter("Bob", plain=True), await room.enter("Cy", size=(40, 10))
    wall = await room.enter("Wall", watch=True)
    ann.enter("", "a", "b", "z")
    await ann.sees("_  a  b  b  a  _  _", re.compile(r"▶ Ann +█+░+ ♥6"))
    ann.enter("/solve cabbage")
    await ann.sees("★ Found it! Place 1 ★")
    await bob.sees("Ann found the word: place 1.")
    await cy.sees("Place 2 of 3")  # level with Bob
    assert "cabbage" not in await wall.sees("_  _  _  _  _  _  _", re.compile(r"Ann +█+ ✓1"))
    bob.enter("e", "/players", "/solve cabbage")
    await bob.sees("Bob: 1 of 7 letters, 7 lives left.", "Found it! Place 2")
    assert re.search(r"Players\nBob: 1 of 7 .*\nAnn found the word", bob.text)
    assert "Ann guessed" not in bob.text
    cy.enter(*"qrstuvw")
    await cy.sees("Lost. The word was cabbage.")
    await ann.sees("Won! The word was cabbage.", "This word: Ann +210, Bob +200")
    assert "Won!" not in await wall.sees("The word was cabbage.")


async def test_teams_have_names_emblems_and_one_row_on_the_podium(room):
    ann = await room.enter("Ann", play="teams", rounds=2)
    bob, cy = await room.enter("Bob", plain=True), await room.enter("Cy")
    await bob.sees("Your team: Blue Whales")
    cy.enter("/team 2")
    await ann.sees("▲ Ann", "● Bob", "● Cy")
    ann.enter("")
    for number in (1, 2):
        await cy.sees(f"word {number} of 2", "● Blue Whales", "Bob, Cy")
        cy.enter("/solve cabbage")
        await ann.sees(re.compile("Blue Whales\n.*✓1"))
        ann.enter(*["/skip"] * (3 - number))
    await ann.sees(re.compile(r"★★★ 1\. Blue Whales +440"))
    assert (await bob.sees("Place 1: Blue Whales, 440 points.")).count("Place 1: Blue") == 1


async def test_a_lesson_from_a_list_to_the_missed_words(room, word_file, tmp_path):
    files = OwnFiles(catalogue(), tmp_path / "class.csv")
    teacher = await room.enter("Teacher", files=files, order="listed", hint_at="start")
    teacher.enter(
        f"/words {word_file('żółw	turtle', 'jeż	hedgehog')}",
    )
    await teacher.sees("The new list has 2 words.", "Notes on the list")
    teacher.enter("/set lesson on")
    await teacher.sees("Letters: Polski.", "Lesson: on.", "Teacher is watching")
    mia, _ = await room.enter("Mia"), await room.enter("Tom", plain=True)
    teacher.enter("", "/pause")
    await mia.sees("Hint: turtle", "The host has paused the game.")
    teacher.enter("")
    await mia.sees("Go!")
    mia.enter("/solve zolw", "/solve żółw")
    await mia.sees("Found it!")
    teacher.enter("/skip", "/skip", "/skip", f"/report {tmp_path / 'copy.csv'}", "/stop")
    await teacher.sees("lobby", re.compile(r"│ The report is saved"))
    assert "1,żółw,turtle,Mia" in (tmp_path / "class.csv").read_text(encoding="utf-8-sig")
    teacher.enter("/report")
    await teacher.sees("żółw: found by 1 of 2", "Wrote “zolw” for “żółw”", "Tom: Never guessed")
    teacher.enter("/set length 3", "/missed")
    await mia.sees("Hint: hedgehog", "Rounds: 1.", "Go!")
    assert mia.game.model.state.settings.length == 0


async def test_a_guest_has_no_command_that_touches_a_file(room, tmp_path):
    ann = await room.enter("Ann", plain=True)
    ann.enter(f"/words {__file__}", f"/report {tmp_path / 'out.csv'}", "/help")
    text = await ann.sees("There is no command /words.", "There is no command /report.", "/quit")
    assert "FILE" not in text and not list(tmp_path.iterdir())


@pytest.mark.parametrize("rows", [10, 11, 12])
async def test_a_small_screen_leaves_out_a_remark_that_it_would_cut_short(room, rows):
    ann = await room.enter("Ann", size=(40, rows), pack="animals", lives=1)
    ann.enter("", "q")
    text = await ann.sees("Play again?")
    assert ann.game.model.review and ("Best move" in text) == ("more." in text)


async def test_the_review_opens_with_one_key_and_leaves_the_vote_open(room):
    ann = await room.enter("Ann", pack="animals", lives=1)
    ann.enter("", "q")
    await ann.sees("Press ? for more.")
    ann.type("?")
    await ann.sees(re.compile(r"q × +\d+% █*░+ +words: \d+ → \d+ +likeliest"), "Play again?")
    ann.enter("yes", "/stop", "/review")
    await ann.sees("No letter was guessed")
    ann.enter("/stats")
    await ann.sees("Your record", "Words that got away")


async def test_the_daily_result_stays_after_the_screen(room):
    today = datetime.fromtimestamp(room.server.now / 1000, UTC).replace(tzinfo=None)
    ann = await room.enter("Ann", daily=today.date().isoformat())
    model = ann.game.model
    model.local_time = lambda: today.replace(hour=21, minute=30)
    ann.enter(*"qxzjvkwyfbgpmhducl")
    await ann.sees("The next word comes in 2 h 30 min.", "Enter leaves")
    ann.enter("")
    await ann.ends()
    assert ann.game.parting() == model.state.daily.share.message.splitlines()


async def test_a_listener_gets_the_figures_of_a_chart_without_its_bars(room):
    ann = await room.enter("Ann", pack="animals", lives=1, plain=True)
    ann.enter("", "q", "/review", "/stats")
    assert not re.search("[█░]", await ann.sees(re.compile(r"q × +\d+%  words"), "Words that got away"))
