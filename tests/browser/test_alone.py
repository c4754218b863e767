"""The ways to play alone, and the language that they start in."""

import pytest
from playwright.async_api import expect

from tests.browser.school import LAPTOP


@pytest.fixture
def site(start_server, tmp_path):
    """With no list of its own."""
    return start_server("--store", tmp_path / "store.db")


async def starts_with(visitor, button, pack, hint_language):
    await visitor.page.click(button)
    await expect(visitor.page.locator("#setting-pack")).to_have_value(pack)
    await expect(visitor.page.locator("#setting-hint_language")).to_have_value(hint_language)


async def test_the_words_follow_the_interface_and_lost_ones_come_back(visit):
    ana = await visit(locale="es-MX", viewport=LAPTOP)
    page = ana.page
    await ana.sees("#daily-title", "Español")
    await page.fill("#name", "Ana")
    await page.fill("#code", "BCD")
    await starts_with(ana, "#solo", "spanish", "es")
    await expect(page.locator("#setting-pack [value=animals]")).to_have_text("Animales")
    await page.keyboard.press("Escape")

    await page.select_option("#locale", "en")
    await ana.sees("#daily-title", "English")
    await expect(page.locator("#code")).to_have_value("BCD")
    await ana.set_up("Ana", "Play alone", pack="food", lives=1)
    await expect(page.locator("#other-ways button")).to_have_text(["Let the computer guess your word"])
    await ana.confirm()
    await ana.sees("#status", "Your turn")
    await page.keyboard.type("qxzj")
    await ana.press("No thanks")

    await starts_with(ana, "#create", "food", "en")
    await ana.press("Cancel")
    await ana.press("Your record")
    lost = await page.text_content("#lost-words b")
    await ana.press("Close")
    await ana.press("Play alone")
    await ana.press("Practise the words that I lost")
    await ana.solve(lost)
    await expect(page.locator("#closing-words .found bdi")).to_have_text([lost])
    await ana.press("Done")

    await ana.press("Play alone")
    await ana.press("Let the computer guess your word")
    await page.fill("#secret", "a")
    await page.press("#secret", "Enter")
    await ana.sees("#feed", "guessed")
