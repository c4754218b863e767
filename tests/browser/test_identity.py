"""Who a player is: on a shared device, on another one, and after an upgrade."""

import json
import re
from base64 import urlsafe_b64encode

from playwright.async_api import expect

from tests.browser.school import saves, shown_key
from tests.support.wire import Player

TOKEN = "a-token-of-a-released-page-000001"


async def has_played(visitor, words):
    await visitor.press("Your record")
    await expect(visitor.page.locator("#totals li").first).to_have_text(f"{words}Played")


async def stores(visitor, kept):
    """As the released pages write it."""
    entries = {f"hangman:/:{key}": json.dumps(value) for key, value in kept.items()}
    await visitor.page.evaluate("entries => Object.assign(localStorage, entries)", entries)
    await visitor.page.reload()


async def test_a_nameless_daily_word_is_asked_after_and_its_address_lasts(visit):
    ann = await visit()
    await ann.page.select_option("#daily-pack", "animals")
    await ann.page.click("#play-daily")
    await ann.page.click("#keys button >> text=Q")
    guessed = ann.page.get_by_role("button", name="Q, a")  # a hit or a miss, by the day
    await expect(guessed).to_be_visible()
    assert ann.code == "daily=animals"
    await ann.page.go_back()
    await ann.sees("#daily-title", "Animals")
    await ann.page.go_forward()
    await expect(guessed).to_be_visible()
    assert ann.code == "daily=animals"

    for name, answer, count in (("Bob", "No, someone else", 0), ("Ann", "Yes, that was me", 1)):
        await ann.page.goto(ann.page.url.partition("#")[0])
        await ann.page.fill("#name", name)
        await ann.press("Your record")
        await ann.press(answer)
        await ann.press("Close")
        await ann.page.click("#play-daily")
        await ann.sees("#status", "Your turn")
        await expect(guessed).to_have_count(count)


async def test_the_ways_back_are_those_that_work(visit, site):
    with Player(site.url, "Sam").create() as host:
        sam = await visit(f"#{host.room}")
        await sam.join("Sam")
        await sam.press("Join as Sam 2")
        await sam.sees("#headcount", "2 players")
        link, home = sam.page.url, sam.page.url.partition("#")[0]
        await sam.page.goto("about:blank")
        await sam.page.goto(link)
        await sam.join("Sam 2")
        await sam.sees("#headcount", "2 players")

        await sam.page.goto(home)
        lessons = []
        for _ in range(2):
            await sam.set_up("Sam", "Run a lesson", pack="english", locked=True)
            await sam.confirm()
            lessons.insert(0, f"Back to room {sam.code} as Sam")
            await sam.page.goto(home)
        await expect(sam.page.locator("#seats button")).to_have_text(lessons)

        host.do("kick", player=host.wait_for(lambda state: len(state["players"]) == 2)["players"][1]["id"])
        await sam.page.goto("about:blank")
        await sam.page.goto(link)
        await sam.sees("#name-label", "Your name")
        await expect(sam.page.locator("#seats button")).to_have_count(0)


async def test_what_the_released_pages_stored_opens_whole_and_a_key_displaces_nobody(visit, site):
    with Player(site.url, "Ann Lee", TOKEN).create() as before:
        before.do("start")
        before.do("solve", word="cabbage")
    ann = await visit(locale="fr")
    seat = {"room": before.room, "name": "Ann Lee", "watch": False}
    await stores(
        ann,
        {
            "name": "Ann Lee",
            "token:annlee": TOKEN,
            "seat": seat,
            "seats": [seat | {"identity": "Ann Lee"}],
            "locale": "en",
            "daily": "german",
            "solo": {"pack": "food", "lives": 9, "picture": "snowman", "turn_seconds": 0, "bots": 2, "level": "hard"},
            "lists": [{"name": "week 3", "words": ["otter\tit swims", "badger"]}],
        },
    )
    await ann.sees("#daily-title", "Deutsch")
    await ann.press("Play alone")
    for setting, value in {"pack": "food", "lives": "9", "picture": "snowman", "bots": "2", "level": "hard"}.items():
        await expect(ann.page.locator(f"#setting-{setting}")).to_have_value(value)
    await ann.press("Cancel")
    await has_played(ann, 1)
    await ann.press("Another device")
    exported = json.loads((await saves(ann, "Export my saved lists")).read_text())["hangman_lists"]
    assert [tuple(row.values()) for row in exported] == [("week 3", "otter", "it swims"), ("week 3", "badger", "")]

    await ann.page.fill("#pasted-key", "BCDF")
    await ann.press("Use it")
    await ann.sees("#toast", "That is not a key")
    await ann.page.fill("#pasted-key", urlsafe_b64encode(b"the-token-of-another-device\nAnn Lee").decode().strip("="))
    await ann.press("Use it")
    await ann.sees("#question-text", "is kept as Ann Lee 2")
    await ann.press("Play as Ann Lee")
    await ann.sees("#toast", "You are now Ann Lee")
    await has_played(ann, 0)
    await ann.press("Close")
    await ann.page.fill("#name", "Ann Lee 2")
    await has_played(ann, 1)
    await ann.press("Close")
    await ann.press(f"Back to room {before.room} as Ann Lee")
    await ann.sees("#streak", "Streak 1")


async def test_a_record_goes_from_a_terminal_to_a_page_and_back(visit, site, piped, tmp_path):
    piped("join", site.address, "--new", "--name", "Zoë", lines=["/start", "/solve cabbage", "/quit"])
    link = re.search(r"#key=\S+", piped("key", site.address, "--name", "Zoë").stdout)[0]

    zoe = await visit(link)
    await zoe.sees("#question-title", "Play as Zoë on this device?")
    assert "key" not in zoe.page.url
    assert await zoe.page.evaluate("localStorage.length") == 0
    await zoe.press("Play as Zoë")
    await expect(zoe.page.locator("#name")).to_have_value("Zoë")
    await zoe.press("Play alone")
    await zoe.confirm()
    await zoe.solve("cabbage")
    await zoe.sees("#streak", "Streak 2")
    await zoe.press("No thanks")
    await has_played(zoe, 2)
    await zoe.press("Another device")

    another_account = {"XDG_DATA_HOME": str(tmp_path / "another")}
    piped("key", site.address, "--use", await shown_key(zoe), env=another_account)
    record = piped("stats", site.address, env=another_account).stdout
    assert re.search(r"Played\W+2\b", record), record
