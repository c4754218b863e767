"""What the tests of a lesson and of homework share."""

import asyncio

from playwright.async_api import expect

from tests.support.serving import ServerThread

LAPTOP = {"width": 1280, "height": 720}


class School:
    """A server that can be restarted on its store, with the clock running on."""

    def __init__(self, store):
        self._store = store
        self._server = ServerThread(store)

    @property
    def port(self):
        return self._server.port

    @property
    def url(self):
        return self._server.url

    async def wait(self, seconds):
        await asyncio.to_thread(self._server.wait, seconds)

    async def restart(self, after_seconds=0):
        await asyncio.to_thread(self.stop)
        self._server = ServerThread(self._store, now=self._server.now + after_seconds * 1000)

    def stop(self):
        self._server.stop()


def reads(terminal, *texts):
    """In a thread, because the network between it and the server runs on this loop."""
    return asyncio.to_thread(terminal.wait_for, *texts)


async def types(terminal, *exchanges):
    """Each is a line, and what the terminal then says."""
    for line, answer in exchanges:
        terminal.enter(line)
        await reads(terminal, answer)


async def shows_table(visitor, table, expected):
    """Each word or player as one line, with a bar between its cells and its notes."""
    await expect(visitor.page.locator(f"{table} tbody")).to_have_count(len(expected))
    lines = await visitor.page.locator(f"{table} tbody").evaluate_all(
        """(groups) => groups.map((group) =>
          [...group.querySelectorAll("tr:first-child td, small")].map((part) => part.textContent).join(" | "))"""
    )
    assert lines == expected


async def saves(visitor, label):
    """The path of the file that this button downloads."""
    async with visitor.page.expect_download() as saving:
        await visitor.press(label)
    return await (await saving.value).path()


def csv_lines(path):
    header, *rows = path.read_text("utf-8").splitlines()
    assert header == "\N{BYTE ORDER MARK}round,word,hint,player,guesses,misses,found,points,wrong_answers"
    return sorted(rows)


async def shown_key(visitor):
    """The link that the open dialog for another device shows."""
    await visitor.press("Show my key")
    link = await visitor.page.inner_text("#own-key .link")
    await visitor.page.keyboard.press("Escape")
    return link
