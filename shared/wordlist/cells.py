"""Finds the separator and cuts lines into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from shared.playable import MOST_RAW_CHARS
from shared.wordlist.lines import Line
from shared.wordlist.report import Report
from shared.wordlist.table import Row
from shared.wordlist.vocabulary import PRONUNCIATION, names_word_and_hint

_COLUMN_SEPARATORS = ("\t", "|", ";", ",")
# These only ever stand between a word and its hint.
_HINT_SEPARATORS = {
    ":": re.compile(r"：|:(?!//|\d\d\b)"),
    "=": re.compile(r"=>?|->|→"),
    "-": re.compile(r"\s[-–]+\s|—"),
    "/": re.compile(r" / "),
    "[": re.compile(PRONUNCIATION + r" ++(?=\w)"),
    "(": re.compile(r"\s\((?=[^()]*\)\s*$)"),
    " ": re.compile(r"(?<=\S) {3,}(?=[^\s:=|;,(#/–—-])"),
}
_QUOTED = re.compile(r'"[^"]*"')
_TAB_OR_BAR = re.compile(r"\t+\|?|\|")
_BARE_SEMICOLON = re.compile(r";(?! )")
_OPENING_QUOTE = re.compile(r'(?:^|[\t|;,]) *"')
_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "[": "]"}
_MOST_LINES_IN_CELL = 10


def first_separator(line: str) -> str | None:
    """A tab or a bar wherever it stands, since prose has neither; else the one that comes first."""
    line = _QUOTED.sub("q", line[:MOST_RAW_CHARS])
    if strong := _TAB_OR_BAR.search(line.strip()):
        return strong[0][-1]
    places = {separator: line.index(separator) for separator in ";," if separator in line}
    places |= {name: match.start() for name, pattern in _HINT_SEPARATORS.items() if (match := pattern.search(line))}
    return min(places, key=places.__getitem__, default=None)


def commonest_separator(sample: list[Line]) -> tuple[str, int]:
    """With the number of lines that have it."""
    firsts = [first_separator(text) for _, text in sample]
    votes = Counter(filter(None, firsts))
    if firsts and firsts[0] and names_word_and_hint(split(sample[0][1], firsts[0])):
        return firsts[0], votes[firsts[0]]
    # A spreadsheet that separates with semicolons does not quote commas.
    if votes[","] and all(_BARE_SEMICOLON.search(_QUOTED.sub("q", text)) for _, text in sample):
        return ";", len(sample)
    return votes.most_common(1)[0] if votes else (",", 0)


def split(line: str, separator: str) -> list[str]:
    if separator in _HINT_SEPARATORS:
        cells = _HINT_SEPARATORS[separator].split(line, maxsplit=1)
        if separator == "(" and len(cells) > 1:
            cells[1] = cells[1].rstrip().removesuffix(")")
        return [unquoted(cell) for cell in cells]
    if '"' in line and (row := _quoted_row([line], separator)):
        return row[0]
    cells = line.split(separator)
    return [unquoted(cell) for cell in cells] if '"' in line or "'" in line or not line.isascii() else cells


def rows(lines: Iterable[Line], separator: str, source: list[str], report: Report) -> Iterator[Row]:
    """`source` has every line of the file, for a quoted cell that goes on over several."""
    done = 0
    for number, text in lines:
        if number <= done:
            continue
        if '"' in text and text.count('"') % 2 and separator in _COLUMN_SEPARATORS:
            row = _quoted_row([text, *source[number : number + _MOST_LINES_IN_CELL]], separator)
            if row and row[1] > 1:
                report.note("note.open_quote", number)
                done = number + row[1] - 1
                yield number, row[0]
                continue
        yield number, split(text, separator)


def unquoted(cell: str) -> str:
    text = cell.strip()
    closing = _CLOSING_QUOTES.get(text[:1])
    return text[1:-1] if closing and len(text) > 1 and text[-1] == closing and text[0] not in text[1:-1] else cell


def _quoted_row(lines: list[str], separator: str) -> tuple[list[str], int] | None:
    """The cells and the number of lines they take, if the quotes are those of CSV."""
    if not _OPENING_QUOTE.search(lines[0]):
        return None
    reader = csv.reader(
        (line.rstrip(" ") + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None
