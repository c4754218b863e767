"""A whole lesson, through real pages and a terminal. Every figure was worked out from the rules beforehand."""

import pytest
from playwright.async_api import expect
from python_calamine import CalamineWorkbook

from tests.browser.school import LAPTOP, School, csv_lines, reads, saves, shows_table, types
from tests.support.wire import Player

LIST = "Word;Hint\nélève;a pupil\nisland;land in the sea\nlibrary;it lends books\n"
BO = "Bo;=1+1;"
# Finding a word scores 100, with 10 for each life left out of 7, and 50 for being first or 30 for being second.
# A board that does not find it scores 5 a cell. Guesses and misses count letters only.
ROWS = [
    [1, "élève", "a pupil", BO, 0, 0, "yes", 190, "elévé"],
    [1, "élève", "a pupil", "Max", 0, 0, "no", 0, ""],
    [1, "élève", "a pupil", "Mia", 0, 0, "yes", 220, ""],
    [2, "island", "land in the sea", BO, 0, 0, "yes", 200, "iland; islannd"],
    [2, "island", "land in the sea", "Max", 0, 0, "no", 0, ""],
    [2, "island", "land in the sea", "Mia", 1, 1, "yes", 190, ""],
    [3, "library", "it lends books", BO, 1, 0, "no", 10, "libarry"],
    [3, "library", "it lends books", "Lena", 0, 0, "yes", 220, ""],
    [3, "library", "it lends books", "Max", 0, 0, "no", 0, ""],
    [3, "library", "it lends books", "Mia", 0, 0, "yes", 200, ""],
]
# Found, right first time, and misses.
WORDS_ON_SCREEN = [
    "library | 2 of 4 | 2 | 0 | it lends books",
    "island | 2 of 3 | 0 | 1 | land in the sea",
    "élève | 2 of 3 | 1 | 0 | a pupil",
]
PUPILS_ON_SCREEN = [
    f"{BO} | 2 of 3 | 0 | 0 | Wrote “elévé” for “élève” | Wrote “iland” for “island” | Wrote “islannd” for “island”"
    " | Wrote “libarry” for “library”",
    "Lena | 1 of 1 | 1 | 0",
    "Max | 0 of 3 | 0 | 0 | Never guessed",
    "Mia | 3 of 3 | 2 | 1",
]
OVERVIEW = [
    ["Name", "Words", "Found", "Right first time", "Misses", "Points", "élève", "island", "library"],
    [BO, 3, 2, 0, 0, 400, "✓\nelévé", "✓\niland\nislannd", "✗\nlibarry"],
    ["Lena", 1, 1, 1, 0, 220, "", "", "✓"],
    ["Max", 3, 0, 0, 0, 0, "✗", "✗", "✗"],
    ["Mia", 3, 3, 2, 1, 610, "✓", "✓ 1", "✓"],
]


@pytest.fixture
def site(tmp_path):
    school = School(tmp_path / "store.db")
    yield school
    school.stop()


async def ends_word(teacher):
    await teacher.press("End word")
    await teacher.page.click("#answers button >> nth=0")
    await expect(teacher.page.locator("#skip")).to_have_text("Next word")


async def checks_the_report(teacher):
    await shows_table(teacher, "#report-words", WORDS_ON_SCREEN)
    await shows_table(teacher, "#report-players", PUPILS_ON_SCREEN)
    in_csv = [",".join(map(str, row)).replace(BO, "Bo;'=1+1;") for row in ROWS]
    assert csv_lines(await saves(teacher, "Save as CSV")) == in_csv
    with (await saves(teacher, "Save for Excel")).open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    overview, details = (book.get_sheet_by_name(name).to_python() for name in ("Overview", "Details"))
    assert (overview[0][0], overview[4:9], sorted(details[1:])) == ("week 3", OVERVIEW, ROWS)


