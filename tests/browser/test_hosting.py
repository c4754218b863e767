"""What the host does about people."""

from playwright.async_api import expect

from tests.browser.school import LAPTOP
from tests.support.wire import Player


async def test_people_are_moved_between_words_and_a_winner_who_left_is_taken_off_the_podium(visit, site):
    ann = await visit()
    await ann.open_room("Ann", play="teams", rounds=2, watch=True)
    with Player(site.url, "Rude").join(ann.code) as rude, Player(site.url, "Bob").join(ann.code) as bob:
        await ann.sees("#headcount", "2 players")
        await ann.press("Start the game")
        await ann.press("End word")
        await expect(ann.page.locator("#question")).to_be_visible()
        for player in (rude, bob):
            player.wait_for(phase="guessing")
            player.do("solve", word="cabbage")
        await expect(ann.page.locator("#question")).to_be_hidden()
        await expect(ann.page.locator("#skip")).to_have_text("Next word")
        await ann.press("Pause")
        await ann.press("Host")
        await ann.page.click("#names >> text=Bob")
        await ann.page.click("#person-teams [aria-pressed=false]")
        bob.wait_for(lambda state: len({player["team"] for player in state["players"] if player["team"]}) == 1)
        await ann.page.click("#host-shuffle")
        bob.wait_for(lambda state: len({player["team"] for player in state["players"] if player["team"]}) == 2)
        await ann.press("Back to the game")
        await ann.press("Resume")
        await ann.press("Next word")
        for player in (rude, bob):
            player.wait_for(phase="guessing", match_round=2)
            player.do("solve", word="cabbage")
        bob.wait_for(lambda state: state["podium"])
        rude.do("leave")

        await ann.press("Host")
        await ann.page.click("#names >> text=Rude")
        await ann.page.click("#remove")
        await ann.page.click("#answers button >> nth=0")
        bob.wait_for(lambda state: [place["name"] for place in state["podium"]] == ["Bob"])


async def test_a_lessons_options_are_in_view_and_a_declined_merge_stays_declined(visit, site):
    ann = await visit(viewport=LAPTOP)
    await ann.set_up("Ann", "Run a lesson")
    await expect(ann.page.locator("#more summary")).to_be_in_viewport(ratio=1)
    await ann.page.select_option("#setting-pack", "english")
    await ann.confirm()
    with Player(site.url, "Bob").join(ann.code) as bob:
        with Player(site.url, "Mia").join(ann.code) as mia:
            await ann.sees("#headcount", "2 players")
            await ann.press("Start the game")
            for player in (mia, bob):
                player.wait_for(phase="guessing")
                player.do("solve", word="cabbage")
        bob.wait_for(lambda state: not all(player["connected"] for player in state["players"]))
        with Player(site.url, "Mia 2").join(ann.code):
            await ann.press("Next word")
            await ann.sees("#offers", "Mia seems to be back")
            await ann.press("Host")
            await ann.page.click("#host-report")
            await ann.page.click("#report-offers button >> nth=1")
            await expect(ann.page.locator("#report-offers")).to_be_empty()
