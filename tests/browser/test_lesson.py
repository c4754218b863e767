"""A whole lesson, through real pages and terminals, on a clock that the test moves."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.serving import ServerThread

# Finding a word scores 100, with 10 for each life left, and 50 for being first or 30 for being second.
# A board that does not find it scores 5 a cell. Guesses and misses count letters only.
REPORT = """\
round,word,hint,player,guesses,misses,found,points,wrong_answers
1,café,a place for tea,'=1+1,1,1,yes,180,cake
1,café,a place for tea,Max,0,0,no,0,
1,café,a place for tea,Zoë,4,0,yes,220,
2,otter,swims on its back,'=1+1,5,4,no,10,
2,otter,swims on its back,Max,0,0,no,0,
2,otter,swims on its back,Zoë,4,1,yes,210,
"""


class School:
    """A server that can be restarted on its store, with the clock running on."""

    def __init__(self, store):
        self._store = store
        self._server = ServerThread(store)

    @property
    def port(self):
        return self._server.port

    async def wait(self, seconds):
        await asyncio.to_thread(self._server.wait, seconds)

    async def restart(self):
        await asyncio.to_thread(self.stop)
        self._server = ServerThread(self._store, now=self._server.now)

    def stop(self):
        self._server.stop()


@pytest.fixture
def site(tmp_path):
    school = School(tmp_path / "store.db")
    yield school
    school.stop()


def reads(terminal, *texts):
    """In a thread, because the network between it and the server runs on this loop."""
    return asyncio.to_thread(terminal.wait_for, *texts)


async def test_from_the_list_to_the_report(visit, site, network, open_terminal):
    laptop_wifi, class_wifi = await network(), await network()
    teacher = await visit(through=laptop_wifi, viewport={"width": 1280, "height": 720})
    await teacher.set_up("Teacher", "Run a lesson", order="listed", hint_at="start")
    await teacher.choose_file("week 3.csv", "Word;Hint\ncafé;a place for tea\notter;swims on its back\n".encode())
    await teacher.confirm()
    sums = open_terminal("join", class_wifi.address, teacher.code, "--name", "=1+1")
    idle = open_terminal("join", class_wifi.address, teacher.code, "--name", "Max", "--plain")
    zoe = await visit(f"#{teacher.code}", through=class_wifi)
    await zoe.join("Zoë")
    await expect(teacher.page.locator("#headcount")).to_contain_text("3 players")

    await teacher.press("Start the game")
    await zoe.sees("#hint", "a place for tea")
    await zoe.page.keyboard.type("cafe")
    await zoe.sees("#status", "Place 1")
    await reads(sums, "a place for tea")
    for line, answer in (("z", "guessed z"), ("/solve cake", "not the word"), ("/solve cafe", "Place 2")):
        sums.enter(line)
        await reads(sums, answer)
    await teacher.press("End word")
    await teacher.page.click("#answers button >> nth=0")
    await teacher.press("Next word")

    await zoe.sees("#hint", "swims on its back")
    laptop_wifi.cut()
    await reads(sums, "swims on its back", "Teacher lost the connection")
    for hers, his in zip("xter", "twzj", strict=True):
        await site.wait(15)
        await zoe.page.keyboard.press(hers)
        await zoe.hears(f"Zoë guessed {hers.upper()}")
        sums.enter(his)
        await reads(sums, f"guessed {his}")
    await expect(zoe.page.locator("#show-host")).to_be_hidden()

    await site.restart()
    await zoe.sees("#feed", "Zoë is back")
    await zoe.solve("otter")
    await zoe.sees("#status", "Place 1")
    await reads(sums, "Connected again")
    sums.enter("q")
    await reads(sums, "guessed q")

    laptop_wifi.mend()
    await teacher.press("End word")
    await teacher.page.click("#answers button >> nth=0")
    await teacher.page.locator("#skip", has_text="Next word").click()
    await teacher.sees("#podium .place-1", "Zoë")
    await expect(teacher.page.locator("#report")).to_be_hidden()
    await teacher.page.click("#lesson-report")
    await expect(teacher.page.locator("#report-words bdi")).to_have_text(["otter", "café"])
    await teacher.sees("#report-players .absent", "MaxNever guessed")
    await teacher.sees("#report-players", "Wrote “cake” for “café”")
    await teacher.press("Play the missed words again")
    await zoe.sees_word("?????")  # otter alone, since only Max did not find café

    await teacher.press("Menu")
    await teacher.press("Leave the room")
    async with teacher.page.expect_download() as saving:
        await teacher.press("Save the report, then leave")
    header, *rows = (await (await saving.value).path()).read_text("utf-8").splitlines()
    assert [header, *sorted(rows)] == f"\N{BYTE ORDER MARK}{REPORT}".splitlines()
    await zoe.sees("#entry-error", "The lesson is over")
    await reads(idle, "The lesson is over")
    await expect(teacher.page.locator("#lesson")).to_be_visible()
