import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.redis import redis_server  # noqa: F401

fcntl = pytest.importorskip("fcntl", reason="needs file locks")
ROOT = Path(__file__).parents[2]
RELEASES = ("706d95a", "9a311c1")


def install(commit):
    """The folder of a release's commands. It is installed from the history, with its own locked libraries."""
    try:
        tree = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs the repository's history, back to {commit}")
    folder = ROOT / ".pytest_cache" / "d" / f"release-{commit}"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # The workers share one copy.
        if not (folder / "installed").exists():
            # Biome would stop at a second configuration inside the checkout.
            subprocess.run(["tar", "-x", "--exclude=biome.json"], input=tree, cwd=folder, check=True)
            env = {name: value for name, value in os.environ.items() if not name.startswith(("VIRTUAL_", "UV_PROJ"))}
            env["PATH"] += f"{os.pathsep}{ROOT / '.uv'}"
            subprocess.run([sys.executable, "run.py", "dev", "true"], cwd=folder, env=env, check=True)
            (folder / "installed").touch()
    return folder / ".venv" / "bin"


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    return install(request.param)


@pytest.fixture(scope="session")
def first_release():
    return install(RELEASES[0])


@pytest.fixture(scope="session")
def second_release():
    return install(RELEASES[1])


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    """A value for `--store`."""
    return request.getfixturevalue("redis_server").url if request.param == "redis" else tmp_path / "rooms.db"
