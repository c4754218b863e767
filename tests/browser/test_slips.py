"""No slip costs anything: double taps, and typing straight through a change of state."""

from playwright.async_api import expect

from tests.browser.fingers import TOUCH, double_tap, in_view, places, settled
from tests.support.wire import Player

LANDSCAPE = {"width": 667, "height": 375}


async def test_a_sentence_is_never_a_move(visit, site):
    with Player(site.url, "Bob").create(turn_seconds=0, rounds=2) as bob:
        ann = await visit(f"#{bob.room}")
        keys = ann.page.keyboard
        await ann.join("Ann")
        await ann.sees("#status", "Waiting for Bob")
        bob.do("start")
        await ann.sees("#detail", "You are next")
        bob.do("guess", letter="a")
        await ann.sees("#status", "Your turn")

        await ann.press("Chat")
        await ann.page.fill("#line", "hello")
        await ann.press("Send")
        await keys.type("just a sec\n")
        await ann.sees("#feed", "just a sec")
        await keys.press("Escape")
        await keys.press("b")
        await ann.sees_word("?abba??")
        assert (await settled(ann, bob))["round"]["misses"] == []

        # The word ends in mid-answer, and a slow typist goes on long after the next one is up.
        await keys.type("\ncab")
        bob.do("solve", word="cabbage")
        bob.do("skip")
        await ann.sees_word("???????")
        await ann.sees("#status", "'s turn" if bob.state["turn"]["player"] == bob.id else "Your turn")
        await ann.page.evaluate("() => { const now = performance.now() + 5000; performance.now = () => now; }")
        await ann.sees("#solve-risk", "The word is over")
        await keys.type("bage\n")
        assert (await settled(ann, bob))["round"]["guesses"] == 0
        await expect(ann.page.locator("#toast")).to_be_empty()
        await expect(ann.page.locator("#solve")).to_be_hidden()

        bob.do("stop")
        bob.do("configure", settings={"mode": "setter"})
        await ann.press("Chat")
        await keys.type("who is")
        bob.do("start")
        if bob.state["chooser"] == bob.id:
            bob.do("skip")
        await ann.sees("#status", "You choose the word")
        await keys.type(" next\n")
        await ann.sees("#feed", "who is next")
        assert (await settled(ann, bob))["phase"] == "choosing"

        await keys.type("otter")  # The cursor has left the chat, now that the message is sent.
        await expect(ann.page.locator("#secret")).to_have_css("-webkit-text-security", "disc")
        await expect(ann.page.locator("#secret")).to_have_attribute("autocorrect", "off")
        await ann.page.check("#show-secret")
        await expect(ann.page.locator("#secret")).to_have_css("-webkit-text-security", "none")
        await ann.press("Play this word")
        await ann.sees("#detail", "You chose this word")
        await ann.page.reload()
        await ann.press("Show my word")
        await ann.sees("#peek", "otter")


async def test_a_word_typed_out_of_turn_is_never_guessed(visit, site):
    with Player(site.url, "Bob").create(turn_seconds=0, solving="turn") as bob:
        ann = await visit(f"#{bob.room}")
        keys = ann.page.keyboard
        await ann.join("Ann")
        await ann.sees("#status", "Waiting for Bob")
        bob.do("start")
        await ann.sees("#status", "Bob's turn")
        await keys.type("\ndino")
        await ann.sees("#solve-risk", "only on your turn")
        bob.do("guess", letter="a")
        await ann.sees("#status", "Your turn")
        await keys.type("saur")
        await expect(ann.page.locator("#answer")).to_have_value("dinosaur")

        await keys.press("Escape")
        await keys.press("b")
        await ann.sees("#status", "Bob's turn")
        await ann.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
        await keys.type("dino")
        await settled(ann, bob)
        bob.do("guess", letter="c")
        await ann.sees("#status", "Your turn")
        await keys.type("saur")
        await ann.sees("#toast", "looked like a word")
        assert (await settled(ann, bob))["round"]["guesses"] == 3


