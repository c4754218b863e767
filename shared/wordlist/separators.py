"""Finds the separator and cuts lines into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from shared.limits import WORD_CHARS
from shared.playable import MOST_RAW_CHARS
from shared.wordlist.report import Report
from shared.wordlist.table import Line, Row
from shared.wordlist.vocabulary import PRONUNCIATION, is_prose, role


class Separator(NamedTuple):
    text: str
    before_hint: re.Pattern[str] | None = None  # Cuts a line once. Without it, every `text` begins a column.
    is_guess: bool = False


TAB, _BAR, _SEMICOLON, COMMA = _OF_CSV = tuple(map(Separator, "\t|;,"))
_BEFORE_HINTS = (
    Separator(":", re.compile(r"：|:(?!//|\d\d\b)")),
    Separator("=", re.compile(r"=>?|->|→")),
    Separator("-", re.compile(r"\s[-–]+\s|—")),
    Separator("/", re.compile(r" / ")),
    Separator("[", re.compile(PRONUNCIATION + r" ++(?=\w)")),
    Separator("(", re.compile(r"\s(?=\([^()]*+\)\s*+$)")),
    Separator(" ", re.compile(r"(?<=\S) {3,}+(?=[^\s:=|;,(#/–—-])")),
)
# Punctuation and arrows, without the quotes, brackets and separators of CSV.
_RUN = re.compile(r"[!#-'*+\-./:<-@\\^-`~¦§·\u2010-\u2017\u2020-\u2027\u2190-\u21ff\u2794-\u27bf・〜＃／：＝｜～]+")
_NEVER_ALONE = frozenset("'`-‐‑.")
_OFTEN_IN_WORDS = frozenset("~〜～/&!?+·・")
_QUOTED = re.compile(r'"[^"]*"')
_TAB_OR_BAR = re.compile(r"\t+\|?|\|")
_PAIRS = re.compile(r"[^,;:]++:[^,;:]++(?:([,;])[^,;:]++:[^,;:]++)++[,;]?")
_BARE_SEMICOLON = re.compile(r";(?! )")
_OPENING_QUOTE = re.compile(r'(?:^|[\t|;,]) *+"')
_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "[": "]", "(": ")"}
_MOST_LINES_IN_CELL = 10
_RUNS_TRIED = 10


def first(line: str, own: Separator | None = None) -> Separator | None:
    """A tab or a bar wherever it stands, since prose has neither; else the one that comes first."""
    line = _QUOTED.sub("q", line[:MOST_RAW_CHARS]).strip()
    if strong := _TAB_OR_BAR.search(line):
        return Separator(strong[0][-1])
    if pairs := _PAIRS.fullmatch(line):
        return Separator(pairs[1])
    places = {each: line.index(each.text) for each in (own, _SEMICOLON, COMMA) if each and each.text in line}
    for each in _BEFORE_HINTS:
        if each.before_hint and (match := each.before_hint.search(line)):
            places[each] = match.end() - len(match[0].lstrip())
    return min(places, key=places.__getitem__, default=None)


def choose(lines: list[str], named: str | None) -> tuple[Separator, int]:
    """The one that was named, or else the commonest, with the number of lines that have it."""
    if named:
        separator = _named(named, lines)
        return separator, sum(separator.text in line for line in lines)
    own = _own_separator(lines)
    firsts = [first(line, own) for line in lines]
    votes = Counter(filter(None, firsts))
    if firsts and firsts[0] and {"word", "hint"} <= set(map(role, split(lines[0], firsts[0]))):
        return firsts[0], votes[firsts[0]]
    # A spreadsheet that separates with semicolons does not quote commas.
    if votes[COMMA] and all(_BARE_SEMICOLON.search(_QUOTED.sub("q", line)) for line in lines):
        return _SEMICOLON, len(lines)
    return votes.most_common(1)[0] if votes else (COMMA, 0)


def _own_separator(lines: list[str]) -> Separator | None:
    """The run of punctuation that stands once inside nearly every line, as in "ladder#drabina"."""
    lines = [_QUOTED.sub("q", line[:MOST_RAW_CHARS]).strip() for line in lines]
    runs = Counter(run for line in lines for run in _RUN.findall(line) if run not in _NEVER_ALONE)
    for run, _ in runs.most_common(_RUNS_TRIED):
        cut = [line for line in lines if line.count(run) == 1 and line[0] != run[0] and not line.endswith(run)]
        is_usual = any(each.before_hint and each.before_hint.fullmatch(run) for each in _BEFORE_HINTS)
        is_in_words = run in _OFTEN_IN_WORDS and all(map(first, cut))
        if len(cut) >= max(2, 0.75 * len(lines)) and not (is_usual or is_in_words):
            return Separator(run, re.compile(re.escape(run)), is_guess=True)
        if len(lines) > 1 and not any(map(first, lines)) and min(line.strip(run).count(run) for line in lines) > 1:
            return Separator(run, is_guess=True)
    return None


def _named(text: str, lines: list[str]) -> Separator:
    """It parts columns if the lines have it equally often, and otherwise may be in a hint."""
    separator = Separator({"tab": "\t", "\\t": "\t", "space": " "}.get(text.lower(), text))
    if separator in _OF_CSV or len({line.count(separator.text) for line in lines} - {0}) == 1:
        return separator
    return separator._replace(before_hint=re.compile(re.escape(separator.text)))


def split(line: str, separator: Separator) -> list[str]:
    if separator.before_hint:
        return list(map(unquoted, separator.before_hint.split(line.strip(), maxsplit=1)))
    if '"' in line and (row := _quoted_row([line], separator)):
        return row[0]
    cells = line.split(separator.text)
    return list(map(unquoted, cells)) if '"' in line or "'" in line or not line.isascii() else cells


def pair(cell: str) -> list[str]:
    """A word, and its hint if it is written as in "word: meaning"."""
    separator = None if cell.isalpha() else first(cell)
    row = split(cell, separator) if separator and separator.before_hint else [cell]
    return [cell] if separator and len(row) > 1 and is_phrase(row, separator) else row


def is_phrase(row: list[str], separator: Separator) -> bool:
    """As in "ready, steady, go" or "Mission: Impossible"."""
    if len("".join(row)) >= WORD_CHARS or len(row) > 3:
        return False
    if separator == COMMA:
        is_hint = is_prose(row[1]) and " " not in row[0].strip()
        return not is_hint and all(cell[:1] == " " or cell[:3].isdigit() for cell in row[1:])
    return separator.text in ":-(" and not any(cell.strip()[:1].islower() for cell in (*row, *row[1].split()[-1:]))


def rows(lines: Iterable[Line], separator: Separator, source: list[str], report: Report) -> Iterator[Row]:
    """`source` has every line of the file, for a quoted cell that goes on over several."""
    done = 0
    for number, text in lines:
        if number <= done:
            continue
        if text.count('"') % 2:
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


def _quoted_row(lines: list[str], separator: Separator) -> tuple[list[str], int] | None:
    """The cells and the number of lines they take, if the quotes are those of CSV."""
    if separator not in _OF_CSV or not _OPENING_QUOTE.search(lines[0]):
        return None
    ended = (line.rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator.text, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None
