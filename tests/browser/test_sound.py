"""Sound, the wake lock, and what a browser's translator must leave alone."""

from playwright.async_api import expect

from tests.support.wire import Player

LISTEN = """() => {
  AudioContext = RealAudioContext;
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when) };
  // A browser has the real one only on https.
  window.locks = 0;
  navigator.wakeLock = { request: async () => (locks++, { release: () => locks-- }) };
}"""
TRANSLATED = "selectors => selectors.filter((selector) => document.querySelector(selector).translate)"


async def notes_for(visitor, letter, word):
    await visitor.page.evaluate(LISTEN)
    await visitor.page.click(f"#keys >> text={letter}")
    await visitor.sees_word(word)
    return await visitor.page.evaluate("notes")


async def test_one_button_mutes_for_good_and_a_pupil_starts_silent(visit, site):
    ann = await visit()
    sound = ann.page.get_by_role("button", name="Sound")
    await ann.open_room("Ann", "Play alone")
    assert await notes_for(ann, "A", "?a??a??") > 0
    await sound.click()
    await ann.page.reload()
    await expect(sound).to_have_attribute("aria-pressed", "false")
    assert await notes_for(ann, "B", "?abba??") == 0
    await sound.click()

    with Player(site.url, "Teacher") as teacher:
        teacher.do("create", watch=True, settings={"lesson": True, "play": "race"})
        pupil, projector = [await visit(f"#{teacher.room}", beside=ann) for _ in range(2)]
        await projector.page.set_viewport_size({"width": 1280, "height": 720})
        await pupil.join("Rose")
        await pupil.sees("#status", "Waiting for Teacher")
        await projector.press("Just watch")
        await projector.sees("#status", "Waiting for Teacher")
        await projector.page.evaluate(LISTEN)
        teacher.do("start")
        assert await notes_for(pupil, "A", "?a??a??") == 0
        parts = ["#keys button", "#word b", "#boards .name", "#players bdi", "#feed bdi", "#bar [data-code]", "#status"]
        assert await pupil.page.evaluate(TRANSLATED, parts) == ["#status"]
        assert await projector.page.evaluate("locks") == 1
        await pupil.solve("cabbage")
        await projector.sees_word("cabbage")
        assert await projector.page.evaluate("[notes > 0, locks]") == [True, 0]
