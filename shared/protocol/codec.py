"""Messages to bytes and back."""

import re
from typing import Any, get_args

import msgspec
from msgspec import Struct

from shared.protocol.answers import Answer, Refused
from shared.protocol.base import LARGEST
from shared.protocol.commands import Command
from shared.protocol.state import Chatted, Progress, State
from shared.sentences import sentence

Message = State | Progress | Chatted | Answer


class _Envelope(Struct):
    type: Any = None
    id: Any = None


encode = msgspec.json.Encoder().encode
_commands = msgspec.json.Decoder(Command)
_messages = msgspec.json.Decoder(Message)
_envelopes = msgspec.json.Decoder(_Envelope)
_MESSAGE_TYPES = tuple(kind.__struct_config__.tag for kind in get_args(Message))
# Deep nesting raises RecursionError, and bad UTF-8 a ValueError.
_UNREADABLE = (msgspec.DecodeError, RecursionError, ValueError)
_MOST_BRACKETS = 200
_SURROGATES = re.compile(rb"\\u[dD][89a-fA-F]")
_STRINGS = re.compile(rb'"(?:[^"\\]++|\\.)*+"')


def _envelope(frame: bytes | str) -> _Envelope:
    try:
        return _envelopes.decode(frame)
    except _UNREADABLE:
        return _Envelope()


def _has_too_many_brackets(json: bytes) -> bool:
    """How deep a nest the decoder survives depends on the Python version. The answer to it must not."""
    bare = _STRINGS.sub(b"", json) if len(json) > _MOST_BRACKETS else b""
    return bare.count(b"[") + bare.count(b"{") > _MOST_BRACKETS


def decode_command(frame: bytes | str) -> Command | Refused:
    """The command, or else the refusal to send back."""
    frame = frame.encode(errors="surrogatepass") if isinstance(frame, str) else frame
    try:
        command: Command = _commands.decode(frame)
    except msgspec.ValidationError as error:
        cause = str(error).encode("unicode_escape")[:160].decode()  # it quotes the client's text
    except _UNREADABLE:
        cause = "it is not JSON in valid Unicode, or is nested too deeply"
    else:
        if not _has_too_many_brackets(frame):
            return command
        cause = "it is nested too deeply"
    # Half an emoji, as a page makes by cutting a string, must not hide the id.
    sent_id = _envelope(_SURROGATES.sub(rb"\\u00", frame).decode(errors="replace")).id
    is_usable = type(sent_id) is int and abs(sent_id) <= LARGEST
    said = sentence("refused.unreadable", cause=cause)
    return Refused("bad_message", said.message, said.key, said.params, id=sent_id if is_usable else None)


def decode_message(frame: bytes | str) -> Message | None:
    """None for a type that this version does not know. Raises ValueError for a broken message of a known type."""
    try:
        message: Message = _messages.decode(frame)
    except _UNREADABLE as error:
        if _envelope(frame).type in _MESSAGE_TYPES:
            raise ValueError("The server sent a message that this version cannot read.") from error
        return None
    return message
