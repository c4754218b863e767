"""`hangman-server` as a command: how it starts, what it prints, and how it stops."""

import signal
import socket
import subprocess
import sys
from importlib.metadata import version

import ifaddr
import pytest

from server.__main__ import parser
from server.app import store_at
from server.net import invites
from server.net.banner import banner
from server.net.invites import Invites
from server.store import StoreError
from shared.ports import bind
from shared.qr import qr_for_terminal, qr_rows
from shared.sentences import Problem
from tests.support.docs import page
from tests.support.processes import HANGMAN_SERVER, PATIENCE_S, environment


@pytest.fixture
def fail(tmp_path):
    """The exit status and the last line of a server that does not start."""

    def run(*flags, **variables):
        command = [HANGMAN_SERVER, "--host", "127.0.0.1", *map(str, flags)]
        env = environment(tmp_path, **{"PORT": "0"} | variables)
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE_S)
        assert not done.stdout and "Traceback" not in done.stderr
        assert done.returncode == 2 or done.stderr.count("\n") == 1
        return done.returncode, done.stderr.splitlines()[-1]

    return run


def test_the_version_is_the_packages(tmp_path):
    said = subprocess.check_output([HANGMAN_SERVER, "--version"], env=environment(tmp_path), text=True)
    assert said == f"hangman-server {version('hangman')}\n"


def test_a_busy_port_is_named(fail):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        status, line = fail(PORT=str(port))
    assert status == 1 and f"Port {port} is already in use" in line


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--words", "nowhere.txt"], "nowhere.txt does not exist"),
        (["--store", f"{__file__}/hangman.db"], "Cannot open the store"),
    ],
)
def test_an_unusable_file_gets_one_line(fail, flags, cause):
    status, line = fail(*flags)
    assert status == 1 and cause in line


def test_the_flags_that_correct_a_lists_reading_work_here_too(start_server, word_file, dial, fail):
    file = word_file("English,Polish", "cat,kot")
    ann = dial(start_server("--words", file, "--columns", "Polish,English", "--language", "pl")).create(hint_at="start")
    ann.do("start")
    assert (ann.state["language"], ann.state["round"]["hint"], ann.state["round"]["letters"]) == ("pl", "cat", 3)
    assert "Only a spreadsheet has sheets" in fail("--words", file, "--sheet", "2")[1]
    assert "'klingon' is not the code of a language" in fail("--words", file, "--language", "klingon")[1]
    assert "name one with --words" in fail("--columns", "2")[1]


def test_what_is_no_store_is_told_apart(tmp_path):
    for where, cause in ((tmp_path, "is a folder"), ("postgres://127.0.0.1/hangman", "A store is a file's path")):
        with pytest.raises(StoreError, match=cause):
            store_at(str(where))
    assert store_at("~no such user/hangman.db")  # a plain relative path, as in a shell


def test_a_host_that_is_no_address_is_named():
    with pytest.raises(Problem, match=r"127\.0\.0\.1:80: it is not an address"):
        bind("127.0.0.1:80", 0)


def test_small_frames_are_sent_without_delay():
    with (
        bind("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as end,
    ):
        assert end.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_bad_variable_is_bad_usage(fail):
    status, line = fail(HANGMAN_TRUSTED_PROXY="everyone")
    assert status == 2 and "'everyone' is not a network" in line and "HANGMAN_TRUSTED_PROXY" in line


def test_list_flags_repeat_and_replace_their_variable(monkeypatch):
    monkeypatch.setenv("HANGMAN_ALLOW_ORIGIN", "https://a.example, https://b.example")
    assert parser().parse_args([]).allow_origin == ["https://a.example", "https://b.example"]
    assert parser().parse_args(["--allow-origin", "c", "--allow-origin", "d"]).allow_origin == ["c", "d"]


def test_the_docs_name_every_flag_and_each_variable_follows_from_its_flag():
    words = {word.strip("[]") for word in parser().format_help().split()} - {"--help"}
    flags = {word for word in words if word.startswith("--")}
    assert "--port" in flags and {flag for flag in flags if f"`{flag}" not in page("operating.md")} == set()
    variables = {f"HANGMAN_{flag[2:].replace('-', '_').upper()}" for flag in flags - {"--forget", "--version"}}
    assert {word for word in words if word.startswith("HANGMAN_")} == variables


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly(start_server, serve, dial, tmp_path, stop):
    store = tmp_path / "hangman.db"
    server = start_server(env={"HANGMAN_STORE": str(store)})
    ann = dial(server).create()
    server.process.send_signal(stop)
    assert server.process.wait(PATIENCE_S) == 0
    assert ann.close_code() == 1012
    assert [line.split(" ", 3)[-1] for line in server.log.splitlines() if " INFO " in line] == [
        f"room {ann.room} opened from 127.0.0.1",
        f"room {ann.room}: Ann joined",
        "stopped",
    ]
    assert dial(serve(store)).join(ann.room).id == ann.id


def test_by_default_it_listens_everywhere_and_prints_its_lan_address(start_server, in_namespace):
    # The tests themselves may be in a container.
    outside = "from server import __main__, net; net.invites.in_container = lambda: False; __main__.main()"
    in_namespace("--net", "ip link set lo up && ip address add 192.168.7.5/24 dev lo", (sys.executable, "-c", outside))
    server = start_server("--host", "", "--no-announce")
    link = f"http://192.168.7.5:{server.port}/"
    assert f"  hangman join {link}\n" in server.log and qr_for_terminal(qr_rows(link), False) in server.log
    assert "127.0.0.1" not in server.log and "\x1b" not in server.log
    fetch = f"import socket; socket.create_connection(('192.168.7.5', {server.port})).close()"
    inside = ["nsenter", f"--target={server.process.pid}", "--user", "--net", "--preserve-credentials"]
    subprocess.run([*inside, sys.executable, "-c", fetch], check=True)


@pytest.fixture
def laptop(monkeypatch):
    """A computer with the usual clutter of adapters."""
    adapters = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "eth0": ["169.254.3.4", ("fe80::1", 0, 2)],
        "wlan0": [("2001:db8::5", 0, 0), "192.168.1.5"],
    }
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips]) for name, ips in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(invites, "_CONTAINER_MARKS", ())
    for variable in ("container", "KUBERNETES_SERVICE_HOST"):
        monkeypatch.delenv(variable, raising=False)


