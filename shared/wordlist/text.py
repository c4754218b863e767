"""Cuts text into tables: a list, separated columns, Markdown, a flashcard export or a spelling dictionary."""

import html
import re
from itertools import groupby

from shared.wordlist import cells, lists
from shared.wordlist.header import below, find_header, note_likely_headers
from shared.wordlist.lines import Source, note_openers
from shared.wordlist.report import Report
from shared.wordlist.table import SAMPLE_ROWS, Table
from shared.wordlist.vocabulary import NUMBERING, is_named

_HEAD_CHARS = 65536
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)[ |:]*+-[-|: ]*+$", re.MULTILINE)
_MARKDOWN_BAR = re.compile(r"(?<!\\)\|")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_CARD_SETTING = re.compile(r"#(separator|html|columns|(?:guid|notetype|deck|tags) column):(.*)")
_CARD_SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", ",": ",", ";": ";", "|": "|"}
_CARD_MARKUP = re.compile(r"<[^<>]*>|\[sound:[^\[\]]*\]")
_AFFIXED = re.compile(r"[^\s/]*[^\s/A-Z]/[A-Z\d][^\s/a-z]*")


def tables(text: str, report: Report, wants_columns: bool) -> list[Table]:
    """With `wants_columns`, lines that could be a list or a table are a table."""
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    head = text[:_HEAD_CHARS]
    first = head.lstrip().splitlines()[:SAMPLE_ROWS]
    if first and _CARD_SETTING.match(first[0]):
        return [_flashcards(text, first, report)]
    if _MARKDOWN_RULE.search(head) and (found := _markdown(text, report)):
        return found
    if _is_dictionary(first):
        report.note("note.affixes")
        text = re.sub(r"\A\s*\d+$|[/\t].*", lambda match: "\n" * match[0].count("\n"), text, flags=re.MULTILINE)
    return [separated(text, report, wants_columns)]


def separated(text: str, report: Report, wants_columns: bool, separator: str | None = None) -> Table:
    """A table if most lines have the same separator, and otherwise a list."""
    source = Source(text, report)
    sample = source.sample
    commonest, votes = cells.commonest_separator(sample)
    separator = separator or commonest
    first = list(cells.rows(sample, separator, source.lines, Report()))
    header = find_header(first) if votes else None
    # Under "No.", the numbering is a column.
    is_numbered = bool(header and (not header[1][0].strip() or is_named(header[1][0], NUMBERING)))
    rows = cells.rows(source.entries(is_numbered), separator, source.lines, report)
    if header:
        return Table(below(header, rows, report), header[1], separator)
    if not (votes and wants_columns):
        if len(sample) == 1:
            return Table(lists.only_line(*sample[0], report), is_list=True)
        if votes * 2 <= len(sample) or lists.are_sayings(first, separator):
            note_openers({number: line.isupper() for number, line in sample}, report)
            note_openers({number: line[0].isupper() for number, line in sample}, report)
            return Table(lists.each_line(source.entries(), sample, report), is_list=True)
        if separator == ":" and lists.are_groups([row for _, row in first]):
            report.note("note.groups")
            groups = ((number, line.split(":", 1)[-1].split(",")) for number, line in source.entries())
            return Table(lists.every_cell(groups), is_list=True)
    note_likely_headers(first, report)
    return Table(rows, separator=separator)


def _markdown(text: str, report: Report) -> list[Table]:
    """Each table has its own header. What stands around them is an index, headings and prose."""
    around: list[int] = []
    tables = []
    for _, group in groupby(enumerate(text.split("\n"), 1), lambda line: "|" in line[1]):
        lines = list(group)
        if len(lines) > 2 and _MARKDOWN_RULE.match(lines[1][1]):
            rows = [(number, _markdown_cells(line)) for number, line in lines if not _MARKDOWN_RULE.match(line)]
            tables.append(Table(below(rows[0], rows, report), rows[0][1]))
        else:
            around += (number for number, line in lines if line.strip())
    if tables and around:
        report.note("note.around", *around)
    return tables


def _markdown_cells(line: str) -> list[str]:
    inside = _MARKDOWN_LINK.sub(r"\1", line).strip().removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in _MARKDOWN_BAR.split(inside)]


def _flashcards(text: str, first: list[str], report: Report) -> Table:
    """Anki's export begins with lines that describe its columns."""
    settings = {match[1]: match[2].strip() for match in map(_CARD_SETTING.match, first) if match}
    separator = _CARD_SEPARATORS.get(settings.get("separator", "").lower(), "\t")
    lines = text.splitlines()
    # A card's id may begin with # too.
    cards = (
        (number, line)
        for number, line in enumerate(lines, 1)
        if line.strip() and not _CARD_SETTING.match(line) and (line[0] != "#" or separator in line)
    )
    rows = cells.rows(cards, separator, lines, report)
    if settings.get("html") != "false":
        rows = ((number, [html.unescape(_CARD_MARKUP.sub(" ", cell)) for cell in row]) for number, row in rows)
    places = [place for name, place in settings.items() if name.endswith(" column")]
    ignored = frozenset(int(place) - 1 for place in places if place.isdecimal() and len(place) < 3)
    return Table(rows, settings["columns"].split(separator) if "columns" in settings else [], separator, False, ignored)


def _is_dictionary(first: list[str]) -> bool:
    """Hunspell's has the number of words on its first line, and flags after a slash: "walk/DGS"."""
    if len(first) > 1 and first[0].strip().isdecimal():
        return any(re.match(r"[^\s/]+/\S", line) for line in first)
    return sum(bool(_AFFIXED.fullmatch(line)) for line in first) * 3 > max(len(first), 3)
