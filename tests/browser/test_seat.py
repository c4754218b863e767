"""A seat outlives the tab, the socket and the server."""

import pytest
from playwright.async_api import expect

from tests.browser.visitor import HOST


async def test_tabs(visit):
    ann = await visit()
    await ann.open_room("Ann")
    link = f"#{ann.code}"
    bob = await visit(link, beside=ann)
    await bob.join("Bob")
    await ann.sees("#headcount", "2 players")
    await ann.press("Start the game")
    await ann.sees("#status", "Your turn")

    await ann.page.goto("about:blank")
    await bob.sees("#players", "offline")
    ann = await visit(link.lower(), beside=bob)
    await ann.sees("#status", "Your turn")

    twin = await visit(link, beside=bob)
    await twin.join("ANN")
    await twin.sees("#status", "Your turn")
    await ann.sees("#entry-error", "another tab")
    await expect(bob.page.locator("#players bdi")).to_have_text(["Ann", "Bob"])

    await twin.page.keyboard.press("a")
    await bob.sees("#status", "Your turn")


@pytest.mark.parametrize("server_flags", [["--public-url", f"http://{HOST}/games/"]])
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
