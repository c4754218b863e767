"""Reads lines that form no table: words, phrases, and now and then a hint or several words."""

import re
from collections.abc import Iterable, Iterator

from shared.limits import WORD_CHARS
from shared.wordlist import cells, lines
from shared.wordlist.lines import Line
from shared.wordlist.report import Report
from shared.wordlist.table import Row
from shared.wordlist.vocabulary import CATEGORIES, PROSE_START, is_named, is_prose

_TRAILING_COMMENT = re.compile(r"\s(?:#|//)(?!\d).*")
_BARE_WORDS = re.compile(r"[\w'’-]++(?: ++[\w'’-]++)++")
# As in "river 120", or with the sounds of a pronouncing dictionary: "RIVER  R IH1 V ER0".
_COUNTED_WORD = re.compile(r"\s*+([^\s(]++)(?:\(\d\))?(?: ++[\d.]++|(?=.*[A-Z]\d)(?: ++[A-Z]{1,2}\d?)++)\s*")


def every_cell(rows: Iterable[Row]) -> Iterator[Row]:
    for number, row in rows:
        for cell in row:
            if cell.strip():
                yield number, [cell if cell.isalpha() else lines.unmarked(cell)]


def are_groups(rows: list[list[str]]) -> bool:
    """As in "Fruit: plum, pear, fig"."""
    items = [row[-1].split(",") for row in rows]
    named = sum(row[0].lower().endswith("s") or is_named(row[0], CATEGORIES) for row in rows)
    short = all(len(group) > 1 and len(" ".join(group).split()) < 2 * len(group) for group in items)
    return short and named * 2 >= len(rows) and max(map(len, items)) > 2


def are_sayings(rows: list[Row], separator: str) -> bool:
    """As in "easy come, easy go"."""
    parted = [row for _, row in rows if len(row) > 1]
    return separator == "," and all(len(row) == 2 and " " in row[0] and _is_phrase(row, ",") for row in parted)


def only_line(number: int, text: str, report: Report) -> Iterator[Row]:
    if not cells.first_separator(text) and len(text.strip()) > WORD_CHARS and _BARE_WORDS.fullmatch(text.strip()):
        report.note("note.spaces", number)
        return every_cell([(number, text.split())])
    text = text.replace("，", ",").replace("、", ",")
    if "," in text and ";" in text and '"' not in text and not any(map(is_prose, re.split("[,;:]", text))):
        report.note("note.several", number)
        text = text.replace(";", ",")
    return one_line(number, text, report, alone=True)


def each_line(listed: Iterable[Line], sample: list[Line], report: Report) -> Iterator[Row]:
    if counted := len(sample) > 2 and all(_COUNTED_WORD.fullmatch(text) for _, text in sample):
        report.note("note.counts")
    for number, text in listed:
        if text.isalpha():
            yield number, [text]
        elif counted and (match := _COUNTED_WORD.fullmatch(text)):
            yield number, [match[1]]
        else:
            yield from one_line(number, text, report)


def one_line(number: int, text: str, report: Report, alone: bool = False) -> Iterator[Row]:
    """A line that has no others like it to be judged by."""
    if (
        "\t" not in text.strip()
        and (comment := _TRAILING_COMMENT.search(text))
        and not cells.first_separator(text[: comment.start()])
    ):
        report.note("note.end_comment", number)
        text = text[: comment.start()]
    separator = cells.first_separator(text)
    row = [cell for cell in cells.split(text, separator or "\t") if cell.strip()]
    if separator is None or len(row) < 2:
        yield from every_cell([(number, row)])
    elif not alone and not text.rstrip().endswith(",") and _is_phrase(row, separator):
        report.note("note.whole", number)
        yield number, [text]
    elif separator == ":" and are_groups([row]):
        report.note("note.groups", number)
        yield from every_cell([(number, row[1].split(","))])
    elif _is_word_and_hint(row, separator):
        if separator not in "\t|":
            report.note("note.word_and_hint", number)
        yield number, [row[0], separator.join(row[1:])]
    else:
        if len(row) == 2 or not alone:
            report.note("note.several", number)
        yield from every_cell([(number, row)])


def _is_word_and_hint(row: list[str], separator: str) -> bool:
    if len(row) == 2:
        return separator not in ",;" or is_prose(row[1])
    # The commas of a hint have a space after them, and the one before it has none.
    return is_prose(row[1]) and row[1][0] != " " and all(cell[0] == " " for cell in row[2:])


def _is_phrase(row: list[str], separator: str) -> bool:
    """As in "ready, steady, go" or "Mission: Impossible"."""
    words = row[1].split()
    if not words or len(separator.join(row).strip()) > WORD_CHARS:
        return False
    if separator != ",":
        return separator in ":-(" and not any(word[0].islower() for word in (row[0].strip(), words[0], words[-1]))
    hint_like = PROSE_START.match(row[1].strip()) or (is_prose(row[1]) and " " not in row[0].strip())
    return (
        len(row) < 4 and not hint_like and all(cell[:1] == " " or (row[0][-1] + cell[:1]).isdigit() for cell in row[1:])
    )
