"""Races, teams, lessons, the daily word and the review, on the full screen and in plain mode."""

import asyncio
import re
from datetime import UTC, datetime

from client.app.own_files import OwnFiles
from client.ui.tui.game_keys import OLD_HABIT_S
from shared.sentences import catalogue
from tests.support.text_screen import tiles


async def test_a_race_for_a_racer_a_listener_and_a_projector(room):
    ann = await room.enter("Ann", play="race")
    bob, cy = await room.enter("Bob", plain=True), await room.enter("Cy", size=(40, 10))
    wall = await room.enter("Wall", watch=True)
    ann.enter("", "a", "b", "z")
    await ann.sees(tiles("?abba??"), re.compile(r"▶ Ann +▇+▁+ ♥6"))
    ann.enter("/solve cabbage")
    await ann.sees("Found it! Place 1")
    await bob.sees("Ann found the word: place 1.")
    await cy.sees("Place 2 of 3")  # level with Bob
    assert "cabbage" not in await wall.sees(tiles("???????"), re.compile(r"Ann +▇+ ✓1"))
    bob.enter("e", "/players", "/solve cabbage")
    await bob.sees("Bob: 1 of 7 letters, 7 lives left.", "Found it! Place 2")
    assert re.search(r"Players\nBob: 1 of 7 .*\nAnn found the word", bob.text)
    assert "Ann guessed" not in bob.text
    cy.enter(*"qrstuvw")
    await cy.sees("The match goes to Ann!", "The word was cabbage.")
    await ann.sees("The match goes to Ann!", re.compile(r"1\. Ann(.*\n)+.*210 points"), "2. Bob")
    await bob.sees("This word: Ann +210, Bob +200")
    assert "Won!" not in await wall.sees("The word was cabbage.")


async def test_teams_have_names_emblems_and_one_row_on_the_podium(room):
    ann = await room.enter("Ann", play="teams", rounds=2)
    bob, cy = await room.enter("Bob", plain=True), await room.enter("Cy")
    await bob.sees("Your team: Blue Whales")
    cy.enter("/team 2")
    await ann.sees("▲ Ann", "● Bob", "● Cy")
    ann.enter("")
    for number in (1, 2):
        await cy.sees(f"word {number} of 2", "● Blue Whales", re.compile("Bob, Cy|Cy, Bob"))
        cy.enter("/solve cabbage")
        await ann.sees(f"word {number} of 2", re.compile("Blue Whales.*\n.*✓1"))
        ann.enter(*["/skip"] * (3 - number))
    await ann.sees("The match goes to Blue Whales!", "1. Blue Whales", "440 points")
    assert (await bob.sees("Place 1: Blue Whales, 440 points.")).count("Place 1: Blue") == 1


async def test_a_lesson_from_a_list_to_the_missed_words(room, word_file, tmp_path):
    files = OwnFiles(catalogue(), tmp_path / "class.csv")
    teacher = await room.enter("Teacher", files=files, order="listed", hint_at="start")
    teacher.enter(
        f"/words {word_file('żółw	turtle', 'jeż	hedgehog')}",
    )
    await teacher.sees("Read 2 words")
    teacher.enter("/set lesson on")
    await teacher.sees("Lesson · Race", "Letters: Polski", "(watching)")
    mia, _ = await room.enter("Mia"), await room.enter("Tom", plain=True)
    teacher.enter("", "/pause")
    await mia.sees("Hint: turtle", "The host has paused the game.")
    teacher.enter("")
    await mia.sees("Go!")
    mia.enter("/solve zolw", "/solve żółw")
    await mia.sees("Found it!")
    teacher.enter("/skip", "/skip")
    await mia.sees("Hint: hedgehog", "Go!")
    mia.enter("q")
    await mia.sees("a miss")
    teacher.enter("/skip", f"/report {tmp_path / 'copy.csv'}", "/stop")
    await teacher.sees("lobby", "The report is saved")
    assert "1,żółw,turtle,Mia" in (tmp_path / "class.csv").read_text(encoding="utf-8-sig")
    teacher.enter("/report")
    await teacher.sees("żółw: found by 1 of 2", "Wrote “zolw” for “żółw”", "Tom: Never guessed")
    teacher.enter("/set length 3", "/missed")
    await mia.sees("Hint: hedgehog", "Go!")
    assert mia.game.model.state.settings.length == 0


async def test_a_guest_has_no_command_that_touches_a_file(room, tmp_path):
    ann = await room.enter("Ann", plain=True)
    ann.enter(f"/words {__file__}", f"/report {tmp_path / 'out.csv'}", "/help")
    text = await ann.sees("There is no command /words.", "There is no command /report.", "/quit")
    assert "FILE" not in text and not list(tmp_path.iterdir())


async def test_the_review_opens_with_one_key_and_leaves_the_vote_open(room):
    ann = await room.enter("Ann", pack="animals", lives=1)
    ann.enter("", "q")
    await ann.sees("? review")
    ann.type("?")
    await ann.sees(re.compile(r"q × +\d+% ▇*▁+ +words: \d+ → \d+ +likeliest"), "Play again?")
    ann.enter("yes", "/stop", "/review")
    await ann.sees("No letter was guessed")
    ann.enter("/stats")
    await ann.sees("Your record", re.compile("lost +1 ▇"))


async def test_the_daily_result_stays_after_the_screen(room):
    today = datetime.fromtimestamp(room.server.now / 1000, UTC).replace(tzinfo=None)
    ann = await room.enter("Ann", daily=today.date().isoformat())
    model = ann.game.model
    model.local_time = lambda: today.replace(hour=21, minute=30)
    ann.enter(*"qxzjvkwyfbgpmhducl")
    await ann.sees("The next word comes in 2 h 30 min.", "Enter leaves")
    await asyncio.sleep(OLD_HABIT_S)
    ann.enter("")
    await ann.ends()
    assert ann.game.parting() == model.state.daily.share.message.splitlines()


async def test_a_listener_gets_the_figures_of_a_chart_without_its_bars(room):
    ann = await room.enter("Ann", pack="animals", lives=1, plain=True)
    ann.enter("", "q", "/review", "/stats")
    assert not re.search("[█░]", await ann.sees(re.compile(r"q × +\d+%  words"), "Words that got away"))