@pytest.mark.parametrize(
    ("driver", "name"),
    [("Intel(R) Wi-Fi 6 AX201", "Wi-Fi"), ("Hyper-V Virtual Ethernet Adapter #3", "vEthernet (External)")],
)
def test_windows_offers_no_address_of_a_virtual_machine(monkeypatch, driver, name):
    adapters = [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL (Hyper-V firewall))", "172.28.0.1"),
        ("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (Default Switch)", "172.20.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8", "192.168.40.1"),
        (driver, name, "192.168.1.5"),
    ]
    found = [ifaddr.Adapter("{0}", driver, [ifaddr.IP(ip, 24, name)]) for driver, name, ip in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert invites.own_addresses("::") == ["192.168.1.5"]


@pytest.mark.parametrize(
    ("public_url", "bound_to", "says", "link"),
    [
        (None, "::", "another computer", "http://192.168.1.5:8765/"),
        (None, "0.0.0.0", "another computer", "http://192.168.1.5:8765/"),
        (None, "2001:db8::5", "another computer", "http://[2001:db8::5]:8765/"),
        (None, "::1", "Only this computer", "http://[::1]:8765/"),
        ("https://example.org/hangman/", "127.0.0.1", "another computer", "https://example.org/hangman/"),
    ],
)
def test_the_banner_gives_only_addresses_that_work(laptop, public_url, bound_to, says, link):
    text = banner(Invites(public_url, bound_to, 8765))
    assert says in text and {word for word in text.split() if "://" in word} == {link}


def test_a_container_never_prints_its_own_address(laptop, monkeypatch):
    monkeypatch.setenv("container", "podman")
    text = banner(Invites(None, "::", 8765))
    assert "host computer's address" in text and "192.168" not in text
    assert "hangman join http://10.1.2.3:9000/" in banner(Invites("http://10.1.2.3:9000/", "::", 8765))


def test_an_invitation_uses_the_public_url_or_else_the_address_that_worked(serve, dial):
    ann = dial(serve()).create()
    answer = ann.do("invite", via="http://192.168.1.5:9000/")
    assert (answer["link"], answer["qr"]) == (link := f"http://192.168.1.5:9000/#{ann.room}", qr_rows(link))
    for useless in ("", "http://localhost:8765/", "http://[::1]/", "http://[/", "javascript://a/", "http://a/\x1b/"):
        assert ann.do("invite", via=useless)["link"] is None
    ann = dial(serve(public_url="https://example.org/")).create()
    assert ann.do("invite", via="http://192.168.1.5:9000/")["link"] == f"https://example.org/#{ann.room}"


def test_all_who_ask_for_an_invitation_at_once_share_one_drawing(server, dial, monkeypatch):
    drawn = []
    monkeypatch.setattr(invites, "qr_rows", lambda link: drawn.append(link) or qr_rows(link))
    ann = dial(server).create()
    players = [ann, dial(server, "Bob").join(ann.room), dial(server, "Cy").join(ann.room)]

    async def ask():
        for player in players:
            player.send("invite", id=99, via="http://192.168.1.5:9000/")

    server.run(ask())  # on the server's loop, which so reads them all in one turn
    assert [player.read_until(id=99)["type"] for player in players] == ["invite"] * 3
    assert len(drawn) == 1
