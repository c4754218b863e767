"""What the page fetches, and when it fetches itself anew."""

from playwright.async_api import expect

from server.net import page as served

FETCHED = "performance.getEntriesByType('resource').filter((file) => file.transferSize).map((file) => file.name)"
WATCH_THE_NOTICE = "new MutationObserver(() => (window.hasFlashed = true)).observe(offline, { attributes: true })"


async def test_a_reload_fetches_only_the_document_and_an_upgrade_replaces_an_open_page(visit, network, monkeypatch):
    wifi = await network()
    ann = await visit(through=wifi)
    await ann.open_room("Ann", "Play alone")
    assert 0 < len(await ann.page.evaluate(FETCHED)) <= 5
    await ann.page.reload()
    await ann.sees("#status", "Your turn")
    assert await ann.page.evaluate(FETCHED) == []

    monkeypatch.setattr(served, "version", lambda: "newer")
    monkeypatch.setattr(served, "_built", served._built.__wrapped__)
    wifi.cut()
    wifi.mend()
    await expect(ann.page.locator("html")).to_have_attribute("data-version", "newer")
    await ann.sees("#status", "Your turn")
    assert any(name.endswith("main.js?v=newer") for name in await ann.page.evaluate(FETCHED))


async def test_a_first_screen_that_the_server_finds_idle_comes_back_unseen(visit):
    ann = await visit()
    await ann.sees("#no-rooms", "")
    await ann.page.evaluate(WATCH_THE_NOTICE)
    await ann.page.evaluate("lastSocket.onclose({ code: 1008 })")
    await ann.open_room("Ann")
    assert not await ann.page.evaluate("window.hasFlashed")
