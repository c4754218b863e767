"""What the host does about people."""

from playwright.async_api import expect

from tests.support.wire import Player


async def test_people_are_moved_between_words_and_a_winner_who_left_is_taken_off_the_podium(visit, site):
    ann = await visit()
    await ann.open_room("Ann", play="teams", rounds=2, watch=True)
    with Player(site.url, "Rude").join(ann.code) as rude, Player(site.url, "Bob").join(ann.code) as bob:
        await ann.sees("#headcount", "2 players")
        await ann.press("Start the game")
        for player in (rude, bob):
            player.wait_for(phase="guessing")
            player.do("solve", word="cabbage")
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
