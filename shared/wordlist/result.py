"""A word file as it was read."""

import random
from itertools import accumulate

import msgspec
from msgspec import Struct

from shared import languages
from shared.limits import FRAME_BYTES, LIST_ENTRIES, ROWS
from shared.protocol import Skipped, Words
from shared.sentences import Catalogue, Sentence, catalogue, sentence
from shared.wordlist.report import SkippedLine

# What is left of a frame when the rest of `create` is in it.
_LIST_BYTES = FRAME_BYTES - 4096
# The page has pickers for these doubts. A terminal is told the flag.
_FLAG_FOR_NOTE = {
    **dict.fromkeys(("note.every_cell", "note.guessed_pair", "note.guessed_word"), "note.use_columns"),
    "note.code_page": "note.use_encoding",
    "note.separator": "note.use_separator",
    "note.sheet": "note.use_sheet",
}


class WordList(Struct, frozen=True):
    """The fields from `header` on are as in `Words`."""

    entries: dict[str, str]  # Each word with its hint or "", in the file's order and spelling.
    skipped: list[SkippedLine] = []
    notes: list[Sentence] = []
    header: list[str] = []
    preview: list[list[str]] = []
    word_column: int | None = None
    hint_column: int | None = None
    close_call: bool = False
    sheets: list[str] = []
    sheet: str = ""
    encoding: str = ""
    stated_language: str = ""

    @property
    def language(self) -> str:
        """The code of the language that was stated, or else of the one that the words seem to be in."""
        code = stated.code if (stated := languages.get(self.stated_language)) else languages.detect(self.entries)
        return "" if code == languages.UNKNOWN else code

    def lines(self) -> list[str]:
        return [f"{word}\t{hint}" if hint else word for word, hint in self.entries.items()]

    def warnings(self, t: Catalogue | None = None) -> list[str]:
        """What was decided, the flags that correct it, and what was skipped."""
        t = t or catalogue()
        flags = dict.fromkeys(_FLAG_FOR_NOTE[note.key] for note in self.notes if note.key in _FLAG_FOR_NOTE)
        return [*map(t.word, self.notes), *map(t, flags), *(t.word(skip.said()) for skip in self.skipped)]

    def to_send(self) -> tuple[list[str], Sentence | None]:
        """The lines that fit one command, in the file's order, and a note if they are only a random sample."""
        lines = self.lines()
        picks = random.sample(range(len(lines)), min(len(lines), LIST_ENTRIES))
        sizes = accumulate(len(msgspec.json.encode(lines[pick])) + 1 for pick in picks)
        kept = sorted(pick for pick, size in zip(picks, sizes, strict=True) if size <= _LIST_BYTES)
        note = sentence("note.sample", size=len(kept)) if len(kept) < len(lines) else None
        return [lines[pick] for pick in kept], note

    def answer(self) -> Words:
        """For `read_words`. Its size is bounded, whatever the file."""
        lines, sampled = self.to_send()
        remarks = [*filter(None, [sampled]), *self.notes[:ROWS]]
        if len(self.skipped) > ROWS:
            remarks.append(sentence("note.more_skipped", count=len(self.skipped) - ROWS))
        return Words(
            lines,
            list(map(_on_the_wire, self.skipped[:ROWS])),
            [remark.message for remark in remarks],
            remarks,
            total=len(self.entries),
            header=self.header,
            preview=self.preview,
            word_column=self.word_column,
            hint_column=self.hint_column,
            close_call=self.close_call,
            sheets=self.sheets[:ROWS],
            sheet=self.sheet,
            language=self.language,
            encoding=self.encoding,
        )


def _on_the_wire(skip: SkippedLine) -> Skipped:
    said = skip.said()
    reason = said.message.rpartition(": ")[2].removesuffix(".")
    return Skipped(skip.line, skip.text, reason, said.message, said.key, said.params)
