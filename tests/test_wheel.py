"""The built package plays outside the checkout."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.processes import environment

ROOT = Path(__file__).parents[1]


def test_the_wheel_has_all_that_a_game_needs(tmp_path):
    if not (uv := shutil.which("uv") or shutil.which("uv", path=ROOT / ".uv")):
        pytest.skip("building the wheel needs uv")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed := tmp_path / "installed")
        shipped = set(wheel.namelist())
    sources = (file for folder in ("client", "server", "shared") for file in (ROOT / folder).rglob("*.*"))
    assert {file.relative_to(ROOT).as_posix() for file in sources if file.suffix != ".pyc"} <= shipped
    # Run from there, its packages come before the checkout's.
    command = [sys.executable, "-m", "client", "solo"]
    done = subprocess.run(
        command, input="e\n", cwd=installed, env=environment(tmp_path), capture_output=True, text=True
    )
    assert "guessed e" in done.stdout, done.stderr
