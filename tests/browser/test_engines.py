"""The main game in the two engines that are not Chromium's."""

import pytest
from selenium.webdriver import Keys

from tests.browser import engines


@pytest.mark.parametrize("site", [[]], indirect=True)
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKitGTK, about its own call
def test_a_word_a_reload_a_restart_and_a_vote_between_firefox_and_webkit(site, tmp_path):
    with engines.firefox(tmp_path) as fay, engines.webkit(tmp_path) as webb:
        fay.open(f"http://{site.address}/")
        fay.type("#name", "Fay")
        fay.click("#create")
        fay.click("#setup-go")
        fay.sees("#start")
        webb.open(fay.run("return location.href"))
        webb.type("#name", f"Webb{Keys.ENTER}")
        fay.sees("#players", "Webb")
        fay.click("#start")
        fay.click("#keys button", "A")
        webb.sees("#status", "Your turn")
        webb.click("#keys button", "B")

        for player in (fay, webb):
            player.reload()
            player.sees("#word", "bb")
        site.kill()
        fay.sees("#offline")
        site.start()
        for player in (fay, webb):
            player.sees("#feed", "is back")

        webb.click("#show-solve")
        webb.type("#answer", f"cabbage{Keys.ENTER}")
        for player in (fay, webb):
            player.sees("#word", "cabbage")
            player.click("#yes")
        for player in (fay, webb):
            player.sees("#feed", "The vote is yes")
