"""A seat outlives the tab, the socket and the server."""

import pytest
from playwright.async_api import expect

from tests.browser.visitor import HOST


async def test_a_shared_tablet_asks_who_this_is(visit):
    ann = await visit()
    await ann.open_room("Ann")
    link = f"#{ann.code}"
    bob = await visit(link, beside=ann)
    await bob.sees("#seats", "Continue as Ann")
    await expect(bob.page.locator("#name")).to_have_value("")
    await bob.join("Bob")
    await ann.sees("#headcount", "2 players")
    await ann.press("Start the game")
    await ann.sees("#status", "Your turn")

    # The same tab, but by the link and not by a reload.
    address = ann.page.url
    await ann.page.goto("about:blank")
    await bob.sees("#players", "offline")
    await ann.page.goto(f"{address.lower()}.")
    await expect(ann.page.locator("#seats button")).to_have_text(["Continue as Bob", "Continue as Ann"])
    await ann.press("Continue as Ann")
    await ann.sees("#status", "Your turn")

    twin = await visit(beside=bob)
    await twin.page.fill("#name", "ANN")
    await twin.page.fill("#code", f"{link[1:3]}-{link[3:]}.")
    await twin.press("Just watch")
    await expect(bob.page.locator("#headcount")).to_have_text("2 players · 1 watching")
    await ann.sees("#status", "Your turn")

    await twin.page.goto("about:blank")
    await twin.page.goto(address)
    await twin.join("ANN")
    await twin.sees("#status", "Your turn")
    await ann.sees("#entry-error", "another tab")
    await twin.page.keyboard.press("a")
    await bob.sees("#status", "Your turn")


async def test_lost_wifi_is_seen_and_leaving_waits_for_it(visit, network):
    wifi = await network()
    ann = await visit(through=wifi)
    await ann.page.clock.install()
    await ann.page.reload()
    await ann.open_room("Ann")

    wifi.go_silent()
    for _ in range(6):
        await ann.page.clock.run_for(1000)
    await expect(ann.page.locator("#offline")).not_to_have_attribute("hidden", "", timeout=500)
    await ann.press("Menu")
    await ann.press("Leave the room")
    await ann.page.click("#answers .bad")
    await ann.sees("#toast", "you are still in the room")

    wifi.cut()
    wifi.mend()
    await ann.sees("#feed", "Ann is back")
    await expect(ann.page.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize("site", [["--public-url", f"http://{HOST}/games/"]], indirect=True)
async def test_a_phone_that_wakes_with_a_dead_socket_and_a_server_that_restarts_on_a_sub_path(visit, site):
    ann = await visit("games/")
    routes = []

    def relay(route):
        routes.append(route)
        route.connect_to_server()

    await ann.page.route_web_socket("**/games/ws", relay)
    await ann.page.reload()
    await ann.open_room("Ann", "Play alone")
    await ann.sees("#status", "Your turn")

    routes[-1].on_message(lambda _: None)  # still open, but nothing gets through
    await ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await ann.sees("#feed", "Ann is back")
    await ann.page.keyboard.press("a")
    await ann.sees_word("?a??a??")

    site.process.terminate()
    site.process.wait()
    await ann.sees("#offline", "No connection")
    site.start()
    await expect(ann.page.locator("#offline")).to_be_hidden()
    await ann.page.keyboard.press("b")
    await ann.sees_word("?abba??")
