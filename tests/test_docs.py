"""The manual says what the code does."""

import ast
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
PROTOCOL, PLAYING, COMMANDS = (PAGES[ROOT / f"docs/{name}.md"] for name in ("protocol", "playing", "commands"))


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


def literals_passed(folder, positions):
    """Every text that the folder's code passes to these functions in that place, even if a condition chooses it."""

    def texts(node):
        if isinstance(node, ast.IfExp):
            return texts(node.body) | texts(node.orelse)
        return {node.value} if isinstance(node, ast.Constant) else set()

    found = set()
    for file in ROOT.glob(f"{folder}/**/*.py"):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "attr", getattr(call.func, "id", ""))
            if name in positions:
                found |= texts(call.args[positions[name]])
    return found


def named_in_column(column, heading):
    """The names in one column of the tables that begin with that heading."""
    tables = re.findall(rf"^\| {heading} \|.*\n(?:\|.*\n)+", PROTOCOL, re.MULTILINE)
    cells = (row.split("|")[column + 1] for table in tables for row in table.splitlines())
    return {name for cell in cells for name in re.findall(r"`(\w+)`", cell)}


def test_the_protocol_page_lists_exactly_the_commands_events_and_refusals_that_there_are():
    assert named_in_column(0, "Command") == {command.__struct_config__.tag for command in get_args(protocol.Command)}
    assert named_in_column(0, "Event") == literals_passed("server/game", {"tell": 0, "tell_board": 1})
    assert named_in_column(0, "Code") == literals_passed("server", {"refusal": 0, "refusal_for": 0, "Refusal": 0})


def test_every_field_and_close_code_is_on_the_protocol_page():
    public = [getattr(protocol, name) for name in protocol.__all__ if name != "Settings"]
    fields = {field for each in public for field in getattr(each, "__struct_fields__", ())}
    assert {field for field in fields if not re.search(rf"`{field}\??`", PROTOCOL)} == set()
    source = "".join(
        file.read_text(encoding="utf-8") for part in ("server", "shared") for file in ROOT.glob(f"{part}/**/*.py")
    )
    codes = re.findall(r"^CLOSE_\w+ = (\d+)", source, re.MULTILINE)
    assert len(codes) > 4 and [code for code in codes if f"| {code} |" not in PROTOCOL] == []


def test_every_setting_is_on_the_commands_page():
    for name in OPTIONS:
        assert re.search(rf"\| `{name}` \| `?{str(getattr(Settings(), name)).lower()}`? \|", COMMANDS)


def test_every_typed_command_and_preset_is_on_the_playing_page():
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
