"""Lets a test run what a page of the docs shows."""

import re
from pathlib import Path


def page(name):
    return (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")


def code_block(name, containing):
    (block,) = (block for block in re.findall(r"```\w*\n(.*?)```", page(name), re.DOTALL) if containing in block)
    return block
