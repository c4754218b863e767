"""Whole games, on a 320 px phone unless a test says otherwise."""

import shutil
import subprocess

import pytest
from playwright.async_api import expect

from tests.browser.visitor import HOST


async def test_alone_with_the_physical_keyboard_and_a_screen_reader(visit):
    ann = await visit()
    assert not await ann.page.evaluate("isSecureContext")
    await ann.open_room("Ann", "Play alone")
    await ann.hears("blank, blank, blank, blank, blank, blank, blank. 7 lives left. Your turn")

    await ann.page.keyboard.type("Abrstln")  # faster than the server answers
    await ann.sees("#hint", "a leafy vegetable")
    await ann.sees_word("?abba??")
    await ann.hears("Ann guessed N: a miss. The word, 7 characters: blank, A, B, B, A, blank, blank. 2 lives left.")
    await expect(ann.page.locator("#gallows path:not(.gone)")).to_have_count(5 + 5)
    last_key = await ann.page.get_by_role("button", name="Z", exact=True).bounding_box()
    assert min(last_key["width"], last_key["height"]) >= 40
    assert last_key["y"] + last_key["height"] <= 568

    await ann.page.keyboard.press("r")
    await ann.sees("#toast", "already guessed")
    await ann.page.keyboard.press("Enter")
    await ann.page.keyboard.type("CABBAGE\n")
    await ann.sees("#streak", "Streak 1")

    await ann.press("No thanks")
    await ann.press("Your record")
    await ann.page.click("#stats [data-leaders]")
    await ann.sees("#leader-rows .mine", "Ann")
    await ann.press("Close")
    await ann.page.fill("#name", "The next child")
    await ann.press("Your record")
    await ann.page.click("#stats [data-leaders]")
    await expect(ann.page.locator("#leader-rows tr:not(.mine)")).to_contain_text("Ann")
    await ann.page.keyboard.press("Escape")
    await ann.page.fill("#name", "Ann")
    await ann.press("Your record")
    await expect(ann.page.locator("#totals li").first).to_have_text("1Played")
    await expect(ann.page.locator("#miss-bars tr", has_text="5 misses")).to_have_text("5 misses1")
    await ann.press("Close")
    await ann.press("Play alone")
    await ann.confirm()
    await ann.solve("cabbage")
    await ann.sees("#streak", "Streak 2")


async def test_a_match_on_a_projector(visit, site, tmp_path):
    teacher = await visit(viewport={"width": 1280, "height": 720}, color_scheme="dark")
    await teacher.set_up("Teacher", "Open a room", watch=True, picture="snowman", rounds=2, password="otter")
    await teacher.page.select_option("#setting-pack", label="My own list")
    await teacher.choose_file("week 3.csv", "Word;Hint\r\ncafé;a place for tea\r\n1234;a number\r\n".encode("cp1252"))
    await teacher.sees("#word-count", "1 word")
    await expect(teacher.page.locator("#quoting-notes")).to_contain_text("1234")
    await teacher.confirm()

    pupil = await visit()
    await pupil.page.fill("#name", "Zoë")
    await pupil.press(teacher.code)
    await pupil.sees("#entry-error", "needs a password")
    await pupil.page.keyboard.type("otter\n")
    await pupil.sees("#status", "Waiting for Teacher")
    await expect(pupil.page.locator("#start, #configure, #bots").locator("visible=true")).to_have_count(0)

    await teacher.press("Start the game")
    await pupil.page.get_by_role("button", name="E", exact=True).click()
    await teacher.sees_word("???é")
    await expect(teacher.page.locator("#snowman")).to_be_visible()
    await expect(teacher.page.locator("#gallows")).to_be_hidden()
    await teacher.page.screenshot(path=tmp_path / "projector.png")

    await pupil.solve("cafe")
    await teacher.press("Next word")
    await pupil.solve("cafe")
    await teacher.sees("#podium .place-1", "Zoë")
    await teacher.press("Host")
    await teacher.page.click("#names >> text=Zoë")
    await teacher.press("Remove")
    await teacher.press("Remove, and lock the room")
    await pupil.sees("#entry-error", "The host removed you")

    if not shutil.which("zbarimg"):
        pytest.skip("all passed but the QR code: there is no zbarimg on PATH")
    scanned = subprocess.run(["zbarimg", "-q", "--raw", "--nodbus", tmp_path / "projector.png"], capture_output=True)
    assert scanned.stdout.decode().strip() == f"http://{HOST}:{site.port}/#{teacher.code}"


async def test_the_host_changes_the_settings_and_sets_a_word_for_a_bot(visit):
    ann = await visit()
    await ann.open_room("Ann")
    await ann.press("Settings")
    await ann.page.click("text=More settings")
    await ann.page.fill("#setting-length", "39")
    await ann.press("Save")
    await ann.sees("#setup-error", "39 letters")
    await ann.page.fill("#setting-length", "0")
    await ann.page.select_option("#setting-mode", "setter")
    await ann.page.select_option("#setting-pack", "spanish")
    await ann.confirm()
    await ann.press("Easy")
    await ann.press("Start the game")

    await expect(ann.page.locator("#secret")).to_have_css("-webkit-text-security", "disc")
    await ann.page.fill("#secret", "ñandú" * 8)
    await ann.press("Play this word")
    await expect(ann.page.locator("#word b")).to_have_count(40)
    await expect(ann.page.locator("#keys")).to_contain_text("MNÑO")
    assert await ann.fits_the_screen()
