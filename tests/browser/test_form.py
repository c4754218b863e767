"""The settings form, and the word list in it."""

from playwright.async_api import expect

from shared.protocol.word_files import SENT_FILE_BYTES
from tests.support.wire import Player

TABLE = b"English;Spanish\nkitchen;cocina\nwindow;ventana\ngarden;huerto\n"


async def shows(visitor, *labels):
    await expect(visitor.page.locator("#main-settings .setting label:visible")).to_have_text(labels)


async def test_only_what_applies_is_shown_and_a_race_brings_bots(visit):
    ann = await visit(locale="es-MX")
    await ann.page.evaluate("localStorage['hangman:/:locale'] = '\"en\"'")
    await ann.page.reload()
    await ann.set_up("Ann", "Play alone", turn_seconds=9999)
    await expect(ann.page.locator("#more-settings fieldset").first).to_be_in_viewport()
    await expect(ann.page.locator("#setting-pack > option")).to_contain_text(["My own list", "Español"])
    await shows(ann, "Words", "Mode", "Rounds", "Lives", "Bots")
    await ann.page.check("#setting-play [value=teams]")
    await shows(ann, "Teams", "Words", "Mode", "Rounds", "Lives", "Bots", "Bot level")
    await ann.page.check("#setting-play [value=race]")
    await expect(ann.page.locator("#setting-turn_seconds")).to_be_hidden()
    await expect(ann.page.locator("#setting-word_seconds")).to_be_visible()
    await ann.confirm()
    await expect(ann.page.locator("#boards > li")).to_have_count(4)


async def test_a_list_is_corrected_hidden_kept_and_changed_for_a_pack(visit, site, tmp_path):
    ann = await visit()
    page = ann.page
    await ann.set_up("Ann", "Run a lesson")
    await page.click("#setup-go")
    await ann.sees("#setup-error", "Paste your list")
    await page.fill("#pasted", "otter\nbadger")
    await ann.sees("#word-count", "2 words")

    (tmp_path / "huge.txt").write_bytes(b"a" * (SENT_FILE_BYTES + 1))
    await page.set_input_files("#word-file", tmp_path / "huge.txt")
    await ann.sees("#list-error", "over 4 MB")
    await page.click("#remove-file")
    await ann.sees("#word-count", "2 words")
    await expect(page.locator("#pasted")).to_have_value("otter\nbadger")

    words = ("".join(chr(ord("a") + int(digit)) for digit in str(number)) for number in range(100_000, 115_000))
    await ann.choose_file("in two parts.txt", "\n".join(words).encode("utf-16"))
    await ann.sees("#word-count", "5,000 words")
    await ann.sees("#word-notes", "random sample")
    await expect(page.locator("#setting-rounds")).to_have_value("50")
    await expect(page.locator("#list-text")).not_to_have_attribute("open", "")

    await ann.choose_file("week 3.csv", TABLE)
    await ann.sees("#word-count", "3 words")
    await ann.sees("#close-call", "Words to spell: English. Hints: Spanish.")
    await expect(page.locator("#close-call")).to_be_in_viewport(ratio=0.97)
    assert "cocina" not in await page.inner_text("#setup")
    await ann.press("Check the columns")
    await page.select_option("#word-column", label="Spanish")
    await expect(page.locator("td.as-word")).to_have_text(["cocina", "ventana", "huerto"])
    await ann.press("Swap words and hints")
    await expect(page.locator("td.as-word")).to_have_text(["kitchen", "window", "garden"])
    await ann.press("Swap words and hints")
    await expect(page.locator("td.as-hint")).to_have_text(["kitchen", "window", "garden"])
    await ann.confirm()
    await ann.sees("#summary", "Match of 3 words")

    await ann.press("Settings")
    await ann.sees("#word-count", "The room has a list of 3 words")
    assert "cocina" not in await page.inner_text("#setup")
    await page.select_option("#setting-pack", "animals")
    await ann.confirm()
    await ann.sees("#summary", "Animals")

    await page.reload()
    await ann.press("Settings")
    await page.select_option("#setting-pack", label="My own list")
    await page.select_option("#kept-lists", "week 3")
    await ann.sees("#word-count", "3 words")
    await expect(page.get_by_label("Word 1")).to_have_value("cocina")
    assert "cocina" not in await page.inner_text("#setup")
    await ann.confirm()
    await ann.sees("#summary", "Own list of 3 words")

    await ann.press("Settings")
    await page.click("#list-text summary")
    await page.fill("#pasted", "otter\nbadger")
    await page.evaluate("document.getElementById('setup-form').requestSubmit()")  # before the list has been checked
    await ann.sees("#summary", "Match of 2 words")

    with Player(site.url, "Bob").join(ann.code) as bob:
        await ann.press("Start the game")
        await ann.press("Host")
        await page.click("#host-settings")
        await ann.choose_file("week 4.txt", b"ox\nelk\nyak")
        await ann.confirm()
        await ann.press("Start the new list")
        state = bob.wait_for(lambda state: state["round"] and state["round"]["letters"] <= 3)
        assert (state["match_round"], state["match_rounds"]) == (1, 3)