async def test_from_the_list_to_the_report(visit, site, network, open_terminal):
    laptop_wifi, class_wifi = await network(), await network()
    teacher = await visit(through=laptop_wifi, viewport=LAPTOP)
    await teacher.set_up("Teacher", "Run a lesson", order="listed", hint_at="start")
    await teacher.choose_file("week 3.csv", LIST.encode())
    await teacher.confirm()
    bo = open_terminal("join", class_wifi.address, teacher.code, "--name", BO, "--plain", rows=200)
    mia = await visit(f"#{teacher.code}", through=class_wifi)
    await mia.join("Mia")
    with Player(site.url, "Max").join(teacher.code), Player(site.url, "Lenna") as lena:
        await expect(teacher.page.locator("#headcount")).to_contain_text("3 players")
        await teacher.press("Start the game")
        await mia.solve("élève")
        await mia.sees("#status", "Place 1")
        await reads(bo, "a pupil")
        await types(bo, ("/solve elévé", "elévé is not the word"), ("/solve élève", "(+190)"))
        await ends_word(teacher)
        await mia.page.context.close()
        await reads(bo, "Mia lost the connection")

        await teacher.press("Next word")
        await reads(bo, "land in the sea")
        mia = await visit(f"#{teacher.code}", through=class_wifi)
        await mia.join("Mia")
        await mia.press("Join as Mia 2")
        await mia.sees("#hint", "land in the sea")
        assert await mia.page.evaluate("JSON.parse(sessionStorage['hangman:/:seat']).name") == "Mia 2"
        await teacher.press("Mia seems to be back on another device")
        await expect(teacher.page.locator("#offers")).to_be_empty()
        laptop_wifi.cut()
        await types(bo, ("/solve iland", "iland is not"), ("/solve islannd", "islannd is not"))
        await types(bo, ("/solve island", "(+200)"))
        await mia.page.keyboard.press("z")
        await mia.sees("#misses", "Z")
        await mia.solve("island")
        await mia.sees("#status", "Place 2")
        await reads(bo, "Teacher lost the connection")
        await expect(mia.page.locator("#show-host")).to_be_hidden()
        laptop_wifi.mend()
        await reads(bo, "Teacher is back")
        await ends_word(teacher)

        await teacher.press("Next word")
        await reads(bo, "it lends books")
        lena.join(teacher.code).do("solve", word="library")
        await mia.solve("library")
        await mia.sees("#status", "Place 2")
        await types(bo, ("r", "guessed r"), ("/solve libarry", "libarry is not"))
        await ends_word(teacher)
        await teacher.press("Next word")
        await teacher.sees("#podium .place-1", "Mia")
        lena.do("leave")

        await expect(teacher.page.locator("#report")).to_be_hidden()
        await teacher.page.click("#lesson-report")
        await teacher.page.click("#report-players >> text=Lenna")
        await teacher.page.fill("#new-name", "Lena")
        await teacher.press("Rename")
        await expect(teacher.page.locator("#report-players bdi")).to_have_text([BO, "Lena", "Max", "Mia"])
        await checks_the_report(teacher)
        await teacher.press("Play the missed words again")
        await mia.sees_word("???????")  # library alone, since only Max did not find the others
        await teacher.press("Host")
        await teacher.press("Stop the match")
        await teacher.page.click("#answers button >> nth=0")

        await teacher.press("Set homework")
        await teacher.sees("#answers", "The whole list (3)")
        await teacher.press("The missed words (1)")
        await teacher.sees("#share-title", "week 3")
        homework = (await teacher.page.inner_text("#share-card .link")).partition("#")[2]
        state = lena.join(homework).state
        assert (state["round"]["hint"], state["challenge"]["total"]) == ("it lends books", 1)
        assert state["settings"]["strict"] and state["settings"]["lesson"]
        await teacher.page.emulate_media(media="print")
        await expect(teacher.page.locator("main:visible, button:visible")).to_have_count(0)
        await expect(teacher.page.locator("#share-card canvas")).to_be_visible()
        await teacher.page.emulate_media(media="screen")
        await teacher.press("Done")

    # The page cannot know whether a download was cancelled, so saving closes nothing.
    await teacher.press("Menu")
    await teacher.press("Leave the room")
    await saves(teacher, "Save the report first")
    await teacher.sees("#question-text", "A copy of the report stays in this browser")
    await expect(mia.page.locator("#room")).to_be_visible()
    await teacher.press("Close the room")
    await mia.sees("#entry-error", "The lesson is over")
    await reads(bo, "The lesson is over")

    await teacher.page.reload()
    await teacher.press("Sent words and reports")
    await teacher.page.click("#copies button")
    await checks_the_report(teacher)
    await teacher.press("Delete")
    await teacher.page.click("#answers .bad")
    await expect(teacher.page.locator("#copies li")).to_have_count(0)
    assert "Lena" not in await teacher.page.evaluate("JSON.stringify(localStorage)")
