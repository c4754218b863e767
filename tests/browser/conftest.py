"""A real Chromium, and people who use it."""

import shutil
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.browser.link import Link
from tests.browser.visitor import HOST, PATIENCE_MS, Visitor

FLAGS = ("--no-proxy-server", "--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu")
# A page lives for seconds, so a spare process for it and optimised code cost more than they save.
THRIFT = ("--disable-site-isolation-trials", "--js-flags=--max-lazy --no-opt --no-maglev --single-threaded-gc")
# A page that has made a sound goes on rendering silence, so only the test that listens gives it the means.
NO_SOUND = "window.RealAudioContext = AudioContext; AudioContext = undefined"
# A new control ignores taps for 400 ms, which every click would wait out. The tests of that guard hold it themselves.
NO_SETTLING = "{ const set = setTimeout; setTimeout = (work, ms, ...more) => set(work, ms === 400 ? 0 : ms, ...more) }"
KEEP_SOCKET = "WebSocket = class extends WebSocket { constructor(url) { super(url); window.lastSocket = this } }"
PHONE = {"width": 320, "height": 568}


def pytest_collection_modifyitems(items):
    """These tests share a browser, and so its event loop."""
    for item in items:
        if item.path.parent == Path(__file__).parent and pytest_asyncio.is_async_test(item):
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


def is_fault(line):
    """A refused connection is logged too, and some tests cause one."""
    return line.type == "error" and "WebSocket" not in line.text and "net::ERR_" not in line.text


@pytest.fixture
def site(request, serve, start_server, word_file, tmp_path):
    """A test that stops the server gets a process, by giving this fixture its flags as a parameter."""
    words, store = ["cabbage\ta leafy vegetable"], tmp_path / "store.db"
    if hasattr(request, "param"):
        return start_server("--store", store, "--words", word_file(*words), *request.param)
    return serve(store, words, now=None)


@pytest_asyncio.fixture(loop_scope="session")
async def network(site):
    """Makes a link to the server that can be cut, for `visit(through=...)` or a terminal."""
    async with AsyncExitStack() as links:
        yield lambda: links.enter_async_context(Link(site))


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    # The shell is the same engine with no windows to draw, at half the cost.
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        # A name other than localhost makes the page an insecure context, as on a LAN. No other name resolves.
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
        flags = [rules, *FLAGS, *THRIFT]
        async with await playwright.chromium.launch(executable_path=chromium, args=flags) as browser:
            yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, site):
    """Opens the page on a new device, or in another tab `beside` someone. Any error on a page fails the test."""
    errors = []

    async def visit(path="", beside=None, through=None, **device):
        device = {"viewport": PHONE, "reduced_motion": "reduce"} | device
        page = await (beside.page.context if beside else await browser.new_context(**device)).new_page()
        await page.add_init_script(f"{NO_SETTLING}; {NO_SOUND}; {KEEP_SOCKET}")
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda line: is_fault(line) and errors.append(line.text))
        await page.goto(f"http://{HOST}:{(through or site).port}/{path}")
        return Visitor(page)

    yield visit
    for device in browser.contexts:
        await device.close()
    assert errors == []
