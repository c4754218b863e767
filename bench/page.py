"""How soon the page's first screen shows on a slow link, beside the last release: python -m bench.page"""

import shutil
from collections import defaultdict
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from bench.processes import HOST, Server, hangman_server, serving
from tests.release.conftest import RELEASES, install

VISITS = 7
LINK = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
# The first frame in which "Play alone" can be read, in milliseconds since the visit began.
WATCH = """window.shownAt = new Promise((shown) => {
  const look = () => {
    const button = document.getElementById("solo");
    if (button?.checkVisibility({ visibilityProperty: true }) && button.innerText.trim()) shown(performance.now());
    else requestAnimationFrame(look);
  };
  look();
})"""
TRAFFIC = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .map((file) => file.transferSize).filter(Boolean)"""


def visit(browser: Browser, server: Server) -> dict[str, tuple[float, int, int]]:
    """Milliseconds, requests and bytes, for a new device's first load and then its reload."""
    with browser.new_context() as device:
        page = device.new_page()
        page.add_init_script(WATCH)
        network = device.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", LINK)
        figures = {}
        for name, load in (("first load", lambda: page.goto(f"http://{HOST}:{server.port}/")), ("reload", page.reload)):
            load()
            ms, sizes = page.evaluate("shownAt"), page.evaluate(TRAFFIC)
            figures[name] = ms, len(sizes), sum(sizes)
        return figures


def main() -> None:
    release = install(RELEASES[-1]) / "hangman-server"
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with (
        TemporaryDirectory() as folder,
        serving(release, "--host", HOST, "--store", f"{folder}/store.db", "--port") as old,
        hangman_server() as new,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"]) as browser,
    ):
        runs = defaultdict(list)
        for _ in range(VISITS):
            for build, server in (("release", old), ("now", new)):
                for load, figures in visit(browser, server).items():
                    runs[load, build].append(figures)
    medians = {key: [median(column) for column in zip(*rows, strict=True)] for key, rows in sorted(runs.items())}
    for (load, build), (ms, requests, size) in medians.items():
        share = ms / medians[load, "release"][0]
        print(f"{load:10} {build:7} {ms:5.0f} ms ({share:4.0%}), {requests:2.0f} requests, {size / 1000:3.0f} kB")


if __name__ == "__main__":
    main()
