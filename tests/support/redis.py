"""A real Redis or Valkey on loopback. Import `redis_server` into a test module to use the fixture."""

import shutil
import signal
import socket
import subprocess
from contextlib import suppress

import pytest
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.processes import until

PROGRAM = shutil.which("valkey-server") or shutil.which("redis-server")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class RedisProcess:
    """Append-only, so after `kill`, `start` brings it back with its data and on the same port."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = Redis("127.0.0.1", self.port, retry=Retry(NoBackoff(), 0))
        self.start()

    def start(self):
        flags = f"--bind 127.0.0.1 --port {self.port} --appendonly yes --appendfsync no --logfile redis.log"
        self.process = subprocess.Popen([PROGRAM, *flags.split()], cwd=self.folder)
        until(self._answers, lambda: (self.folder / "redis.log").read_text())

    def _answers(self):
        with suppress(RedisError):
            return self.client.ping()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.client.close()
        self.process.kill()
        self.process.wait()


@pytest.fixture
def redis_server(tmp_path_factory):
    if not PROGRAM:
        pytest.skip("needs redis-server or valkey-server")
    server = RedisProcess(tmp_path_factory.mktemp("redis"))
    yield server
    server.kill()
