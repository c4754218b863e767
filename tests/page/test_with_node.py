"""Runs the unit tests of the page's logic, which need Node but no browser and no package."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from server.net import queries
from shared.protocol import encode


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name)
def test_with_node(file):
    node = shutil.which("node") or pytest.skip("there is no node on PATH")
    env = os.environ | {"SERVER_INFO": encode(queries.info()).decode()}
    done = subprocess.run([node, "--test", "--test-reporter=spec", file], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
