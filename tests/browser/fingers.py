"""Clumsy input, which Playwright's own clicks are too patient to give, and where things are on the screen."""

import asyncio
from functools import partial

from playwright.async_api import expect

TOUCH = {"has_touch": True}


async def centre(visitor, selector):
    """Once the control takes taps."""
    await visitor.page.locator(selector).click(trial=True)
    box = await visitor.page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def double_tap(visitor, selector, between, key=None):
    """Two taps on one spot, or two presses of a key. The second comes as soon as the page shows the text `between`."""
    spot = await centre(visitor, selector)
    tap = partial(visitor.page.touchscreen.tap, *spot)
    if key:
        await visitor.page.focus(selector)
        tap = partial(visitor.page.keyboard.press, key)
    # The page's timers stand still meanwhile, so the taps are quick however busy the machine is.
    await visitor.page.evaluate("""() => {
        const [real, held] = [setTimeout, []];
        window.setTimeout = (work, ms, ...more) => ms < 1000 ? void held.push(work) : real(work, ms, ...more);
        window.thaw = () => { window.setTimeout = real; held.forEach((work) => work()); };
    }""")
    await tap()
    await expect(visitor.page.locator("body")).to_contain_text(between, use_inner_text=True)
    await tap()
    await visitor.page.evaluate("thaw()")


async def settled(visitor, player):
    """The state after all that the page has sent. Each socket is answered in order."""
    await visitor.page.evaluate("""() => new Promise((answered) => {
        lastSocket.addEventListener("message", ({data}) => JSON.parse(data).id === 0 && answered());
        lastSocket.send(JSON.stringify({type: "ping", id: 0}));
    })""")
    await asyncio.to_thread(player.do, "info")
    return player.state


async def places(visitor, selector):
    return await visitor.page.locator(selector).evaluate_all(
        "all => all.map((one) => one.getBoundingClientRect()).map((box) => [box.x, box.y + scrollY, box.width])"
    )


async def in_view(visitor, *selectors):
    """The first and the last match of each are whole on the screen, with no scrolling."""
    for selector in selectors:
        found = visitor.page.locator(selector)
        for element in (found.first, found.last):
            await expect(element).to_be_in_viewport(ratio=0.97)
    assert await visitor.fits_the_screen()
