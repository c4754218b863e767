"""Races and teams, on a phone and on a projector."""

import re
from contextlib import ExitStack

from playwright.async_api import expect

from tests.browser.fingers import in_view, settled
from tests.support.wire import Player

PROJECTOR = {"width": 1280, "height": 720}


async def test_a_race_of_thirty_and_then_teams(visit, site):
    teacher = await visit(viewport=PROJECTOR)
    await teacher.open_room("Teacher", watch=True, rounds=2, turn_seconds=0)
    with ExitStack() as stack:
        pupils = [stack.enter_context(Player(site.url, f"Pupil {n}")).join(teacher.code) for n in range(1, 30)]
        ann = await visit(f"#{teacher.code}")
        await ann.join("Ann")
        await teacher.sees("#headcount", "30 players")
        await teacher.press("Race instead")
        await ann.sees("#summary", "Race")
        await teacher.press("Start the game")
        await ann.sees("#status", "Find the word")

        await teacher.page.keyboard.press("Enter")
        assert len((await settled(teacher, pupils[0]))["boards"]) == 30

        pupils[4].do("guess", letter="g")
        pupils[8].do("solve", word="cabbage")
        await teacher.sees("#boards li:nth-child(1)", "Pupil 9")
        await teacher.sees("#boards li:nth-child(2)", "Pupil 5")
        await ann.press("Players")
        await ann.sees("#boards li:nth-child(2)", "Pupil 5")
        await ann.press("Close")
        await ann.hears("Pupil 9 found the word: place 1.")
        await expect(ann.page.locator("#spoken")).not_to_contain_text("Pupil 5")
        await in_view(ann, "#boards .mine", "#boards li:first-child", "#word", "#keyboard button")
        await in_view(teacher, "#boards li", "#word", "#seconds")
        assert await teacher.page.locator("#boards").evaluate("list => parseInt(getComputedStyle(list).fontSize)") >= 22

        await ann.page.keyboard.type("zcabge")
        await ann.sees("#status", "Found it! Place 2")
        await teacher.sees("#boards li:nth-child(2)", "Ann")
        await teacher.sees_word("???????")
        await expect(teacher.page.locator("#feed")).not_to_contain_text("guessed")

        await teacher.press("End word")
        await teacher.page.click("#answers >> text=End word")
        await teacher.sees("#boards li:nth-child(2)", "+190")
        await teacher.sees("#status", "Found by 2 of 30")
        await teacher.sees_word("cabbage")
        await teacher.sees("#hint", "a leafy vegetable")

        await teacher.press("Host")
        await teacher.press("Stop the match")
        await teacher.page.click("#answers >> text=Stop the match")
        await ann.sees("#detail", "cabbage")
        await ann.sees("#players .me", "190total")
        await expect(teacher.page.locator("#players")).to_have_attribute("data-caption", "Points in all")
        await teacher.press("Settings")
        await teacher.page.check("#setting-play [value=teams]")
        await teacher.confirm()
        await ann.press("Join Red Foxes")
        await teacher.page.get_by_label("Team of Pupil 1", exact=True).select_option("2")
        await teacher.press("Start the game")
        await ann.sees("#boards .mine", "▲Red Foxes")
        await settled(teacher, pupils[0])
        assert pupils[0].me["team"] == 2

        pupils[0].do("solve", word="cabbage")
        await teacher.sees("#boards li:first-child", "Blue Whales")
        await ann.solve("cabbage")
        await teacher.press("Next word")
        await ann.sees_word("???????")
        await ann.solve("cabbage")
        await teacher.press("End word")
        await teacher.page.click("#answers >> text=End word")
        await teacher.sees("#podium .place-1", "Red Foxes")
        await in_view(ann, "#podium", "#vote")
        await expect(ann.page.locator("#boards .score")).to_have_text([re.compile(r"\d+ points")] * 2)
