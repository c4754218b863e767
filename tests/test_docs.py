"""The manual says what the code does."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from client.app import arguments
from client.play.commands import SLASHES
from client.ui.lines.presets import PRESETS
from shared import protocol
from shared.settings import OPTIONS, Settings

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text(encoding="utf-8") for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
PROTOCOL, PLAYING = PAGES[ROOT / "docs/protocol.md"], PAGES[ROOT / "docs/playing.md"]


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PROTOCOL, re.DOTALL)


def test_the_protocols_examples_survive_the_codec():
    commands, *messages = (re.split(r"\n(?=\{)", block) for block in blocks("json"))
    examples = [(protocol.decode_command, text) for text in commands]
    examples += [(protocol.decode_message, text) for block in messages for text in block]
    assert len(examples) > 10
    for decode, text in examples:
        assert json.loads(protocol.encode(decode(text))) == json.loads(text)


def test_the_engines_example_runs():
    [example] = blocks("python")
    exec(example, names := {})
    assert names["hit"]


def test_every_command_refusal_and_event_is_on_the_protocol_page():
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("server/**/*.py"))
    names = {*re.findall(r'(?:Refusal|room\.tell)\(\s*"(\w+)"', source)}
    names |= {command.__struct_config__.tag for command in get_args(protocol.Command)}
    assert {name for name in names if f"`{name}`" not in PROTOCOL} == set()


def test_every_setting_typed_command_and_preset_is_on_the_playing_page():
    for name in OPTIONS:
        assert re.search(rf"\| `{name}` \| `?{str(getattr(Settings(), name)).lower()}`? \|", PLAYING)
    assert [name for name in SLASHES if f"`/{name}" not in PLAYING] == []
    assert tuple(PRESETS) == arguments.PRESET_NAMES and all(f"| `{name}` |" in PLAYING for name in PRESETS)


def test_the_readmes_commands_parse():
    lines = re.findall(r"(?:`hangman|python3 run\.py) ((?:solo|host|join|--plain)[^`#\n]*)", PAGES[ROOT / "README.md"])
    assert len(lines) > 5
    for line in lines:
        arguments.parser().parse_args(line.split())


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", PAGES[page])
    assert [target for target in targets if not (page.parent / target).exists()] == []
