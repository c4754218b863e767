"""Playing later: a week's homework on a clock that the test moves, and a word between friends."""

import pytest
from playwright.async_api import expect

from shared.limits import TITLE_CHARS
from tests.browser.school import LAPTOP, School, csv_lines, reads, saves, shown_key, shows_table, types
from tests.support.wire import Player

DAY = 24 * 60 * 60
# Finding a word scores 150, with 10 for each of the 2 lives that is left. Losing it scores 5 a cell.
ROWS = [
    "1,island,land in the sea,Ben,0,0,yes,160,iland",
    "1,island,land in the sea,Eve,0,0,yes,170,",
    "1,island,land in the sea,Mia,0,0,yes,170,",
    "1,island,land in the sea,Tom,0,0,yes,170,",
    "2,café,a place for tea,Ben,0,0,yes,170,",
    "2,café,a place for tea,Mia,2,1,yes,160,",
    "2,café,a place for tea,Tom,1,0,no,5,cafe; caffé",
]
# Found, right first time, and misses. The school's clock starts on 15 January at eight.
WORDS_ON_SCREEN = ["café | 2 of 3 | 1 | 1 | a place for tea", "island | 4 of 4 | 3 | 0 | land in the sea"]
PUPILS_ON_SCREEN = [
    "Ben | 2 of 2 | 1 | 0 | Began 16 Jan, 8:00 | Wrote “iland” for “island”",
    "Eve | 1 of 1 | 1 | 0 | not finished | Began 18 Jan, 8:00",
    "Mia | 2 of 2 | 1 | 1 | Began 16 Jan, 8:00",
    "Tom | 1 of 2 | 1 | 0 | Began 18 Jan, 8:00 | Wrote “cafe” for “café” | Wrote “caffé” for “café”",
]


@pytest.fixture
def site(tmp_path):
    school = School(tmp_path / "store.db")
    yield school
    school.stop()


def fragment(link):
    return "#" + link.partition("#")[2]


async def takes_key(visit, link, name, **device):
    visitor = await visit(fragment(link), **device)
    await visitor.press(f"Play as {name}")
    await expect(visitor.page.locator("#name")).to_have_value(name)
    return visitor


async def test_a_week_of_homework(visit, site, network, open_terminal):
    internet = await network()
    teacher = await visit(through=internet, timezone_id="UTC")
    await teacher.set_up("Ms Lee", "Run a lesson", order="listed", hint_at="start", lives=2)
    await teacher.choose_file("week 3.csv", "Word;Hint\nisland;land in the sea\ncafé;a place for tea\n".encode())
    await teacher.page.check("#setting-when [value=homework]")
    await teacher.sees("#main-settings", "another name gets another try")
    await expect(teacher.page.locator("#setting-play")).to_be_hidden()
    await teacher.page.check("#setting-speak")
    await teacher.sees("#main-settings", "each word is sent to the pupil's device")
    await teacher.page.uncheck("#setting-speak")
    await teacher.page.fill("#setting-days", "7")
    await teacher.page.click("#setup-go")
    await teacher.sees("#share-facts", "2 words · Open until Jan 22, 2027")
    await expect(teacher.page.locator("#share-card canvas")).to_be_visible()
    link = fragment(await teacher.page.inner_text("#share-card .link"))
    await teacher.press("Keep my key")
    teachers_key = await shown_key(teacher)
    await teacher.page.context.close()

    await site.wait(DAY)
    mia = await visit(link, through=internet)
    await mia.sees("#invited", "Homework from Ms Lee")
    await mia.join("Mia")
    await mia.solve("island")
    await mia.page.click("#start")
    await mia.sees("#progress", "2 of 2")
    await mia.page.keyboard.type("cz")
    await mia.sees("#misses", "Z")
    await mia.page.goto(mia.page.url.partition("#")[0])
    await mia.sees("#seats", "Go on as Mia: week 3")
    await mia.press("Your record")
    await mia.press("Another device")
    mias_key = await shown_key(mia)
    await mia.page.context.close()
    with Player(site.url, "Ben").join(link[1:]) as ben:
        for answer in ("iland", "island"):
            ben.do("solve", word=answer)

    await site.restart(after_seconds=2 * DAY)
    mia = await takes_key(visit, mias_key, "Mia")
    await mia.page.fill("#code", link)
    await mia.press("Join")
    await mia.sees_word("c???")
    await mia.sees("#misses", "Z")
    await mia.solve("café")
    await expect(mia.page.locator("#closing-words bdi")).to_have_text(["island", "café"])
    assert "Ben" not in await mia.page.text_content("body")

    tom = open_terminal("join", internet.address, link[1:], "--name", "Tom", "--plain", rows=200)
    await reads(tom, "land in the sea")
    await types(tom, ("/solve island", "The word was island"), ("/start", "a place for tea"), ("c", "guessed c"))
    await types(tom, ("/solve cafe", "cafe is not"), ("/solve caffé", "caffé is not"))
    # Practice changes nothing in the report, and neither does a second go at a word on a new device.
    await types(tom, ("/start", "Practice"), ("/solve café", "Practice done"))
    for name, answers in (("Ben 2", ["island", "café"]), ("Eve", ["island"]), ("Rude", ["island"])):
        with Player(site.url, name).join(link[1:]) as pupil:
            for answer in answers:
                pupil.do("solve", word=answer)
                pupil.ask("start")

    await site.wait(5 * DAY)
    await mia.page.goto("about:blank")
    await mia.page.goto(f"http://hangman.test:{site.port}/{link}")
    await mia.sees("#entry-error", "has ended")
    teacher = await takes_key(visit, teachers_key, "Ms Lee", viewport=LAPTOP, locale="en-GB", timezone_id="UTC")
    await teacher.press("Sent words and reports")
    await teacher.sees("#challenges", "week 3Finished: 3 of 62 words · Ended on 22 Jan 2027")
    await teacher.page.click("#challenges button")
    await teacher.press("Ben seems to be back on another device")
    await teacher.page.click("#report-players >> text=Rude")
    await teacher.page.click("#remove")
    await teacher.page.click("#answers .bad")
    await teacher.sees("#report-steps", "Let removed people back in")
    await shows_table(teacher, "#report-players", PUPILS_ON_SCREEN)
    await shows_table(teacher, "#report-words", WORDS_ON_SCREEN)
    assert csv_lines(await saves(teacher, "Save as CSV")) == ROWS


