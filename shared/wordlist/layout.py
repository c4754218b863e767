"""Turns the lines of a file into entries, as a table or as a list."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from shared.limits import WORD_CHARS
from shared.wordlist import cells, columns, lines
from shared.wordlist.cells import Row
from shared.wordlist.lines import Line
from shared.wordlist.report import Report, excerpt
from shared.wordlist.vocabulary import CATEGORIES, PROSE_START, is_named, is_prose

Entry = tuple[int, str, str]  # line, word, hint

_TRAILING_COMMENT = re.compile(r"\s(?:#|//)(?!\d).*")
_COUNTED_WORD = re.compile(r"\s*(\S+) +[\d.]+\s*")
_FOR_HINTS = "to be sure, put one word on each line and a tab before its hint."


def entries(text: str, report: Report) -> Iterator[Entry]:
    source = lines.split_lines(text)
    sample, rest = lines.content(source, report)
    separator, votes = cells.commonest_separator(sample)
    rows = list(cells.rows(sample, separator, source, Report()))
    header = columns.find_header(rows) if votes else None
    if header is None and (len(sample) < 2 or votes * 2 <= len(sample) or _are_sayings(rows, separator)):
        return _list(sample, rest, report)
    if header is None and separator == ":" and _are_groups([row for _, row in rows]):
        report.note(f"Each line was read as a category and its words; {_FOR_HINTS}")
        return _every_cell(((number, text.split(":", 1)[-1].split(",")) for number, text in chain(sample, rest)))

    start = 0 if header is None else header + 1
    names = None if header is None else rows[header][1]
    if header is not None:
        for number, row in rows[:header]:
            lines.note_title((number, separator.join(row)), report)
        shown = excerpt(", ".join(filter(None, map(str.strip, rows[header][1]))))
        report.note(f'"{shown}" was taken as a header, not as words.', rows[header][0])
    chosen = columns.choose(names, [row for _, row in rows[start:]], report)
    body: Iterator[Row] = islice(cells.rows(chain(sample, rest), separator, source, report), start, None)
    if names:
        body = _without_repeats(names, body, report)
    return _every_cell(body) if chosen.word is None else _table(body, chosen.word, chosen, separator, report)


def _are_groups(rows: list[list[str]]) -> bool:
    """As in "Fruit: plum, pear, fig"."""
    items = [row[-1].split(",") for row in rows]
    named = sum(row[0].lower().endswith("s") or is_named(row[0], CATEGORIES) for row in rows)
    short = all(len(group) > 1 and len(" ".join(group).split()) < 2 * len(group) for group in items)
    return short and named * 2 >= len(rows) and max(map(len, items)) > 2


def _are_sayings(rows: list[Row], separator: str) -> bool:
    """As in "easy come, easy go"."""
    parted = [row for _, row in rows if len(row) > 1]
    return separator == "," and all(len(row) == 2 and " " in row[0] and _is_phrase(row, ",") for row in parted)


def _without_repeats(header: list[str], body: Iterable[Row], report: Report) -> Iterator[Row]:
    for number, row in body:
        if row == header:
            report.note("left out as a repeat of the header.", number)
        else:
            yield number, row


def _every_cell(rows: Iterable[Row]) -> Iterator[Entry]:
    for number, row in rows:
        for cell in row:
            if cell.strip():
                yield number, lines.unmarked(cell), ""


def _table(rows: Iterable[Row], word: int, chosen: columns.Columns, separator: str, report: Report) -> Iterator[Entry]:
    hint, width = chosen.hint, chosen.width
    for number, row in rows:
        if len(row) == 1 and not row[0].isalpha():
            yield from _line(number, row[0], report)
            continue
        if len(row) < width:
            row = [""] * word + row if len(row) == 1 else row
            row += [""] * width
        elif len(row) > width and (extra := separator.join(row[width:]).rstrip(separator + " ")):
            if hint == width - 1:
                row[hint] += separator + extra
            else:
                report.skip(number, extra, "it is outside the columns of the other lines")
        if row[word].strip():
            yield number, row[word], "" if hint is None else row[hint]
        else:
            report.skip(number, " ".join(row), "the word's cell is empty")


def _list(sample: list[Line], rest: Iterator[Line], report: Report) -> Iterator[Entry]:
    if len(sample) == 1:
        number, text = sample[0]
        if not cells.first_separator(text) and len(text.strip()) > WORD_CHARS and " " in text.strip():
            report.note(f"split into words at its spaces; {_FOR_HINTS}", number)
            yield from _every_cell([(number, text.split())])
        else:
            yield from _line(number, text, report, alone=True)
        return
    counted = len(sample) > 2 and all(_COUNTED_WORD.fullmatch(text) for _, text in sample)
    if counted:
        report.note("The number after each word was left out as a count; to keep it, put the entry in quotes.")
    for number, text in chain(sample, rest):
        if text.isalpha():
            yield number, text, ""
        elif counted and (match := _COUNTED_WORD.fullmatch(text)):
            yield number, match[1], ""
        else:
            yield from _line(number, text, report)


def _line(number: int, text: str, report: Report, alone: bool = False) -> Iterator[Entry]:
    """A line that has no others like it to be judged by."""
    if (
        "\t" not in text.strip()
        and (comment := _TRAILING_COMMENT.search(text))
        and not cells.first_separator(text[: comment.start()])
    ):
        report.note("the comment at the end was left out.", number)
        text = text[: comment.start()]
    separator = cells.first_separator(text)
    row = [cell for cell in cells.split(text, separator or "\t") if cell.strip()]
    if separator is None or len(row) < 2:
        yield from _every_cell([(number, row)])
    elif not alone and not text.rstrip().endswith(",") and _is_phrase(row, separator):
        report.note(f"kept whole, punctuation and all; {_FOR_HINTS}", number)
        yield number, text, ""
    elif separator == ":" and _are_groups([row]):
        report.note(f"read as a category and its words; {_FOR_HINTS}", number)
        yield from _every_cell([(number, row[1].split(","))])
    elif _is_word_and_hint(row, separator):
        if separator not in "\t|":
            report.note(f"read as a word and its hint; {_FOR_HINTS}", number)
        yield number, row[0], separator.join(row[1:])
    else:
        if len(row) == 2 or not alone:
            report.note(f"read as several words; {_FOR_HINTS}", number)
        yield from _every_cell([(number, row)])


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
    return not hint_like and all(cell[:1] == " " or (row[0][-1] + cell[:1]).isdigit() for cell in row[1:])
