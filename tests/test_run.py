"""`run.py`, in a clone of its own and with a stand-in for uv."""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import pytest

from tests.support.processes import PATIENCE_S, environment

ROOT = Path(__file__).parents[1]
UV = b'#!/bin/sh\necho "certificates: $UV_SYSTEM_CERTS" >&2\n[ -z "$FAULT" ] || { echo "$FAULT" >&2; exit 1; }\n'


@pytest.fixture
def run(tmp_path):
    """Runs it from the folder above the clone. Only the folder `bin` is on the path."""
    for folder in ("clone", "bin"):
        (tmp_path / folder).mkdir()
    shutil.copy(ROOT / "run.py", tmp_path / "clone")
    (tmp_path / "bin" / "cat").symlink_to(shutil.which("cat"))
    (tmp_path / "notes.txt").write_text("found")

    def run_(*arguments, **variables):
        command = [Path(sys.executable).resolve(), "clone/run.py", *arguments]
        env = environment(tmp_path, PATH=str(tmp_path / "bin"), **variables)
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=3 * PATIENCE_S)

    return run_


def test_it_gets_uv_whatever_pip_is_set_to_and_stays_in_the_users_folder(run, tmp_path):
    with ZipFile(tmp_path / "uv-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(script := ZipInfo("uv-1.data/scripts/uv"), UV)
        script.external_attr = 0o100755 << 16
        wheel.writestr("uv-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: uv\nVersion: 1\n")
        wheel.writestr("uv-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("uv-1.dist-info/RECORD", "")
    (tmp_path / "pip.conf").write_text("[global]\nuser = true\nrequire-virtualenv = true\nno-index = true\n")
    done = run("dev", "cat", "notes.txt", PIP_CONFIG_FILE=str(tmp_path / "pip.conf"), PIP_FIND_LINKS=str(tmp_path))
    assert done.stdout == "found" and "certificates: 1" in done.stderr, done.stderr


def test_a_failed_set_up_shows_its_own_cause(run, tmp_path):
    (tmp_path / "bin" / "uv").write_bytes(UV)
    (tmp_path / "bin" / "uv").chmod(0o755)
    done = run(FAULT="No compiler was found.")
    assert done.returncode == 1
    assert done.stderr.endswith(
        "No compiler was found.\nThe set-up could not install the libraries. The reason is above.\n"
    )