async def test_a_word_is_sent_played_sent_back_and_withdrawn(visit):
    gran = await visit()
    await gran.page.fill("#name", "Gran")
    await gran.press("Send a word")
    await gran.page.keyboard.type("1234\n")
    await expect(gran.page.locator("#send-error")).to_have_text("A word needs at least one letter.")
    await gran.page.fill("#sent-word", "otter")
    await gran.page.fill("#sent-hint", "it swims")
    await gran.press("Get the link")
    link = fragment(await gran.page.inner_text("#share-card .link"))
    await gran.press("Done")

    kit = await visit(link)
    await kit.sees("#invited", "Gran has a word for you")
    await kit.join("Kit")
    await kit.sees("#hint", "it swims")
    await kit.page.keyboard.type("zoter")
    await kit.press("Send a word back")
    await kit.sees("#send-title", "Send a word back to Gran")
    await kit.page.keyboard.type("badger\n")
    answer = fragment(await kit.page.inner_text("#share-card .link"))

    await gran.press("Sent words and reports")
    await gran.sees("#challenges", "otterFinished: 1 of 1")
    await gran.page.click("#challenges button")
    await expect(gran.page.locator("#report-players tbody td")).to_contain_text(["Kit", "1 of 1", "0", "1"])
    await gran.press("Delete")
    await gran.page.click("#answers .bad")
    await gran.sees("#no-reports", "Nothing is here yet")
    await kit.sees("#entry-error", "withdrawn")
    await gran.page.evaluate("link => location.hash = link", answer)
    await gran.sees("#invited", "Kit has a word for you")


async def test_a_notice_is_shown_on_top_and_outlasts_its_dialog(visit):
    teacher = await visit()
    page = teacher.page
    await teacher.set_up("Ms Lee", "Run a lesson")
    await teacher.choose_file("week 3.txt", b"otter")
    await page.check("#setting-when [value=homework]")
    await page.click("#setup-go")
    await teacher.press("Done")
    await teacher.press("Sent words and reports")
    await page.click("#challenges button")
    await teacher.press("Show the link")
    await teacher.press("Copy link")
    await teacher.sees("#share-link #toast", "Copied")

    await page.reload()
    await teacher.set_up("Ms Lee", "Run a lesson")
    await teacher.choose_file("week 3.txt", b"badger")
    await teacher.confirm()
    await teacher.sees("#toast", "week 3 (2)")


async def test_homework_takes_its_title_only_from_a_list_that_has_a_name(visit):
    teacher = await visit()
    page = teacher.page
    await teacher.set_up("Ms Lee", "Run a lesson")
    await page.fill("#pasted", "otter\nbadger")
    await page.check("#setting-when [value=homework]")
    await page.click("#setup-go")
    await teacher.sees("#share-facts", "2 words")
    await expect(page.locator("#share-title")).to_have_text("Homework")
    await teacher.press("Done")

    name = "Year 4 spelling, autumn term, week 3: silent letters and double consonants"
    await teacher.set_up("Ms Lee", "Run a lesson")
    await teacher.choose_file(f"{name}.txt", b"island")
    await page.check("#setting-when [value=homework]")
    await page.click("#setup-go")
    await teacher.sees("#share-title", name[:TITLE_CHARS])
