"""Having the server read a word file, for a client that cannot."""

from msgspec import Struct

from shared.protocol.base import Tagged


class ReadWords(Tagged, frozen=True, tag="read_words"):
    data: bytes  # base64 on the wire


class Skipped(Struct, frozen=True):
    line: int
    text: str
    reason: str


class Words(Tagged, frozen=True, tag="words"):
    words: list[str]
    skipped: list[Skipped]
    notes: list[str] = []
