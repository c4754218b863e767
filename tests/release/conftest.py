import os
import subprocess
import sys
from pathlib import Path

import pytest

fcntl = pytest.importorskip("fcntl", reason="needs file locks")
ROOT = Path(__file__).parents[2]
RELEASE = "706d95a"


@pytest.fixture(scope="session")
def release(pytestconfig):
    """The folder of the release's commands. It is installed from the history, with its own locked libraries."""
    try:
        tree = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs the repository's history, back to {RELEASE}")
    folder = pytestconfig.cache.mkdir(f"release-{RELEASE}")
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # the workers share one copy
        if not (folder / "installed").exists():
            # Biome would stop at a second configuration inside the checkout.
            subprocess.run(["tar", "-x", "--exclude=biome.json"], input=tree, cwd=folder, check=True)
            env = {name: value for name, value in os.environ.items() if not name.startswith(("VIRTUAL_", "UV_PROJ"))}
            env["PATH"] += f"{os.pathsep}{ROOT / '.uv'}"
            subprocess.run([sys.executable, "run.py", "dev", "true"], cwd=folder, env=env, check=True)
            (folder / "installed").touch()
    return folder / ".venv" / "bin"
