"""Plays part of a lesson, and saves the teacher's screen and report as docs/lesson.png.

Usage: python -m tools.lesson_picture. It needs chromium on the PATH.
"""

import shutil
from base64 import b64encode
from contextlib import ExitStack
from pathlib import Path
from random import Random

from playwright.sync_api import Page, sync_playwright

from tests.support.serving import ServerThread
from tests.support.wire import Player

WORDS = {"window": "ventana", "kitchen": "cocina", "garden": "jardín", "bridge": "puente"}
MISSPELLED = {"window": "windou", "kitchen": "kichen", "garden": "gardin", "bridge": "brige"}
NAMES = ("Ana", "Bruno", "Carla", "Dani", "Elena", "Félix", "Gema", "Hugo")
SIDE_BY_SIDE = """<!doctype html><style>
body { display: flex; align-items: center; gap: 16px; width: max-content; padding: 16px; background: #22253f }
img { border-radius: 22px }
</style>"""


def guess_at(word: str, pupil: Player, guesses: int, rng: Random) -> None:
    """Mostly right, as a pupil who half knows the word."""
    letters = [*dict.fromkeys(word), *rng.sample([each for each in "aeioustlm" if each not in word], rng.randrange(3))]
    if rng.random() < 0.15:
        pupil.ask("solve", word=MISSPELLED[word])
    for letter in rng.sample(letters, len(letters))[:guesses]:
        pupil.ask("guess", letter=letter)


def open_lesson(page: Page, port: int) -> str:
    page.goto(f"http://127.0.0.1:{port}/")
    page.fill("#name", "Teacher")
    page.click("#lesson")
    page.fill("#pasted", "word\thint\n" + "\n".join(f"{word}\t{hint}" for word, hint in WORDS.items()))
    page.fill("#list-name", "Week 3")
    page.select_option("#setting-hint_at", "start")
    page.click("#more summary")
    page.select_option("#setting-order", "listed")
    page.click("#setup-go")
    page.wait_for_selector("#start")
    return page.url.partition("#")[2]


def main() -> None:
    rng = Random(1)
    with ExitStack() as stack:
        server = ServerThread(public_url="http://school.example/")
        stack.callback(server.stop)
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1024, "height": 674}, reduced_motion="reduce")
        room = open_lesson(page, server.port)
        pupils = [stack.enter_context(Player(server.url, name)).join(room) for name in NAMES]
        page.click("#start")
        for number, word in enumerate(WORDS, 1):
            for pupil in pupils[:-1]:
                pupil.wait_for(phase="guessing", match_round=number)
                guess_at(word, pupil, rng.randrange(3, 12), rng)
                server.wait(1)
            if number == len(WORDS):
                break
            page.get_by_role("button", name="End word").click()
            page.click("#answers button >> nth=0")
            page.get_by_role("button", name="Next word").click()
        page.wait_for_timeout(1000)  # for the last moves, which reach a watcher in batches
        race = page.screenshot()
        page.set_viewport_size({"width": 780, "height": 690})
        page.click("#show-host")
        page.click("#host-report")
        report = page.locator("#report").screenshot()

        page = browser.new_page(viewport={"width": 1900, "height": 700})
        images = "".join(f'<img src="data:image/png;base64,{b64encode(each).decode()}">' for each in (race, report))
        page.set_content(SIDE_BY_SIDE + images)
        page.locator("body").screenshot(path=Path(__file__).parents[1] / "docs" / "lesson.png")


if __name__ == "__main__":
    main()
