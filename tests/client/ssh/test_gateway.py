"""What a guest may do, who they are, and every bound: a gateway in this process, and asyncssh as the guest."""

import asyncio
import re
import socket
import stat
import struct
from contextlib import AsyncExitStack
from ipaddress import ip_network
from random import Random

import asyncssh
import pyte
import pytest
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES

from client.address import Address
from client.embedded import CannotServe
from client.ssh import command
from client.ssh.gateway import Gateway, host_key
from client.ssh.session import LARGEST_SIZE
from tests.support.processes import PATIENCE_S
from tests.support.serving import ServerThread
from tests.support.wire import Player

KEY = asyncssh.generate_private_key("ssh-ed25519")


class Guest:
    def __init__(self, connection, process):
        self.connection, self.process, self.raw = connection, process, ""
        self._screen = pyte.Screen(LARGEST_SIZE.columns + 10, LARGEST_SIZE.rows + 10)
        self._screen.set_mode(pyte.modes.LNM)
        self._stream = pyte.Stream(self._screen)

    @property
    def text(self):
        rows = self._screen.buffer
        return "\n".join("".join(rows[y][x].data for x in range(max(rows[y], default=0) + 1)) for y in sorted(rows))

    async def sees(self, text):
        try:
            async with asyncio.timeout(PATIENCE_S):
                while text not in self.text:
                    output = await self.process.stdout.read(65536)
                    assert output, self.text
                    self.raw += output
                    self._stream.feed(output)
        except TimeoutError:
            pytest.fail(f"Wanted {text!r} in:\n{self.text}")
        return self.text

    async def enter(self, line, then):
        self.process.stdin.write(line + "\r")
        return await self.sees(then)

    async def exit_status(self):
        return (await self.process.wait(timeout=PATIENCE_S)).exit_status


class Door:
    """A gateway, and Ann's room behind it."""

    def __init__(self, stack, server, ann, key):
        self._stack, self.server, self.ann, self._key = stack, server, ann, key

    async def open(self, most_guests=64):
        self.gateway = Gateway(Address("127.0.0.1", self.server.port), self._key, most_guests)
        self.port = await self._stack.enter_async_context(self.gateway.listening("127.0.0.1", 0))

    async def connect(self, user=None, keys=None, **options):
        options = {
            "known_hosts": ([self._key.convert_to_public()], [], []),
            "config": None,
            "agent_path": None,
        } | options
        connecting = asyncssh.connect(
            "127.0.0.1", self.port, username=user or self.ann.room, client_keys=keys, password="", **options
        )
        return await self._stack.enter_async_context(connecting)

    async def visit(self, user=None, keys=None, term="xterm", size=(80, 24), env=(), window=2**21, **options):
        connection = await self.connect(user, keys, **options)
        process = await connection.create_process(term_type=term, term_size=size, env=env, window=window)
        return Guest(connection, process)

    async def seated(self, name, **options):
        guest = await self.visit(**options)
        await guest.sees("name")
        await guest.enter(name, then="Waiting for Ann")
        return guest

    async def players(self, condition=lambda players: True):
        def seen(state):
            return {player["name"]: player["connected"] for player in state["players"]}

        await asyncio.to_thread(self.ann.do, "info")
        return seen(await asyncio.to_thread(self.ann.wait_for, lambda state: condition(seen(state))))


@pytest.fixture
async def door(tmp_path, request):
    server = ServerThread(proxies=[ip_network("127.0.0.1")], **getattr(request, "param", {}))
    try:
        with Player(server.url) as ann:
            async with AsyncExitStack() as stack:
                door = Door(stack, server, ann.create(), host_key(tmp_path / "key"))
                await door.open()
                yield door
    finally:
        server.stop()


def test_the_host_key_is_private_and_made_once(tmp_path):
    file = tmp_path / "new" / "key"
    assert host_key(file).get_fingerprint() == host_key(file).get_fingerprint()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.write_text("not a key")
    with pytest.raises(CannotServe, match="damaged"):
        host_key(file)


