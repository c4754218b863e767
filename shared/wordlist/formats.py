"""Tells the formats of text apart: JSON, XML, Markdown, a flashcard export, a spelling dictionary, or plain lines."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any
from xml.etree import ElementTree

import msgspec

from shared.wordlist import layout, separators
from shared.wordlist.report import Report, WordFileError
from shared.wordlist.table import MOST_COLUMNS, SAMPLE_ROWS, Request, Table

MOST_TAGS = 1_000_000
_HEAD_CHARS = 65536
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
_JSON = re.compile(r'(?:\[\s*+)?\{\s*+"|\[\s*+\[\s*+["\d]')
_MARKUP = re.compile(r"<(?:[?!]|html|table|head|body|kvtml|glossary)", re.IGNORECASE)
_ARRAY = re.compile(r"""\s*+(?:[\w ]{1,40}=\s*+)?\[(?=\s*+["'])(.*)\];?\s*+""", re.DOTALL)
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)[ |:]*+-[-|: ]*+$", re.MULTILINE)
_MARKDOWN_BAR = re.compile(r"(?<!\\)\|")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_CARD_SETTING = re.compile(r"#(separator|html|columns|(?:guid|notetype|deck|tags) column):(.*)")
_CARD_SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", ",": ",", ";": ";", "|": "|"}
_HTML_BREAK = re.compile(r"</?(?:p|br|div|li|td)\b[^<>]*>", re.IGNORECASE)
_HTML_TAG_OR_SOUND = re.compile(r"<[^<>]*>|\[sound:[^\[\]]*\]")
_AFFIXED = re.compile(r"[^\s/]*[^\s/A-Z]/[A-Z\d][^\s/a-z]*")


def tables(text: str, request: Request, report: Report) -> list[Table]:
    text = _COLOUR_CODE.sub("", text)
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    if not (head := text.lstrip()[:_HEAD_CHARS]):
        raise WordFileError("file.empty")
    first = head.splitlines()[:SAMPLE_ROWS]
    if _JSON.match(head):
        return [_json(text, request, report)]
    if _MARKUP.match(head):
        return [_xml(text.lstrip())]
    if _CARD_SETTING.match(head):
        return [_flashcards(text.splitlines(), report)]
    if _MARKDOWN_RULE.search(head) and (found := _markdown(text, report)):
        return found
    if array := _ARRAY.fullmatch(text):
        text = array[1]
    elif _is_dictionary(first) and not request.separator:
        report.note("note.affixes")
        text = re.sub(r"\A\s*\d+$|[/\t].*", lambda match: "\n" * match[0].count("\n"), text, flags=re.MULTILINE)
    return [layout.from_lines(text.splitlines(), request, report)]


def _json(text: str, request: Request, report: Report) -> Table:
    """An array's items are the rows. An object holds such arrays, or else each word with its hint."""
    try:
        found = msgspec.json.decode(text.encode(errors="replace"))
        arrays = list(_arrays(found))
    except (msgspec.DecodeError, RecursionError):
        raise WordFileError("file.damaged") from None
    if len(arrays) > 1:
        report.note("note.groups")
    found = [item for array in arrays for item in array] if arrays else list(map(list, found.items()))
    if names := list({name: 0 for item in found if isinstance(item, dict) for name in item})[:MOST_COLUMNS]:
        records = ([item.get(name) for name in names] if isinstance(item, dict) else [item] for item in found)
        return Table(enumerate((list(map(_json_cell, record)) for record in records), 1), names, kind="records")
    rows = [list(map(_json_cell, item if isinstance(item, list) and item else [item])) for item in found]
    return layout.from_cells(rows, request, report)


def _arrays(value: object) -> Iterator[list[Any]]:
    if isinstance(value, list):
        yield value
    elif isinstance(value, dict):
        for inner in value.values():
            yield from _arrays(inner)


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
    for entry in root.iterfind("{*}entries/*"):
        sides = enumerate(entry.iterfind("{*}translation"))
        texts = {side.get("id", str(place)): side.findtext("{*}text", "") for place, side in sides}
        word, comment = texts.pop("0", ""), entry.findtext("{*}translation/{*}comment")
        rows.append([word, comment or next(filter(None, texts.values()), "")])
    return Table(enumerate(rows, 1), kind="list")


def _shown(markup: str) -> str:
    return html.unescape(_HTML_TAG_OR_SOUND.sub("", _HTML_BREAK.sub(" ", markup)))


def _markdown(text: str, report: Report) -> list[Table]:
    """Each table has its own header. What stands around them is an index, headings and prose."""
    around: list[int] = []
    tables = []
    for _, group in groupby(enumerate(text.split("\n"), 1), lambda line: "|" in line[1]):
        lines = list(group)
        if len(lines) > 2 and _MARKDOWN_RULE.match(lines[1][1]):
            rows = [(number, _markdown_cells(line)) for number, line in (lines[0], *lines[2:])]
            layout.note_odd_lines(rows[1:], report)
            tables.append(layout.under_header(rows[0], rows, report))
        else:
            around += (number for number, line in lines if line.strip())
    if tables and around:
        report.note("note.around", *around)
    return tables


def _markdown_cells(line: str) -> list[str]:
    inside = _MARKDOWN_LINK.sub(r"\1", line).strip().removeprefix("|").removesuffix("|")
    return [cell.replace("**", "").strip().replace("\\|", "|") for cell in _MARKDOWN_BAR.split(inside)]


def _flashcards(lines: list[str], report: Report) -> Table:
    """Anki's export begins with lines that describe its columns."""
    settings = {match[1]: match[2].strip() for match in map(_CARD_SETTING.match, lines[:SAMPLE_ROWS]) if match}
    separator = _CARD_SEPARATORS.get(settings.get("separator", "").lower(), "\t")
    bookkeeping = {place for name, place in settings.items() if name.endswith(" column")}
    shown = str if settings.get("html") == "false" else _shown
    # A card's id may begin with # too.
    cards = (
        (number, line)
        for number, line in enumerate(lines, 1)
        if line.strip() and not _CARD_SETTING.match(line) and (line[0] != "#" or separator in line)
    )
    rows = (
        (number, ["" if str(place) in bookkeeping else shown(cell) for place, cell in enumerate(row, 1)])
        for number, row in separators.rows(cards, separators.Separator(separator), lines, report)
    )
    return Table(rows, settings["columns"].split(separator) if "columns" in settings else [], separator, "records")


def _is_dictionary(first: list[str]) -> bool:
    """Hunspell's has the number of words on its first line, and flags after a slash: "walk/DGS"."""
    if len(first) > 1 and first[0].strip().isdecimal():
        return any(re.match(r"[^\s/]+/\S", line) for line in first)
    return sum(bool(_AFFIXED.fullmatch(line)) for line in first) * 3 > max(len(first), 3)
