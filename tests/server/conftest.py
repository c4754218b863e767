import shlex
import subprocess

import pytest

from tests.support import processes
from tests.support.wire import Player


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def dial():
    """Connects a raw player. `behind` is the X-Forwarded-For that a proxy would send."""
    players = []

    def connect(server, name="Ann", behind=None, **options):
        headers = {"X-Forwarded-For": behind} if behind else {}
        players.append(Player(server.url, name, additional_headers=headers, **options))
        return players[-1]

    yield connect
    for player in players:
        player.close()


@pytest.fixture
def in_namespace(tmp_path, monkeypatch):
    """Makes `start_server` run in new Linux namespaces of these kinds, after a shell command."""

    def arrange(kinds, command, program=(processes.HANGMAN_SERVER,)):
        unshare = f"unshare --map-root-user {kinds} sh -c"
        if subprocess.run(f"{unshare} {shlex.quote(command)}", shell=True, capture_output=True).returncode:
            pytest.skip("needs Linux user namespaces, with unshare, mount and ip")
        inner = shlex.quote(f'{command} && exec "$@"')
        wrapper = tmp_path / "wrapper"
        wrapper.write_text(f'#!/bin/sh\nexec {unshare} {inner} - {shlex.join(program)} "$@"\n')
        wrapper.chmod(0o755)
        monkeypatch.setattr(processes, "HANGMAN_SERVER", str(wrapper))

    return arrange
