"""Playing a challenge, and hearing its words."""

from playwright.async_api import expect

from tests.browser.fingers import in_view
from tests.support.wire import Player

# A browser in a test has no voice. Like a real one's, this one's list comes late.
VOICE = """() => {
  window.said = [];
  speechSynthesis.getVoices = () => ["en_GB", "fr-BE", "fr-FR"].map((lang) => ({ lang }));
  speechSynthesis.speak = ({ text, lang }) => document.body.dataset.said = said.push(`${text} ${lang}`) && said.join();
  speechSynthesis.dispatchEvent(new Event("voiceschanged"));
}"""


async def has_heard(visitor, *words):
    await expect(visitor.page.locator("body")).to_have_attribute(
        "data-said", ",".join(f"{word} fr-FR" for word in words)
    )


async def test_a_spelling_test_from_the_first_word_to_the_practice(visit, site):
    with Player(site.url, "Gran") as gran, Player(site.url, "Bob") as bob:
        settings = {"speak": True, "order": "listed", "language": "fr", "lives": 1}
        words = ["été\tsummer", "chou\tcabbage"]
        code = gran.do("challenge", name="Gran", token=gran.token, words=words, title="Week 3", settings=settings)[
            "code"
        ]
        bob.join(code).do("solve", word="été")
    ann = await visit(f"#{code}")
    await ann.join("Ann")
    await ann.sees("#progress", "Word 1 of 2 · Week 3 · From Gran")
    await ann.sees("#no-voice", "no voice")
    await ann.sees("#hint", "summer")
    await ann.page.evaluate(VOICE)
    await ann.press("Say the word")
    await has_heard(ann, "été", "été")

    await ann.page.keyboard.type("\nété\n")  # The button that was clicked does not take the Enter.
    await ann.press("Next word")
    await has_heard(ann, "été", "été", "chou")
    await ann.page.click("#keys >> text=Z")
    await ann.sees("#status", "Words found: 1 of 2")
    await ann.sees("#closing-words .missed", "chou")
    await ann.sees("#friend-rows", "Bobstill playing1 of 1")
    await in_view(ann, "#closing", "#start", "#send-back", "#done")
    await ann.press("Hear été")
    await has_heard(ann, "été", "été", "chou", "été")

    await ann.press("Practise the missed words")
    await ann.sees("#progress", "Practice")
    await ann.solve("chou")
    await ann.sees("#detail", "Practice done")
    await ann.sees("#closing-words .missed", "chou")
    await ann.press("Done")
    await expect(ann.page.locator("#home")).to_be_visible()


async def test_a_sent_word_is_explained_as_one_and_leads_to_a_word_back(visit, site):
    with Player(site.url, "Gran") as gran:
        settings = {"language": "de", "lives": 1}
        code = gran.do("challenge", name="Gran", token=gran.token, words=["Otter"], settings=settings)["code"]
    kit = await visit(f"#{code}")
    await kit.join("Kit")
    await kit.press("Menu")
    await kit.sees("#how", "go on later")
    await kit.sees("#leave", "Stop for now")
    await kit.press("Back to the game")
    await kit.page.click("#keys >> text=Z")
    await expect(kit.page.locator("#actions .primary:visible")).to_have_text("Send a word back")
