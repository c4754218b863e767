"""Tells the formats of text apart: JSON, XML, Markdown, a flashcard export, a spelling dictionary, or plain lines."""

import html
import re
from itertools import groupby
from typing import Any
from xml.etree import ElementTree

import msgspec

from shared.wordlist import layout
from shared.wordlist.report import ReadingReport, WordFileError
from shared.wordlist.separators import Separator, split
from shared.wordlist.table import MOST_COLUMNS, SAMPLE_ROWS, Request, Table

MOST_TAGS = 1_000_000
_HEAD_CHARS = 65536
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
# A line, or several if a cell in quotes goes on over them.
_ROW = re.compile(r'^(?:[^"\n]++|(?<![^\t|;, \n])"(?:[^"]|""){0,2000}"(?![^\t|;,\n])|"){0,200}.*', re.MULTILINE)
_JSON = re.compile(r'(?:\[\s*+)?[{\[]\s*+"|\[\s*+\[\s*+\d')
_MARKUP = re.compile(r"<(?:[?!]|html|table|head|body|kvtml|glossary)", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"(?=.*\|)[ |:]*+-[-|: ]*+$")
_MARKDOWN_STYLE = re.compile(r"\*+|`|\b_|_\b|\[(?=[^\[\]]*\]\()|\]\([^()]*\)")
_CARDS_ON_ONE_LINE = re.compile(r"(?:[^;,\t\r\n]++[,\t][^;\r\n]++(?:;|\s*+$)){2,5000}\s*+")  # Quizlet's "a,b;c,d".
_CARD_SETTING = re.compile(r"#(separator|html|columns|deck|tags|notetype|(?:guid|notetype|deck|tags) column):(.*)")
_CARD_SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", ",": ",", ";": ";", "|": "|"}
_HTML_BREAK = re.compile(r"</?(?:p|br|div|li|td)\b[^<>]*>", re.IGNORECASE)
_HTML_TAG_OR_SOUND = re.compile(r"<[^<>]*>|\[sound:[^\[\]]*\]")
# Hunspell's has the number of words on its first line, and flags after a slash: "walk/DGS".
_DICTIONARY = re.compile(r"\d++\r?\n(?:.*\n){0,200}?[^\s/]++/\S|(?:(?:\w++\s++)*\w+[a-z]/[A-Z]++\s++){2}")


def tables(text: str, request: Request, report: ReadingReport) -> list[Table]:
    text = _COLOUR_CODE.sub("", text)
    if not (head := text.lstrip()[:_HEAD_CHARS]):
        raise WordFileError("file.empty")
    if _JSON.match(head):
        return [_json(text, request, report)]
    if _MARKUP.match(head):
        return [_xml(text.lstrip())]
    lines = _lines(text, report)
    if _CARD_SETTING.match(head):
        return [_flashcards(lines)]
    if any(map(_MARKDOWN_RULE.match, lines[:SAMPLE_ROWS])) and (found := _markdown(lines, report)):
        return found
    if _DICTIONARY.match(head) and not request.separator:
        report.note("note.affixes")
        lines = ["" if line.strip().isdecimal() else re.split("[/\t]", line)[0] for line in lines]
    return [layout.from_lines(lines, request, report)]


def _lines(text: str, report: ReadingReport) -> list[str]:
    """A row of CSV is one line, and blank ones after it stand for the others that it took."""
    if _CARDS_ON_ONE_LINE.fullmatch(text):
        return text.strip().split(";")
    if '"' not in text:
        return text.splitlines()
    lines: list[str] = []
    for row in _ROW.findall("\n".join(text.splitlines())):
        if "\n" in row:
            report.note("note.open_quote", len(lines) + 1)
        lines += [row, *[""] * row.count("\n")]
    return lines


