"""Getting into a room, with a script for a person and a real server."""

import json
from string import ascii_lowercase

import pytest
from websockets.asyncio.server import serve

from client.address import SOLO, Address
from client.app.identity import LAST_PACK, Account
from client.app.join import describe, join, play_in_room
from client.app.options import Options
from client.app.solo import daily
from client.app.take_seat import ask_first_name
from client.connection import Connection
from client.ui.frontend import open_front
from client.ui.terminal import Terminal
from shared.protocol import Info, Join, Refusal, RoomRow, encode
from shared.sentences import Problem, catalogue
from tests.support.serving import ServerThread
from tests.support.wire import Player


class Person:
    def __init__(self, *lines, locale="en", is_watched=False):
        self.lines, self.seen = list(lines), []
        self.front = open_front(
            Terminal(self, self.seen.append, catalogue(locale), is_interactive=True, is_watched=is_watched)
        )

    async def read_line(self):
        return self.lines.pop(0) if self.lines else None

    def hide_typing(self, hide):
        pass

    def is_mid_line(self):
        return False


@pytest.fixture
def sam():
    server = ServerThread()
    with Player(server.url, "Sam") as sam:
        sam.address = Address("127.0.0.1", server.port)
        yield sam
    server.stop()


@pytest.fixture
def enter(sam, tmp_path):
    async def enter(options, *lines, code=None):
        person = Person(*lines)
        await play_in_room(person.front, Account(tmp_path), options, sam.address, code or sam.room)
        return "".join(person.seen)

    return enter


def test_a_room_whose_host_is_not_named_is_nobodys():
    t = catalogue()
    assert describe(RoomRow("KQXP", "lobby", 2, 2, "Ann"), t) == "KQXP  Ann's room, 2 players, waiting"
    assert describe(RoomRow("KQXP", "lobby", 2, 2, has_password=True), t) == "KQXP  2 players, waiting, password"


async def test_a_second_sam_is_offered_a_name_in_one_key(sam, enter):
    sam.create()
    assert "You are Sam 2" in await enter(Options("Sam"), "")


async def test_a_second_sam_comes_back_to_his_own_run_under_any_of_his_names(sam, enter, tmp_path):
    code = sam.do("challenge", name="Sam", token=sam.token, words=["otter"])["code"]
    Account(tmp_path).choose_name("Sam")
    assert "Missed: x" in await enter(Options(), "", "x", code=code)
    assert "Missed: x" in await enter(Options(), code=code)
    assert "Missed: x" in await enter(Options("Sam"), "", code=code)
    [run] = sam.do("report", challenge=code, token=sam.token)["players"]
    sam.do("rename", challenge=code, token=sam.token, player=run["id"], name="Samuel")
    assert "Missed: x" in await enter(Options("Samuel"), code=code)


async def test_a_seat_that_has_gone_since_a_crash_is_not_gone_back_to(sam, tmp_path):
    sam.create()
    (account := Account(tmp_path)).identity(sam.address, "Mia").remember(room=sam.room)
    with Player(f"ws://{sam.address}/ws", "Bob") as bob:
        bob.create()
        await join((mia := Person("2")).front, account, Options("Mia"), sam.address, None)
    assert "Which room?" in "".join(mia.seen)


@pytest.mark.parametrize("answer", ["yes", "no"])
async def test_a_first_name_is_asked_whether_the_nameless_streak_is_theirs(tmp_path, monkeypatch, answer):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    account = Account(tmp_path)
    await daily(Person(*ascii_lowercase).front, account, Options())
    nameless = account.latest(SOLO).saved.token
    await ask_first_name((mia := Person("Mia", answer)).front, account)
    assert "Was it you" in "".join(mia.seen)
    assert account.chosen_name() == "Mia"
    assert (account.identity(SOLO, "Mia").saved.token == nameless) == (answer == "yes")


async def test_a_person_starts_in_their_language_or_with_their_last_pack(serve, sam, tmp_path):
    account, address = Account(tmp_path), Address("127.0.0.1", serve(words=()).port)

    async def start(*lines, on=address, is_watched=True):
        person = Person(*lines, "/settings", locale="es", is_watched=is_watched)
        await play_in_room(person.front, account, Options("Mia", last_pack=account.note(LAST_PACK)), on, None)
        shown = dict(line.split(" (")[0].split(": ", 1) for line in person.seen if ": " in line.split(" (")[0])
        return tuple(shown[catalogue("es")(f"setting.{name}.title")] for name in ("pack", "hint_language"))

    own_list = catalogue("es")("value.own_list")
    assert await start() == ("Español", "Español")
    assert await start(is_watched=False) == ("English", "English")
    assert await start(on=sam.address) == (own_list, "Español")
    assert await start("/pack animals") == await start() == ("Animales", "Español")


async def test_a_name_that_the_server_refuses_is_not_kept(sam, enter, tmp_path):
    sam.create()
    assert "A name has" in await enter(Options(), "x" * 30, "Mia")
    assert Account(tmp_path).chosen_name() == "Mia"


async def test_a_room_that_has_gone_is_named_before_a_name_is_asked_for(enter):
    with pytest.raises(Refusal, match="BBBB"):
        await enter(Options(), code="BBBB")


async def test_a_password_goes_only_to_a_room_that_asks_for_it(sam, enter, monkeypatch):
    sent, request = [], Connection.request
    monkeypatch.setattr(Connection, "request", lambda self, command: sent.append(command) or request(self, command))
    sam.create(password="tulip")
    options = Options("Mia", password="rose")
    with pytest.raises(Refusal):
        await enter(options, code="BBBB")
    assert "You are Mia" in await enter(options, "tulip ")
    assert [join.password for join in sent if isinstance(join, Join)] == [None, None, "rose", "tulip"]
    assert options.password == "rose"


async def test_a_setting_that_an_older_server_lacks_is_named(tmp_path):
    async def older(socket):
        async for frame in socket:
            await socket.send(encode(Info([], id=json.loads(frame)["id"])), text=True)

    async with serve(older, "127.0.0.1", 0) as server:
        address = Address("127.0.0.1", server.sockets[0].getsockname()[1])
        with pytest.raises(Problem, match="no setting play"):
            await play_in_room(Person().front, Account(tmp_path), Options("Mia", {"play": "race"}), address, None)