@pytest.mark.parametrize(
    "attempt",
    [
        "command",
        "scp",
        "sftp",
        "local forward",
        "remote forward",
        "socket forward",
        "socket listener",
        "x11",
        "network tunnel",
        "second session",
    ],
)
async def test_everything_but_the_game_is_refused(door, tmp_path, attempt):
    ssh, mark, reached = await door.connect(), tmp_path / "mark", []

    async def second_session():
        await ssh.create_process()
        await ssh.create_process()

    async with await asyncio.start_unix_server(lambda *_: reached.append(True), tmp_path / "socket"):
        attempts = {
            "command": lambda: ssh.run(f"touch {mark}"),
            "scp": lambda: ssh.run(f"scp -t {mark}"),
            "sftp": ssh.start_sftp_client,
            "local forward": lambda: ssh.open_connection("127.0.0.1", door.server.port),
            "remote forward": lambda: ssh.forward_remote_port("127.0.0.1", 0, "127.0.0.1", door.server.port),
            "socket forward": lambda: ssh.open_unix_connection(str(tmp_path / "socket")),
            "socket listener": lambda: ssh.forward_remote_path(str(mark), str(tmp_path / "socket")),
            "x11": lambda: ssh.create_process(x11_forwarding=True, x11_display=f"{mark}:0", x11_auth_path=str(mark)),
            "network tunnel": ssh.open_tun,
            "second session": second_session,
        }
        with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
            await attempts[attempt]()
    assert not mark.exists() and not reached


async def test_a_command_with_a_terminal_is_ignored_and_the_game_starts_even_after_a_refusal(door, tmp_path):
    """Warp sends one with every `ssh`."""
    ssh, command = await door.connect(), f"touch {tmp_path / 'mark'}"
    for attempt in (ssh.run(command), ssh.start_sftp_client()):
        with pytest.raises(asyncssh.ChannelOpenError):
            await attempt
    bob = Guest(ssh, await ssh.create_process(command, term_type="xterm"))
    await bob.sees("name")
    await bob.enter("Bob", then="Waiting for Ann")
    assert not (tmp_path / "mark").exists()


async def test_a_connection_that_resets_leaves_the_port_open_and_the_log_empty(door, caplog):
    for _ in range(5):
        with socket.create_connection(("127.0.0.1", door.port)) as scanner:
            scanner.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    await door.seated("Bob")
    assert not door.gateway.logging_in and not caplog.records


async def test_a_guests_agent_is_not_taken(door, tmp_path):
    guest = await door.visit(agent_path=str(tmp_path / "agent"), agent_forwarding=True)
    await guest.sees("name")
    [login] = door.gateway.playing
    assert login.connection.get_agent_path() is None


def test_a_copy_without_the_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("client.app.gateway_process.find_spec", lambda _: None)
    with pytest.raises(SystemExit, match=r'install "\.\[ssh\]" with uv tool, pipx or pip'):
        command.main(None)


