"""The first screen: finding a room and getting in."""

import json

from playwright.async_api import expect

from tests.support.wire import Player


async def test_the_room_list_holds_still_and_each_refusal_has_a_way_forward(visit, site):
    with Player(site.url, "Ann") as ann, Player(site.url, "Sam") as other_sam, Player(site.url, "Cy") as cy:
        ann.create(password="otter ")
        sam = await visit("#BCDF")
        await sam.sees("#entry-error", "Room BCDF has closed")
        await sam.page.clock.install()
        await sam.page.reload()
        await sam.page.clock.pause_at(await sam.page.evaluate("Date.now() / 1000 + 1"))
        rows = sam.page.locator("#rooms b")
        await expect(rows).to_have_text([ann.room])

        cy.create()
        other_sam.create()
        await sam.page.clock.run_for(3000)
        await expect(rows).to_have_text([ann.room, other_sam.room, cy.room])
        other_sam.do("configure", settings={"locked": True})
        await sam.page.clock.run_for(3000)
        await expect(sam.page.locator("#rooms button:disabled")).to_contain_text(other_sam.room)
        await sam.page.clock.resume()

        sent = []
        await sam.page.route_web_socket("**/ws", lambda route: relay(route, sent))
        await sam.page.reload()
        other_sam.do("leave")
        other_sam.join(cy.room)
        await sam.page.fill("#name", "Sam")
        await sam.press(ann.room)
        await sam.page.fill("#password", "otter")
        await sam.press(cy.room)
        await sam.press("Join as Sam 2")
        await sam.sees("#players", "Sam 2")
        assert [command["password"] for command in sent if command["type"] == "join"] == [None] * 3

        await sam.page.reload()
        await sam.sees("#headcount", "3 players")
        await sam.page.evaluate("code => location.hash = code", ann.room)
        await sam.page.fill("#password", "otter")
        await sam.page.keyboard.press("Enter")
        await sam.sees("#status", "Waiting for Ann")


def relay(route, sent):
    server = route.connect_to_server()
    route.on_message(lambda frame: (sent.append(json.loads(frame)), server.send(frame)))


async def test_a_browser_that_is_too_old_is_told_so(visit):
    ann = await visit()
    await ann.page.add_init_script("delete window.structuredClone")
    await ann.page.reload()
    await ann.sees("#too-old", "Safari 15.4")
    await expect(ann.page.locator("#home")).to_be_hidden()


async def test_the_server_is_not_said_to_be_silent_once_it_answers(visit, network):
    wifi = await network()
    ann = await visit(through=wifi)
    await ann.sees("#daily-title", "English")
    await ann.page.fill("#name", "Ann")
    await ann.page.fill("#code", "BCDF")
    wifi.go_silent()
    await ann.press("Join")
    wifi.cut()
    await ann.sees("#entry-error", "did not answer")
    wifi.mend()
    await expect(ann.page.locator("#entry-error")).to_be_empty()
