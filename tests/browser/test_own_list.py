"""One's own word list on the page: seen, mended, hidden, saved and exported."""

import json

from playwright.async_api import expect

from shared.wordlist import read_file
from tests.support.documents import xlsx

SAVED = "JSON.parse(localStorage.getItem('hangman:/:lists'))"


async def saved(visitor):
    return {each["name"]: each["words"] for each in await visitor.page.evaluate(SAVED)}


async def cells(visitor):
    return await visitor.page.locator("#word-rows textarea").evaluate_all("all => all.map((cell) => cell.value)")


async def test_a_list_is_mended_in_its_table_and_a_cancelled_one_is_not_played(visit):
    ann = await visit()
    page = ann.page
    await ann.set_up("Ann", "Run a lesson")
    await ann.choose_file("letter.txt", "piñata-toy\nisland-land\nMrs Green".encode("cp850"))
    await ann.sees("#word-notes", "not Unicode")
    await page.click("#show-list")
    await page.select_option("#encoding", "CP850")
    await page.fill("#separator", "-")
    await expect(page.get_by_label("Hint 1")).to_have_value("toy")
    assert await cells(ann) == ["piñata", "toy", "island", "land", "Mrs Green", ""]

    await ann.press("Remove Mrs Green")
    await page.get_by_label("Hint 2").fill("land in\tthe sea")
    await ann.press("Add a word")
    await page.keyboard.type("1234\na number")
    await ann.sees("#word-count", "3 words")
    await expect(page.locator("#separator")).to_be_disabled()
    assert await ann.fits_the_screen()
    await page.click("#setup-go")
    await ann.sees("#setup-error", "3")
    await page.get_by_label("Word 3").fill("seven")
    await ann.confirm()
    await ann.sees("#summary", "Own list of 3 words")
    assert await saved(ann) == {"letter": ["piñata\ttoy", "island\tland in the sea", "seven\ta number"]}

    await ann.press("Settings")
    await ann.choose_file("long.txt", "\n".join(f"w{number}x" for number in range(2000)).encode())
    await ann.sees("#word-count", "2,000 words")
    await page.click("#show-list")
    await ann.press("Later rows")
    await expect(page.get_by_label("Word 26")).to_have_value("w25x")
    await page.fill("#find-word", "W1999")
    await ann.press("Remove w1999x")
    await page.keyboard.press("Escape")
    await ann.press("Settings")
    await ann.sees("#word-count", "The room has a list of 3 words")
    await ann.confirm()
    await ann.sees("#summary", "Own list of 3 words")
    await ann.press("Settings")
    await ann.press("Bring back the list")
    await ann.sees("#word-count", "1,999 words")


async def test_sheets_are_saved_apart_unseen_and_go_to_another_device(visit, tmp_path):
    book = xlsx(Pets=[["gecko", "it climbs"], ["Gecko", "again"]], Wild=[["otter", "it swims"], ["Otter", "again"]])
    # As a release saved it. The reader would take these for a header, a comment and two words.
    old = ["Word\thint", "# one", "salt, pepper, oil, lime"]
    ann = await visit()
    await ann.page.evaluate(
        "(lists) => localStorage.setItem('hangman:/:lists', lists)", json.dumps([{"name": "a – Pets", "words": old}])
    )
    await ann.set_up("Ann", "Run a lesson")
    await ann.choose_file("a.xlsx", book)
    await ann.sees("#word-notes", "1 note quotes the list")
    await ann.confirm()
    await ann.press("Settings")
    await ann.choose_file("a.xlsx", book)
    await ann.page.select_option("#sheet", "Wild")
    await expect(ann.page.locator("#list-name")).to_have_value("a – Wild")
    assert "otter" not in (await ann.page.inner_text("#setup")).lower()
    await expect(ann.page.locator("#word-table")).to_be_hidden()
    await ann.confirm()
    lists = {"a – Wild": ["otter\tit swims"], "a – Pets (2)": ["gecko\tit climbs"], "a – Pets": old}
    assert await saved(ann) == lists

    await ann.press("Settings")
    async with ann.page.expect_download() as download:
        await ann.page.click("#export-lists")
    await (await download.value).save_as(exported := tmp_path / "lists.json")
    assert read_file(exported).lines() == [entry for words in lists.values() for entry in words]

    bob = await visit()
    await bob.set_up("Bob", "Run a lesson")
    await bob.choose_file("lists.json", exported.read_bytes())
    await bob.page.select_option("#kept-lists", "a – Pets")
    assert list((await saved(bob)).items()) == list(lists.items())
    assert await cells(bob) == ["Word", "hint", "# one", "", "salt, pepper, oil, lime", ""]
