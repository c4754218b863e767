"""Finds the separator and cuts lines into cells."""

import csv
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from shared.playable import MOST_RAW_CHARS
from shared.wordlist.vocabulary import PRONUNCIATION


class Separator(NamedTuple):
    text: str
    before_hint: re.Pattern[str] | None = None  # Cuts a line once. Without it, every `text` begins a column.
    is_guess: bool = False


TAB, _BAR, _SEMICOLON, COMMA = _OF_CSV = tuple(map(Separator, "\t|;,"))
_BEFORE_HINTS = (
    Separator(":", re.compile(r"：|:(?!//|\d\d\b)")),
    Separator("=", re.compile(r"=>?|->|→")),
    Separator("-", re.compile(r"\s[-–]+\s|—")),
    Separator("/", re.compile(r" (?://?|#) ")),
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
_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "[": "]", "(": ")"}
_RUNS_TRIED = 10


def first(line: str, own: Separator | None = None) -> Separator | None:
    """A tab or a bar wherever it stands, since prose has neither; else the one that comes first."""
    line = _outside_quotes(line)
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
    lines = list(map(_outside_quotes, lines))
    if named:
        separator = _spelled({"tab": "\t", "\\t": "\t", "space": " "}.get(named.lower(), named), lines)
        return separator, sum(separator.text in line for line in lines)
    own = _own_separator(lines)
    votes = Counter(filter(None, (first(line, own) for line in lines)))
    # A spreadsheet that separates with semicolons does not quote commas.
    if votes[COMMA] and all(re.search(";(?! )", line) for line in lines):
        return _SEMICOLON, len(lines)
    if not votes and len(lines) > 2 and all(re.fullmatch(r"\S++ [\d.]++", line) for line in lines):
        return Separator(" "), len(lines)  # Words with their counts.
    return votes.most_common(1)[0] if votes else (COMMA, 0)


def _own_separator(lines: list[str]) -> Separator | None:
    """The run of punctuation that stands inside nearly every line, as in "ladder#drabina"."""
    runs = Counter(run for line in lines for run in _RUN.findall(line) if run not in _NEVER_ALONE)
    for run, _ in runs.most_common(_RUNS_TRIED):
        cut = [line for line in lines if run in line.strip(run)]
        is_usual = any(each.before_hint and each.before_hint.fullmatch(run) for each in _BEFORE_HINTS)
        is_in_words = run in _OFTEN_IN_WORDS and (all(map(first, cut)) or any(line.endswith(run) for line in lines))
        if len(cut) >= max(2, 0.75 * len(lines)) and not (is_usual or is_in_words):
            return _spelled(run, cut)._replace(is_guess=True)
    return None


def _spelled(text: str, lines: list[str]) -> Separator:
    """It parts columns if the lines have it equally often, and otherwise it may be in a hint as well."""
    counts = {line.count(text) for line in lines} - {0}
    parts_columns = Separator(text) in _OF_CSV or (len(counts) == 1 and counts != {1})
    return Separator(text, None if parts_columns else re.compile(re.escape(text)))


def split(line: str, separator: Separator) -> list[str]:
    if separator.before_hint:
        return list(map(_unquoted, separator.before_hint.split(line.strip(), maxsplit=1)))
    if '"' in line and separator in _OF_CSV:
        with suppress(csv.Error):
            return next(csv.reader([line.rstrip(" ")], delimiter=separator.text, skipinitialspace=True, strict=True))
    cells = line.split(separator.text)
    return list(map(_unquoted, cells)) if '"' in line or "'" in line or not line.isascii() else cells


def _outside_quotes(line: str) -> str:
    return _QUOTED.sub("q", line[:MOST_RAW_CHARS]).strip()


def _unquoted(cell: str) -> str:
    text = cell.strip()
    closing = _CLOSING_QUOTES.get(text[:1])
    return text[1:-1] if closing and len(text) > 1 and text[-1] == closing and text[0] not in text[1:-1] else cell
