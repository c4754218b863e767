"""Finding a server on a LAN made of network namespaces."""

import os
import re
import secrets
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import HANGMAN_SERVER, environment


def ip(words):
    subprocess.run(["ip", *words.split()], check=True, capture_output=True)


@pytest.fixture
def computer():
    """Makes a computer, on the test's own LAN or on none, and returns what runs a command on it."""
    if not shutil.which("ip") or os.geteuid() != 0:
        pytest.skip("network namespaces need root and iproute2")
    spaces = []

    def namespace():
        ip(f"netns add {(name := f'hangman-{secrets.token_hex(4)}')}")
        spaces.append(name)
        ip(f"-n {name} link set lo up")
        return name

    try:
        switch = namespace()
    except subprocess.CalledProcessError:
        pytest.skip("network namespaces are not allowed here")
    ip(f"-n {switch} link add lan up type bridge mcast_snooping 0")

    def add(online=True, ipv6=False):
        name, number = namespace(), len(spaces)
        if online:
            ip(f"-n {switch} link add port{number} up master lan type veth peer name eth0 netns {name}")
            address = f"fd77::{number}/64 nodad" if ipv6 else f"10.77.0.{number}/24"
            ip(f"netns exec {name} sysctl -q net.ipv6.conf.eth0.accept_dad=0")
            ip(f"-n {name} address add {address} dev eth0")
            ip(f"-n {name} link set eth0 up")
        return ["ip", "netns", "exec", name]

    yield add
    for name in spaces:
        ip(f"netns delete {name}")


@pytest.fixture
def host_on(computer, open_terminal):
    def host(name, *flags, **network):
        terminal = open_terminal("host", "--name", name, "--store", ":memory:", *flags, prefix=computer(**network))
        return terminal, re.search(r"room ([A-Z]{4,})", terminal.wait_for("Press Enter to start"))[1]

    return host


def test_join_alone_goes_straight_into_the_only_room_it_can_find(computer, host_on, piped):
    _, code = host_on("Ann")
    host_on("Shy", "--no-announce")
    assert f"You are Bob, in room {code}." in piped("join", "--name", "Bob", prefix=computer()).stdout


def test_a_server_with_only_ipv6_is_found(computer, host_on, piped):
    _, code = host_on("Ann", ipv6=True)
    assert f"in room {code}." in piped("join", prefix=computer(ipv6=True)).stdout


def test_two_servers_with_one_name_are_both_offered_and_a_code_finds_its_own(computer, host_on, piped):
    (_, ann), (_, cy) = host_on("Ann"), host_on("Cy")
    _, unlisted = host_on("Di", "--no-listed")
    guest = computer()
    out = piped("join", lines=["2"], prefix=guest).stdout
    assert re.search(rf"1: {ann}  Ann's room.*10.77.0.2.*\n2: {cy}  Cy's room", out) and f"in room {cy}." in out
    assert f"in room {unlisted}." in piped("join", unlisted.lower(), prefix=guest).stdout
    assert "no room BBBBBBBBBB" in piped("join", "BBBBBBBBBB", prefix=guest).stderr


def test_a_computer_with_no_network_hosts_and_says_why_it_finds_nothing(computer, piped, open_terminal):
    alone = computer(online=False)
    bob = open_terminal("join", "--name", "Bob", prefix=alone)
    done = piped("join", prefix=alone)
    assert done.returncode == 1 and "firewall" in done.stderr
    bob.wait_for("another network")
    open_terminal("host", "--name", "Ann", "--port", 9000, prefix=alone).wait_for("Press Enter to start")
    bob.enter("localhost:9001")
    bob.wait_for("listening there")
    bob.enter("localhost:9000")
    bob.wait_for("Waiting for Ann")


def test_a_dead_server_that_is_still_listed_is_passed_over(computer, piped, tmp_path):
    listing = (
        "import asyncio; from server.net.announce import announce; print(flush=True);"
        "asyncio.run(announce('dead', ['10.77.0.2'], 8765))"
    )
    commands = [[*computer(), sys.executable, "-c", listing], [*computer(), HANGMAN_SERVER]]
    processes = [subprocess.Popen(each, stdout=subprocess.PIPE, env=environment(tmp_path)) for each in commands]
    try:
        assert all(process.stdout.readline() for process in processes)
        out = piped("join", "--new", prefix=computer()).stdout
        assert "hangman join 10.77.0.3:8765" in out and "which server" not in out
    finally:
        for process in processes:
            process.kill()
            process.communicate()
