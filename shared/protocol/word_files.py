"""Having the server read a word file, for a client that cannot."""

from msgspec import Struct

from shared.protocol.base import Tagged
from shared.sentences import Params, Sentence

SENT_FILE_BYTES = 4 * 1024 * 1024  # All the parts together.


class ReadWords(Tagged, frozen=True, tag="read_words"):
    data: bytes  # base64 on the wire
    part: int = 0  # Part 0 begins a new file.
    more: bool = False  # Another part follows, so the answer is `ok`.
    again: bool = False  # Read the file that this connection sent last, and ignore `data`.
    columns: str | None = None  # As `--columns`: "2", "2,1", "Word,Hint" or "all".
    sheet: str | None = None
    language: str | None = None
    encoding: str | None = None
    separator: str | None = None


class Skipped(Struct, frozen=True):
    line: int
    text: str
    reason: str  # The end of `message`, for a page that words the rest itself.
    message: str = ""
    key: str = ""
    params: Params = {}


class Words(Tagged, frozen=True, tag="words"):
    words: list[str]  # Fit to send with `create`: a random sample, if the file has too many.
    skipped: list[Skipped]
    notes: list[str] = []  # The English of `remarks`.
    remarks: list[Sentence] = []
    total: int = 0  # The words in the whole file.
    header: list[str] = []
    preview: list[list[str]] = []  # The first rows below the header. Empty if there are no columns to choose from.
    word_column: int | None = None  # From 1. None if every cell is a word.
    hint_column: int | None = None
    close_call: bool = False  # Other columns would have made sense too.
    sheets: list[str] = []
    sheet: str = ""
    language: str = ""
    encoding: str = ""  # The one that the text was read in. Empty for a spreadsheet or a Word document.
