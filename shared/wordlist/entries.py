"""Takes the chosen cells from each row, and keeps those that can be played."""

import re
from collections.abc import Iterator

from shared.limits import HINT_CHARS, WORD_CHARS
from shared.playable import fault_of, tidy
from shared.wordlist import lists
from shared.wordlist.columns import NUMBER, Choice, filled_columns
from shared.wordlist.report import Report, excerpt
from shared.wordlist.table import Table
from shared.wordlist.vocabulary import PHONETIC, PRONUNCIATION, TOTALS

_EMPHASIS = re.compile(r"(\*{1,3}|__?|`)([^*_`]+)\1")
# A pronunciation, a word class or a gender, or a line to write on.
_AFTER_WORD = re.compile(
    rf"(?:{PRONUNCIATION}| \((?:[nvmf]|adj|adv|prep|pl|noun|verb|adjective|adverb)\.?\)| _{{3,}}){{1,3}}$"
)


class Entries:
    """Distinct and playable words, each with its hint."""

    def __init__(self, report: Report) -> None:
        self.hints: dict[str, str] = {}
        self._lowered: set[str] = set()  # Of the words that have capitals.
        self._report = report

    def add(self, table: Table, choice: Choice) -> None:
        hints, lowered, report = self.hints, self._lowered, self._report
        for line, word, hint in _chosen_cells(table, choice, report):
            if not (word.isascii() and word.isalpha() and len(word) <= WORD_CHARS):
                word = tidy(word)
                if not word.isalpha():
                    word = _AFTER_WORD.sub("", _plain(word.removesuffix(":")))
                if fault := "phonetic" if PHONETIC.match(word) else fault_of(word):
                    report.skip(line, word, fault)
                    continue
            # Not casefold, to which Maße and Masse are one word.
            key = word if word.islower() else word.lower()
            if key in hints or key in lowered:
                report.skip(line, word, "duplicate")
                continue
            if hint and len(hint := _plain(tidy(hint))) > HINT_CHARS:
                report.note("note.hint_cut", line, most=HINT_CHARS)
                hint = hint[: HINT_CHARS - 1] + "…"
            hints[word] = hint
            if key is not word:
                lowered.add(key)


def _plain(text: str) -> str:
    """Without Markdown's emphasis round it."""
    match = text[:1] in "*_`" and _EMPHASIS.fullmatch(text)
    return match[2].strip() if match else text


def _chosen_cells(table: Table, choice: Choice, report: Report) -> Iterator[tuple[int, str, str]]:
    word, hint, separator = choice.word, choice.hint, table.separator
    if word is None:
        yield from ((line, row[0], "") for line, row in lists.every_cell(table.rows))
        return
    width = max(_width(table, choice, report), word + 1, (hint or 0) + 1)
    above: list[str] = []
    for line, row in table.rows:
        if len(row) == 1 and (word == 0 or not (table.is_list or hint == 0)):
            if table.is_list or row[0].isalpha():
                yield line, row[0], ""
            else:
                yield from ((line, cells[0], "".join(cells[1:])) for _, cells in lists.one_line(line, row[0], report))
            continue
        if len(row) < width:
            row = row + [""] * width
        elif len(row) > width and (extra := separator.join(row[width:]).rstrip(separator + " ")):
            # A hint goes on after its own comma, and tabs may be doubled to line hints up.
            goes_on = separator in ",;" and row[width].strip() and not row[width][0].isupper()
            if hint == width - 1 and (goes_on or not row[hint].strip()):
                row[hint] += separator + extra
            else:
                report.skip(line, extra, "outside")
        if not row[word].strip():
            report.skip(line, " ".join(row), "no_word")
        elif row[word].strip(" :*").rpartition(" ")[2].lower() in TOTALS and _sums_up(
            row[word + 1 :], above[word + 1 :]
        ):
            report.skip(line, row[word], "total")
        else:
            yield line, row[word], "" if hint is None else row[hint]
        above = row


def _sums_up(cells: list[str], above: list[str]) -> bool:
    """A total has only numbers, and a larger one than the row above: the word "total" in a ranking has not."""
    pairs = [(cell.strip(), other) for cell, other in zip(cells, above, strict=False) if cell.strip()]
    return all(NUMBER.fullmatch(cell) for cell, _ in pairs) and any(_size(one) > _size(other) for one, other in pairs)


def _size(number: str) -> float:
    digits = re.search(r"\d+(?:\.\d+)?", number.replace(",", "."))
    return float(digits[0]) if digits else 0


def _width(table: Table, choice: Choice, report: Report) -> int:
    """Notes the unused columns. A cell that starts with a space, or that most rows lack, is the rest of a hint."""
    columns = filled_columns(table.sample, table.header)
    real = [
        column.index
        for column in columns
        if column.is_numeric
        or column.is_labels
        or all(len(row) > column.index and not row[column.index].startswith(" ") for row in table.sample)
    ]
    width = len(table.header) or max(real, default=0) + 1
    for column in columns:
        if column.index < width and column.index not in (choice.word, choice.hint):
            report.note("note.unused_column", column=column.index + 1, text=excerpt(column.cells[0]))
    return width