async def test_a_tap_never_lands_on_what_has_just_come(visit, site):
    ann = await visit(**TOUCH)
    await ann.open_room("Ann")
    with Player(site.url, "Bob").join(ann.code) as bob, Player(site.url, "Cy").join(ann.code) as cy:
        await ann.sees("#arrivals", "3 players · Cy · Bob · Ann")
        await ann.press("Start the game")
        await ann.sees("#status", "Your turn")
        where = await places(ann, "#keyboard button, #pause, #skip, #show-host")
        await ann.page.tap("#keys >> text=R")
        await ann.sees("#detail", "2 turns before yours")
        assert await places(ann, "#keyboard button, #pause, #skip, #show-host") == where

        await double_tap(ann, "#skip", between="Cy's turn")
        assert (await settled(ann, bob))["turn"]["player"] == cy.id
        cy.do("guess", letter="a")
        await ann.sees("#status", "Your turn")
        await ann.page.tap("#keys >> text=B")
        await ann.sees("#status", "Bob's turn")
        await double_tap(ann, "#skip", between="Cy's turn", key="Enter")
        assert (await settled(ann, bob))["turn"]["player"] == cy.id
        await double_tap(ann, "#pause", between="Paused")
        assert (await settled(ann, bob))["paused"]
        await ann.page.tap("#pause")
        await ann.sees("#status", "Cy's turn")
        assert await places(ann, "#keyboard button, #pause, #skip, #show-host") == where

        cy.do("solve", word="cabbage")
        for voter in (bob, cy):
            voter.do("vote", again=True)
        await ann.sees("#detail", "2 yes")
        await ann.sees("#feed", "Cy voted yes")
        await ann.page.set_viewport_size(LANDSCAPE)
        await in_view(ann, "#vote", "#seconds", "#word")
        await double_tap(ann, "#yes", between="turn")
        after = await settled(ann, bob)
        assert (after["round"]["number"], after["round"]["guesses"]) == (2, 0)
        await expect(ann.page.locator("#toast")).to_be_empty()
        await in_view(ann, "#keyboard button", "#word", "#status")

        await double_tap(ann, "#show-chat", between="Everyone in the room reads this")
        await double_tap(ann, "#talk [data-close-sheet]", between="Solve")
        assert (await settled(ann, bob))["round"]["guesses"] == 0

        await ann.page.set_viewport_size({"width": 320, "height": 568})
        await ann.press("Menu")
        await double_tap(ann, "#menu footer button", between="turn")
        assert (await settled(ann, bob))["round"]["guesses"] == 0
        await expect(ann.page.locator("#toast")).to_be_empty()

        await ann.press("Host")
        await ann.page.tap("#names >> text=Cy")
        await ann.page.tap("#remove")
        await ann.press("Remove, and lock the room")
        await ann.sees("#feed", "Cy was removed")
        assert (await settled(ann, bob))["settings"]["locked"]

        await ann.press("Menu")
        await double_tap(ann, "#leave", between="Leave the room?")
        await ann.press("Cancel")
        assert len((await settled(ann, bob))["players"]) == 2
        await ann.press("Menu")
        await ann.page.tap("#leave")
        await ann.page.tap("#answers >> text=Leave the room")
        await expect(ann.page.locator("#home")).to_be_visible()
        bob.wait_for(lambda state: len(state["players"]) == 1)


async def test_a_second_tap_before_the_answer_sends_nothing_more(visit, site):
    ann = await visit()
    await ann.open_room("Ann", play="race", rounds=2)
    with Player(site.url, "Bob").join(ann.code) as bob:
        # Both taps come before the server can answer the first, as on a slow network.
        twice = "button => { button.click(); button.click(); }"
        await ann.page.locator("#bots button").first.evaluate(twice)
        await ann.sees("#headcount", "4 players")
        await ann.page.locator("#start").evaluate(twice)
        await ann.press("Solve")
        await ann.page.fill("#answer", "baggage")
        await ann.page.locator("#solve .primary").evaluate(twice)
        await ann.sees("#lives", "6 lives")
        await settled(ann, bob)
        assert await ann.page.text_content("#toast") == ""
