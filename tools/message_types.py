"""Writes the page's message types from the protocol's structs: python -m tools.message_types"""

import json
from pathlib import Path
from typing import get_args

from msgspec import inspect

from shared import protocol

FILE = Path(__file__).parents[1] / "server/static/base/messages.d.ts"
_HEAD = """// Generated from shared/protocol/ by `python -m tools.message_types`. Do not edit.

export type Value = string | number | boolean;
// The page builds its form from the server's description of the settings, so it reads them by any name.
export type Settings = Record<string, Value>;
"""
_PLAIN = {
    inspect.AnyType: "Value",
    inspect.BoolType: "boolean",
    inspect.BytesType: "string",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}
# The browser has an Event of its own.
_RENAMED = {"Event": "GameEvent"}


def generate() -> str:
    interfaces = {"Settings": ""}
    for message in get_args(protocol.Message):
        _spell(inspect.type_info(message), interfaces)
    answers = {answer.__struct_config__.tag: answer.__name__ for answer in get_args(protocol.Answer)}
    answers |= {"read_words": "Words", "create": "Joined", "join": "Joined"}
    commands = [command.__struct_config__.tag for command in get_args(protocol.Command)]
    by_command = _interface("Answers", [f"{command}: {answers.get(command, 'Ok')}" for command in sorted(commands)])
    return _HEAD + "".join(text for _, text in sorted(interfaces.items())) + by_command


def _spell(kind: inspect.Type, interfaces: dict[str, str]) -> str:
    """The type in TypeScript. Each struct that it names is added to `interfaces`."""
    match kind:
        case inspect.StructType():
            name = _RENAMED.get(kind.cls.__name__, kind.cls.__name__)
            if name not in interfaces:
                interfaces[name] = _interface(name, [_field(kind, field, interfaces) for field in kind.fields])
            return name
        case inspect.UnionType():
            return " | ".join(_spell(each, interfaces) for each in kind.types)
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.ListType():
            item = _spell(kind.item_type, interfaces)
            return f"({item})[]" if " " in item else f"{item}[]"
        case inspect.DictType():
            return f"Record<string, {_spell(kind.value_type, interfaces)}>"
    return _PLAIN[type(kind)]


def _field(struct: inspect.StructType, field: inspect.Field, interfaces: dict[str, str]) -> str:
    spelled = _spell(field.type, interfaces)
    if field.required or not struct.cls.__struct_config__.omit_defaults:
        return f"{field.encode_name}: {spelled}"
    return f"{field.encode_name}?: {spelled.removesuffix(' | null')}"


def _interface(name: str, fields: list[str]) -> str:
    return f"\nexport interface {name} {{\n" + "".join(f"  {field};\n" for field in fields) + "}\n"


if __name__ == "__main__":
    FILE.write_text(generate(), encoding="utf-8")
