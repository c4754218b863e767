"""Two OpenSSH clients, a terminal and a page at one table."""

import asyncio
import re
import shutil
import socket
import subprocess
from types import SimpleNamespace

import pytest

from tests.support.processes import until
from tests.support.redis import free_port


@pytest.fixture
def site():
    """`hangman host` is the server here."""
    return SimpleNamespace(port=free_port())


@pytest.fixture
def ssh(open_terminal, tmp_path):
    if not (program := shutil.which("ssh")):
        pytest.skip("needs OpenSSH's client")
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key"], check=True)
    options = ["IdentityAgent=none", "IdentitiesOnly=yes", "StrictHostKeyChecking=accept-new"]
    options += [f"UserKnownHostsFile={tmp_path / 'known_hosts'}", f"IdentityFile={tmp_path / 'key'}"]

    def run(command, has_key):
        flags = [f"-o{option}" for option in (*options, f"PubkeyAuthentication={'yes' if has_key else 'no'}")]
        return open_terminal("-Fnone", *flags, *command.split()[1:], program=program)

    return run


async def test_a_word_a_cut_and_a_vote(visit, site, ssh, open_terminal, word_file, tmp_path):
    terminals = []

    async def sees(terminal, *texts):
        """All are read meanwhile, because a terminal that nobody reads fills up and stops its program."""
        if terminal not in terminals:
            terminals.append(terminal)

        def shown():
            return [each.text for each in terminals] and all(text in terminal.text for text in texts)

        await asyncio.to_thread(until, shown, lambda: f"Wanted {texts} in:\n{terminal.text}")
        return terminal.text

    listening = ("--host", "127.0.0.1", "--port", site.port, "--ssh", 0)
    ann = open_terminal("host", *listening, "--name", "Ann", "--words", word_file("cabbage"))
    command, port, code = re.search(r"(ssh -p (\d+) (\w+)@127\.0\.0\.1)", await sees(ann, "ssh -p")).groups()
    bob, cy = ssh(command, has_key=True), ssh(command, has_key=False)
    for guest, name in ((bob, "Bob"), (cy, "Cy")):
        await sees(guest, "name")
        guest.enter(name)
        await sees(guest, "Waiting for Ann")
    known = subprocess.run(["ssh-keygen", "-lf", tmp_path / "known_hosts"], capture_output=True, check=True)
    assert known.stdout.split()[1] in ann.raw
    di = await visit(f"#{code}")
    await di.join("Di")
    await sees(ann, "Di")
    ann.enter()
    for terminal, letter in ((ann, "a"), (bob, "b"), (cy, "c")):
        await sees(terminal, "Your turn")
        terminal.enter(letter)
    await di.sees_word("cabba??")

    bob.process.kill()
    await sees(ann, "Bob lost")
    bob = ssh(command, has_key=True)
    await sees(bob, "Di's turn")
    await sees(ann, "Bob is back")
    cy.resize(50, 14)
    bob.enter("/solve cabbage")
    await di.sees_word("cabbage")
    for terminal in (ann, bob, cy):
        await sees(terminal, "again")
        terminal.enter("yes")
    await di.press("Play again")
    await di.sees_word("???????")

    cy.press("ctrl-c")
    await sees(bob, "Cy left")
    assert cy.exit_status() == 0 and cy.modes == cy.modes_before
    ann.process.kill()
    await sees(bob, "The gateway has stopped.")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(port)))
