import gc
import logging
import os
import subprocess

import pytest

from tests.support.processes import HANGMAN, PATIENCE_S, ServerProcess, environment
from tests.support.serving import ServerThread


def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests spend a third of their time waiting for a process or a browser."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Otherwise the collector walks all the tests and libraries again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test can need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture
def word_file(tmp_path):
    def write(*lines):
        path = tmp_path / "list.txt"
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def serve(caplog):
    """Starts a server in this process, and checks afterwards that it met no bug."""
    caplog.set_level(logging.INFO, "hangman")
    servers = []

    def start(*arguments, **options):
        servers.append(ServerThread(*arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
    # The test's own clients log here too.
    own = [line for line in caplog.get_records("call") if line.name == "hangman" or line.threadName == "server"]
    assert not [line for line in own if line.exc_info or "bug:" in line.getMessage()]


@pytest.fixture
def start_server(tmp_path):
    """Starts `hangman-server` with these flags, and checks afterwards that it met no bug."""
    servers = []

    def start(*flags, **options):
        servers.append(ServerProcess(tmp_path, *flags, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
    for server in servers:
        assert "Traceback" not in server.log and "bug:" not in server.log, server.log


@pytest.fixture
def open_terminal(tmp_path):
    """Runs `hangman` with these arguments on a pseudo-terminal. All terminals of a test share one account."""
    from tests.support.terminal import Terminal

    terminals = []

    def open_(*arguments, env=None, prefix=(), program=HANGMAN, **size):
        command = [*prefix, program, *map(str, arguments)]
        terminals.append(Terminal(command, environment(tmp_path, **(env or {})), **size))
        return terminals[-1]

    yield open_
    for terminal in terminals:
        terminal.close()


@pytest.fixture
def piped(tmp_path):
    """Runs `hangman` to its end, with these lines on standard input."""

    def run(*arguments, lines=(), env=None, prefix=(), program=HANGMAN):
        done = subprocess.run(
            [*prefix, program, *map(str, arguments)],
            input="".join(f"{line}\n" for line in lines),
            env=environment(tmp_path, **(env or {})),
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_S,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
