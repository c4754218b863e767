"""The page in a made-up language, whose every sentence is longer than the English and stands in brackets."""

import re

import pytest
from playwright.async_api import expect

from server.net import queries
from shared.sentences import catalogue

MADE_UP = {key: f"⟦{text} {'~' * (len(text) // 8)}⟧" for key, text in catalogue().sentences.items()}
# Hidden parts too, so that one look covers every dialog that has been filled.
EVERY_TEXT = """() => {
  const labels = [...document.querySelectorAll("[aria-label], [placeholder]")];
  const texts = [document.title, ...labels.map((each) => each.getAttribute("aria-label") ?? each.placeholder)];
  const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) if (!nodes.currentNode.parentElement.closest("noscript")) texts.push(nodes.currentNode.data);
  return texts;
}"""

# A word on two lines has two boxes, and one that sticks out is wider than its button.
DAMAGED_WORDS = """() => [...document.querySelectorAll("button")].flatMap((control) => {
  const text = control.firstChild;
  if (!control.offsetWidth || !(text instanceof Text)) return [];
  if (control.scrollWidth > control.clientWidth) return text.data;
  return [...text.data.matchAll(/\\p{L}+/gu)].flatMap(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1 ? word : [];
  });
})"""


async def stray_words(visitor):
    assert await visitor.fits_the_screen()
    assert await visitor.page.evaluate(
        "[...document.querySelectorAll('dialog')].every((dialog) => dialog.scrollWidth <= dialog.clientWidth)"
    )
    text = " ".join(await visitor.page.evaluate(EVERY_TEXT))
    while (shorter := re.sub(r"⟦[^⟦⟧]*⟧|http://\S+", " ", text)) != text:
        text = shorter
    return set(re.findall(r"[A-Za-z]{2,}", text))


async def test_the_page_follows_the_browser_and_has_no_sentence_of_its_own(visit):
    ann = await visit(locale="pl-PL")
    page, loaded = ann.page, []
    page.on("request", lambda request: loaded.extend(re.findall(r"locales/(\w+)", request.url)))
    await page.route("**/locales/pl.json*", lambda route: route.fulfill(json=MADE_UP))
    await page.reload()
    await ann.sees("#solo", "⟦Play alone")
    await expect(page.locator("html")).to_have_attribute("lang", "pl")
    assert loaded[-1] == "pl" and "en" not in loaded[1:]

    await page.fill("#name", "Ann")
    await page.click("#lesson")
    await ann.choose_file("pets.csv", b"word,hint\ncabbage,greens\n1234,digits\n")
    await expect(ann.page.locator("#quoting-notes")).to_contain_text("1234")
    await page.check("#setting-play [value=teams]")
    await page.click("#more summary")
    await page.uncheck("#setting-watch")
    found = await stray_words(ann)
    await ann.confirm()
    found |= await stray_words(ann)
    await page.click("#start")
    await page.click("#keys button >> text=Z")
    await ann.sees("#misses", "Z")
    found |= await stray_words(ann)
    await ann.solve("cabbage")
    for opener, button in (
        ("#show-host", "#host-report"),
        ("#show-menu", "[data-stats]"),
        ("#show-menu", "[data-leaders]"),
    ):
        await page.click(opener)
        await page.click(f"dialog[open] {button}")
        await expect(page.locator("dialog[open]:is(#report, #stats, #leaders)")).to_be_visible()
        found |= await stray_words(ann)
        await page.keyboard.press("Escape")

    info = queries.info()
    names = " ".join(row.title for row in (*info.packs, *info.languages))
    theirs = f"Ann {ann.code} cabbage greens digits pets word hint csv http hangman test {names}"
    assert found - set(re.findall(r"[A-Za-z]{2,}", theirs)) == set()

    await page.click("#show-menu")
    await page.select_option("#menu select", "en")
    await expect(page.locator("html")).to_have_attribute("lang", "en")
    await ann.sees("#show-menu", "Menu")


@pytest.mark.parametrize("locale", ["de", "uk"])
async def test_no_button_of_a_small_phone_breaks_a_long_word(visit, locale):
    ann = await visit(locale=locale)
    await ann.page.fill("#name", "Ann")
    for button in ("#create", "#setup-go", "#start", "#show-host", "#stop"):
        await ann.page.wait_for_selector(button)
        assert await ann.page.evaluate(DAMAGED_WORDS) == []
        await ann.page.click(button)