def _json(text: str, request: Request, report: ReadingReport) -> Table:
    """An array's items are the rows. An object holds such arrays, or else each word with its hint."""
    try:
        found = msgspec.json.decode(text.encode(errors="replace"))
        arrays = _arrays(found)
    except (msgspec.DecodeError, RecursionError):
        raise WordFileError("file.damaged") from None
    if len(arrays) > 1:
        report.note("note.groups")
    found = [item for array in arrays for item in array] if arrays else list(map(list, found.items()))
    if names := list({name: 0 for item in found if isinstance(item, dict) for name in item})[:MOST_COLUMNS]:
        records = ([item.get(name) for name in names] if isinstance(item, dict) else [item] for item in found)
        return Table(enumerate((list(map(_json_cell, record)) for record in records), 1), names, are_records=True)
    rows = [list(map(_json_cell, item if isinstance(item, list) else [item])) for item in found]
    return layout.from_cells(rows, request, report)


def _arrays(value: object) -> list[list[Any]]:
    if isinstance(value, dict):
        return [array for inner in value.values() for array in _arrays(inner)]
    return [value] if isinstance(value, list) else []


def _json_cell(value: object) -> str:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return ",\n".join(str(item) for item in items if isinstance(item, str | int | float))


def _xml(text: str) -> Table:
    """A Moodle glossary, or either version of KHangMan's, where the hint is the comment or else the translation."""
    if not re.search("<(?:kvtml|GLOSSARY)", text):
        raise WordFileError("file.format", format="HTML, XML")
    if "<!ENTITY" in text or text.count("<") > MOST_TAGS:
        raise WordFileError("file.entities" if "<!ENTITY" in text else "file.too_heavy")
    try:
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, ValueError):
        raise WordFileError("file.damaged") from None
    rows = [[_shown(entry.findtext(tag, "")) for tag in ("CONCEPT", "DEFINITION")] for entry in root.iter("ENTRY")]
    rows += ([entry.findtext("o", ""), entry.findtext("t", "")] for entry in root.iter("e"))
    for entry in root.iterfind("entries/entry"):
        hint = entry.findtext("translation/comment") or entry.findtext("translation[@id='1']/text", "")
        rows.append([entry.findtext("translation[@id='0']/text", ""), hint])
    return Table(enumerate(rows, 1), ["word", "hint"])


def _shown(markup: str) -> str:
    return html.unescape(_HTML_TAG_OR_SOUND.sub("", _HTML_BREAK.sub(" ", markup)))


def _markdown(lines: list[str], report: ReadingReport) -> list[Table]:
    """Each table has its own header. What stands around them is an index, headings and prose."""
    around: list[int] = []
    tables = []
    for _, group in groupby(enumerate(lines, 1), lambda line: "|" in line[1]):
        block = list(group)
        if len(block) > 2 and _MARKDOWN_RULE.match(block[1][1]):
            plain = ((number, _MARKDOWN_STYLE.sub("", line).strip()) for number, line in (block[0], *block[2:]))
            rows = [(number, line.removeprefix("|").removesuffix("|").split("|")) for number, line in plain]
            layout.note_odd_lines(rows[1:], report)
            tables.append(layout.under_header(rows[0], rows, report))
        else:
            around += (number for number, line in block if line.strip())
    if tables and around:
        report.note("note.around", *around)
    return tables


def _flashcards(lines: list[str]) -> Table:
    """Anki's export begins with lines that describe its columns."""
    settings = {match[1]: match[2].strip() for match in map(_CARD_SETTING.match, lines[:SAMPLE_ROWS]) if match}
    separator = _CARD_SEPARATORS.get(settings.get("separator", "").lower(), "\t")
    bookkeeping = {place for name, place in settings.items() if name.endswith(" column")}
    shown = str if settings.get("html") == "false" else _shown
    rows = (
        (number, ["" if str(place) in bookkeeping else shown(cell) for place, cell in enumerate(row, 1)])
        for number, line in enumerate(lines, 1)
        if not _CARD_SETTING.match(line) and any(row := split(line, Separator(separator)))
    )
    return Table(rows, settings["columns"].split(separator) if "columns" in settings else [], separator, True)
