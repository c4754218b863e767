"""Debian's Firefox and WebKit, which Playwright cannot drive. Each has the few commands that a game needs."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

from tests.support.processes import PATIENCE_S, environment, until

# A control that has only just appeared takes no click.
# The page waits for up to a second itself, since each command to these browsers is costly.
FIND = """
const [selector, text] = arguments;
const isShown = (element) => element.offsetWidth && getComputedStyle(element).visibility === "visible";
return (async () => {
  for (let tries = 0; tries < 40; tries++) {
    const candidates = [...document.querySelectorAll(selector + ":not([data-fresh])")];
    const found = candidates.find((element) => isShown(element) && element.textContent.includes(text));
    if (found) return found;
    await new Promise((wake) => setTimeout(wake, 25));
  }
})();
"""
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    # With no names to look up, it cannot call home.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    # The rest leave out work that has nothing to do with the page.
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.preonboarding.enabled": False,
    "browser.translations.enable": False,
    "browser.ml.enable": False,
    "browser.pagethumbnails.capturing_disabled": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.webextensions.remote": False,
    "places.history.enabled": False,
    "layout.frame_rate": 10,
    "ui.prefersReducedMotion": 1,
}


def program(name):
    return shutil.which(name) or pytest.skip(f"there is no {name} on PATH")


class Engine:
    def sees(self, selector, text=""):
        return until(
            lambda: self.run(FIND, selector, text),
            lambda: f"No {selector} with {text!r} in:\n{self.run('return document.body.innerText')}",
        )


class WebKit(Engine):
    def __init__(self, driver):
        self.open, self.reload, self.run = driver.get, driver.refresh, driver.execute_script

    def click(self, selector, text=""):
        self.sees(selector, text).click()

    def type(self, selector, text):
        self.sees(selector).send_keys(text)


class Firefox(Engine):
    """Debian has no geckodriver, which would only pass these commands on to Firefox's Marionette port."""

    def __init__(self, stream):
        self._stream = stream
        self._read()
        self._ask("NewSession")

    def open(self, url):
        self._ask("Navigate", url=url)

    def reload(self):
        self._ask("Refresh")

    def run(self, script, *args):
        return self._ask("ExecuteScript", script=script, args=args)["value"]

    def click(self, selector, text=""):
        (element,) = self.sees(selector, text).values()
        self._ask("ElementClick", id=element)

    def type(self, selector, text):
        (element,) = self.sees(selector).values()
        self._ask("ElementSendKeys", id=element, text=text)

    def _ask(self, command, **fields):
        message = json.dumps([0, 0, f"WebDriver:{command}", fields]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._read()
        assert not error, error
        return result

    def _read(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit(home):
    driver = program("WebKitWebDriver")
    # GTK's way to ask for reduced motion, which saves drawing each animation in software.
    settings = home / ".config/gtk-3.0/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")
    with running(program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE) as screen:
        display = f":{int(screen.stdout.readline())}"
        env = environment(home, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1", no_proxy="127.0.0.1")
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver, env=env)) as browser:
            yield WebKit(browser)


@contextmanager
def firefox(home):
    profile = home / "firefox"
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in FIREFOX_PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = (program("firefox-esr"), "--headless", "--marionette", "--profile", profile)
    with running(*command, env=environment(home), stdout=subprocess.DEVNULL):
        note = profile / "MarionetteActivePort"
        port = int(until(lambda: note.exists() and note.read_text()))
        with socket.create_connection(("127.0.0.1", port), 3 * PATIENCE_S) as link, link.makefile("rwb") as stream:
            yield Firefox(stream)