async def test_even_a_rooms_owner_reaches_no_file(door, word_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    secret = word_file("swordfish")
    before = sorted(tmp_path.iterdir())
    guest = await door.visit("bob", term=None)
    menu = await guest.sees("Open a new room")
    assert door.ann.room in menu and not re.search("Host a game|Join a game|lesson", menu)
    lines = ["n", f"/words {secret}", "/start", "/solve cabbage", "/report", "/report out.csv", "/quit"]
    said = await guest.enter("\r".join(lines), then="Goodbye")
    assert "The word was cabbage" in said and "swordfish" not in said and "\x1b" not in guest.raw
    assert sorted(tmp_path.iterdir()) == before


async def test_a_key_brings_its_seat_back_even_after_a_restart_and_a_name_does_not(door):
    first = await door.seated("Bob", keys=[KEY])
    first.connection.abort()
    await door.players(lambda players: players.get("Bob") is False)
    other = await door.visit()
    await other.sees("name")
    await other.enter("Bob", then="Bob 2")
    await other.enter("", then="Waiting for Ann")
    assert await door.players() == {"Ann": True, "Bob": False, "Bob 2": True}
    await door.open()
    await (await door.visit(keys=[KEY])).sees("Bob (you)")
    assert await door.players() == {"Ann": True, "Bob": True, "Bob 2": True}


async def test_a_key_that_is_shown_but_not_proved_gives_nothing(door):
    await door.seated("Bob", keys=[KEY])
    [borrowed] = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")])
    borrowed.public_data = KEY.public_data
    stranger = await door.seated("Eve", keys=[borrowed])
    assert await door.players() == {"Ann": True, "Bob": True, "Eve": True} and "+" in stranger.raw


async def test_a_guest_with_no_key_comes_back_by_a_ticket(door):
    first = await door.seated("Bob")
    user = re.search(rf"\n +ssh -p {door.port} ({door.ann.room}\+\w+)@127.0.0.1 ", first.text)[1]  # whole, to copy
    first.connection.abort()
    await door.players(lambda players: players.get("Bob") is False)
    await (await door.visit(user)).sees("Waiting for Ann")
    assert await door.players() == {"Ann": True, "Bob": True}


async def test_a_wrong_code_leads_to_the_list(door):
    guest = await door.visit("BBBB")
    assert door.ann.room in await guest.sees("no room BBBB")


@pytest.mark.parametrize("door", [{"per_address": 1}], indirect=True)
async def test_guests_count_under_their_own_address(door):
    await door.seated("Bob", local_addr=("127.0.0.2", 0))
    await door.seated("Cy", local_addr=("127.0.0.3", 0))
    await (await door.visit(local_addr=("127.0.0.3", 0))).sees("too many connections")


async def test_one_guest_too_many_is_told_and_a_place_comes_free(door):
    await door.open(most_guests=1)
    bob = await door.seated("Bob")
    await (await door.visit()).sees("as many guests")
    bob.process.stdin.write("\x03")
    assert await bob.exit_status() == 0
    bob.connection.close()
    await door.players(lambda players: "Bob" not in players)
    await door.seated("Cy")


async def test_stalled_logins_end_and_shut_nobody_else_out(door, monkeypatch):
    monkeypatch.setattr("client.ssh.gateway.MOST_LOGINS", 2)
    stalled = [await asyncio.open_connection("127.0.0.1", door.port, local_addr=("127.0.0.2", 0)) for _ in range(2)]
    await door.seated("Bob")
    monkeypatch.setattr("client.ssh.gateway.LOGIN_S", 0)
    stalled.append(await asyncio.open_connection("127.0.0.1", door.port))
    async with asyncio.timeout(PATIENCE_S):
        await stalled[0][0].read()
        await stalled[2][0].read()
    assert not stalled[1][0].at_eof()
    for _, writer in stalled:
        writer.close()


async def test_an_idle_guest_is_let_go_and_keeps_the_seat(door, monkeypatch):
    bob = await door.seated("Bob")
    monkeypatch.setattr("client.ssh.session.IDLE_S", 0)
    await bob.enter("", then="typed nothing")
    await door.players(lambda players: players.get("Bob") is False)


async def test_a_guest_who_stops_reading_is_cut_off(door, monkeypatch):
    bob = await door.seated("Bob", term="dumb", window=2048)
    monkeypatch.setattr("client.ssh.session.MOST_UNREAD_BYTES", 4096)
    bob.process.stdin.write("/rules\r" * 100)
    await door.players(lambda players: players.get("Bob") is False)


async def test_a_guest_who_types_on_but_reads_too_slowly_is_cut_off_whatever_window_they_chose(door, monkeypatch):
    monkeypatch.setattr("client.ssh.gateway.KEEPALIVE_S", 0)  # It is never sent while keys arrive.
    await door.open()
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    link.connect(("127.0.0.1", door.port))
    bob = await door.seated("Bob", term="dumb", window=2**32 - 1, sock=link)
    monkeypatch.setattr("client.ssh.session.MOST_UNREAD_BYTES", 4096)
    bob.connection._transport.pause_reading()
    bob.process.stdin.write("/help\r" * 300)
    await door.players(lambda players: players.get("Bob") is False)
    bob.connection.abort()


async def test_a_guest_whose_network_has_gone_is_noticed_and_keeps_the_seat(door, monkeypatch):
    monkeypatch.setattr("client.ssh.gateway.KEEPALIVE_S", 0.2)
    await door.open()
    cy, bob = await door.seated("Cy"), await door.seated("Bob")
    bob.connection._transport.pause_reading()
    assert (await door.players(lambda players: players.get("Bob") is False))["Cy"], "Cy is as quiet, but answers"
    await cy.enter("/say fine", then="Cy: fine")
    bob.connection.abort()


@pytest.mark.parametrize("term", ["xterm", "dumb"])
async def test_no_keys_of_one_guest_stop_another(door, caplog, term):
    """They are typed at the name prompt and in a word."""
    rng, keys = Random(0), [*ANSI_SEQUENCES, *"abcxyz0189/ \r\t\x7f\x1bñ界\u0301\u202e😀" * 20]
    keys += ["\x1b[<0;9;9M", "\x1b[<0;99999;0M", "\x1b[<M", "\x1b[200~pasted\r\x1b\x1b[201~"] * 5
    keys = [key for key in keys if key not in ("\x03", "\x04", "\x1b[200~")]  # These would end or swallow the rest.
    repeat_count, kill_ring = "\x1b999999a", "abcdefghij" + ("\x15" + "\x19" * 10) * 6
    cy = await door.seated("Cy")
    guests = []
    for number, text in enumerate(
        (repeat_count + kill_ring, f"\x1b[{'1' * 4_000}x", "".join(rng.choices(keys, k=900)))
    ):
        guests += [(await door.seated(f"Guest {number}", term=term), text), (await door.visit(term=term), text)]
        await guests[-1][0].sees("name")
    await asyncio.to_thread(door.ann.do, "start")
    for guest, text in guests:
        guest.process.stdin.write(text)
        guest.process.stdin.write_eof()
    await cy.enter("/say fine", then="Cy: fine")
    for guest, _ in guests:
        assert await guest.exit_status() == 0
    assert not caplog.records


async def test_a_huge_paste_is_dropped_and_an_absurd_window_is_cut_down(door):
    bob = await door.seated("Bob", size=(2**31, 2**31))
    assert max(len(line.rstrip()) for line in bob.text.split("\n")) <= LARGEST_SIZE.columns
    bob.process.stdin.write("\x1b[200~" + "/quit\r" * 100_000)
    await bob.process.stdin.drain()
    bob.process.change_terminal_size(1, 1)
    bob.process.change_terminal_size(80, 24)
    await asyncio.to_thread(door.ann.do, "chat", text="still there?")
    await bob.sees("still there?")
    script = await door.visit(term=None)
    await script.enter("e\n" * 100_000, then="too much input")


async def test_one_guests_crash_touches_nobody_else(door, monkeypatch):
    bob = await door.seated("Bob")
    monkeypatch.setattr("client.ssh.visit.seat", None)
    broken = await door.visit()
    await broken.sees("hit a bug")
    assert await broken.exit_status() == 1
    await bob.enter("/say fine", then="Bob: fine")


async def test_a_dumb_terminal_gets_lines_that_can_be_corrected(door):
    bob = await door.visit(term="dumb")
    await bob.sees("name")
    await bob.enter("Bop\x7fb\x1b[A", then="Waiting for Ann")
    assert "Bob" in await door.players() and "\x1b" not in bob.raw


async def test_a_guest_reads_the_language_that_their_ssh_sends(door):
    for variables in ({"LANG": "de_DE.UTF-8"}, {"LANG": "en_GB.UTF-8", "HANGMAN_LOCALE": "de"}):
        await (await door.visit(env=variables)).sees("Wie heißt du?")


async def test_a_guest_is_thanked_when_the_lesson_closes(door):
    await asyncio.to_thread(door.ann.do, "configure", settings={"lesson": True})
    mia = await door.seated("Mia")
    await asyncio.to_thread(door.ann.do, "leave")
    await mia.sees("The lesson is over.")
    assert await mia.exit_status() == 0
