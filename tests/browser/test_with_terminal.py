"""A browser and a terminal at one table."""

import asyncio

from playwright.async_api import expect

MARKUP = "<b>&lt;<img src=x>\"'"


def reads(terminal, *texts):
    """In a thread, because a terminal that nobody reads fills up and stops its program."""
    return asyncio.create_task(asyncio.to_thread(terminal.wait_for, *texts))


async def test_a_word_a_reload_and_a_vote(visit, site, open_terminal):
    ann = await visit()
    await ann.open_room("Ann")
    terminal = open_terminal("join", site.address, ann.code, "--name", MARKUP)
    await reads(terminal, "Ann")
    reading = reads(terminal, "got it")
    await expect(ann.page.locator("#players bdi")).to_have_text(["Ann", MARKUP])
    await ann.press("Start the game")
    await ann.page.get_by_role("button", name="A", exact=True).click()
    await ann.sees("#status", f"{MARKUP}'s turn")
    await ann.page.keyboard.press("z")
    await ann.sees("#toast", f"It is {MARKUP}'s turn")
    terminal.enter("b")
    await ann.sees_word("?abba??")

    await ann.page.reload()
    await ann.sees_word("?abba??")
    await ann.sees("#status", "Your turn")
    await expect(ann.page.locator("#players li > b span").first).to_have_text("20")
    terminal.enter("/say <script>alert(1)</script>")
    await ann.sees("#feed", "<script>alert(1)</script>")
    await ann.press("Chat")
    await ann.page.fill("#line", "got it")
    await ann.press("Send")
    await reading
    await ann.press("Close")
    await ann.solve("cabbage")
    await reads(terminal, "cabbage")
    await expect(ann.page.locator("body img, body script")).to_have_count(0)
    assert await ann.fits_the_screen()

    reading = reads(terminal, "one more")
    terminal.enter("yes")
    await ann.sees("#detail", "1 yes")
    await ann.press("Play again")
    await ann.sees_word("???????")
    await ann.press("Chat")
    await ann.page.fill("#line", "one more")
    await ann.press("Send")
    await reading
