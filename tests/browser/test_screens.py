"""What the room shows, on every size of screen, in every script, and for a server newer than the page."""

import json

from playwright.async_api import expect

from tests.browser.fingers import in_view, places
from tests.support.wire import Player

LONG_HINT = "a leafy green or purple vegetable that is grown for its dense head, and eaten raw, cooked or pickled"
DESKTOP = {"width": 1280, "height": 720}


async def test_words_in_other_scripts_and_on_a_small_screen(visit, site):
    with Player(site.url, "Bob") as bob:
        bob.do("create", watch=True, words=["żółw", "jeż"], settings={"order": "listed", "turn_seconds": 0})
        ann = await visit(f"#{bob.room}")
        await ann.join("Ann")
        await ann.sees("#summary", "Letters: Polish")

        async def deal(entry, language):
            if bob.state["phase"] != "lobby":
                bob.do("stop")
            bob.do("configure", words=[entry], settings={"language": language})
            bob.do("start")
            await expect(ann.page.locator("#word")).to_have_attribute("lang", language)

        async def types(key, **more):
            """As a keyboard with that layout would."""
            await ann.page.dispatch_event("#status", "keydown", {"key": key, **more})

        await deal("żółw", "pl")
        await types("ł", altKey=True)
        await ann.sees_word("??ł?")

        await deal("שלום", "he")
        await types("ש")
        await ann.sees_word("ש???")
        first, *_, last = await places(ann, "#word b")
        assert first[0] > last[0]

        await deal("किताब", "hi")
        await ann.page.click("#keys >> text=क")
        await ann.sees_word(["कि", "?", "?"])

        await deal("한글", "ko")
        await in_view(ann, "#keyboard button", "#word")
        await ann.solve("ㅎ")
        await ann.sees_word("ㅎ?????")
        await ann.page.fill("#answer", "한글")
        await ann.page.press("#answer", "Enter")
        await ann.sees("#status", "Word found")
        await ann.sees("#written", "한글")

        await deal(f"cabbage\t{LONG_HINT}", "en")
        where = await places(ann, "#keyboard button")
        await ann.page.keyboard.type("rstln")
        await ann.sees("#hint", "pickled")
        await in_view(ann, "#keyboard button", "#word", "#hint", "#lives")
        assert await places(ann, "#keyboard button") == where

        await deal("supercalifragilisticexpialidocious", "nl")
        await expect(ann.page.locator("#word > span")).to_have_class(["continued", ""])
        await deal("ice cream", "en")
        await expect(ann.page.locator("#word > span")).to_have_class(["", ""])


async def test_why_one_watches_and_what_a_newer_server_may_send(visit, site):
    with Player(site.url, "Bob").create(max_players=1, turn_seconds=0) as bob:
        ann = await visit(viewport=DESKTOP)
        routes = []
        await ann.page.route_web_socket("**/ws", lambda route: routes.append(route) or route.connect_to_server())
        await ann.page.goto(f"{ann.page.url}?again#{bob.room}")
        await ann.join("Ann")
        await ann.sees("#detail", "Every seat was taken")
        bob.do("start")
        await ann.sees_word("???????")
        await ann.sees("#detail", "Every seat was taken")
        await in_view(ann, "#line")

        state = bob.state | {"version": 1000, "phase": "bidding", "ms_left": 10**400, "events": [{"type": "bid"}]}
        state["round"] |= {"outcome": "drawn", "lives": 10**30, "lives_left": -(10**30)}
        state["players"][0] |= {"role": "referee", "level": "genius", "team": 10**30}
        state["players"][1] |= {"why": "why.resting"}
        routes[-1].send(json.dumps(state))
        await ann.sees("#status", "Waiting for the game")
        await ann.sees("#players", "Bob")
        await expect(ann.page.locator("#seconds")).to_be_hidden()
        await expect(ann.page.locator("#room")).not_to_contain_text("resting")
