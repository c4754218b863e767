"""Takes the rows from spreadsheets, Word documents and KHangMan's files. Run it only through `apart`."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from shared.limits import WORD_CHARS, WORD_FILE_BYTES
from shared.wordlist import text
from shared.wordlist.report import Report, WordFileError, excerpt
from shared.wordlist.table import Sheets, Table

_MOST_CELLS = 4_000_000  # From A1 to the last filled cell, since the parser makes room for them all.
_MOST_TAGS = 1_000_000
_DOCUMENT = re.compile(r"word/document\d*\.xml")
_WORKBOOK = re.compile(r"xl/workbook\.(?:xml|bin)")
# Settings, a second copy for older programs, a reading aid, and text that was moved away with changes tracked.
_NOT_TEXT = frozenset(("pPr", "Fallback", "rt", "moveFrom"))
_BREAKS = {"tab": "\t", "br": "\n", "cr": "\n", "p": "\n", "noBreakHyphen": "-"}


@contextmanager
def _parsing() -> Iterator[None]:
    """A parser fails on a damaged file with errors of every type."""
    try:
        yield
    except (WordFileError, MemoryError):
        raise
    except PasswordError:
        raise WordFileError("file.locked") from None
    except DefusedXmlException:
        raise WordFileError("file.entities") from None
    except Exception as error:
        raise WordFileError("file.far_cell" if "Cell limit" in str(error) else "file.damaged") from None


def sheets(data: bytes, wants_columns: bool) -> Sheets:
    with _parsing():
        if data.startswith(b"PK"):
            if (document := _unpack(data)) is not None:
                return {"": partial(_word_tables, _xml(document), wants_columns)}
        elif not data.startswith(b"\xd0\xcf"):
            table = _kvtml(_xml(data.lstrip()))
            return {"": lambda _: [table]}
        elif "EncryptedPackage".encode("utf-16-le") in data:
            raise WordFileError("file.locked")
        elif "WordDocument".encode("utf-16-le") in data:
            raise WordFileError("file.format", format=".doc")
        book = _open_workbook(data)
        return {
            excerpt(sheet.name): partial(_sheet_tables, book, sheet.name, wants_columns)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }


def _xml(data: bytes) -> Element:
    if data.count(b"<") > _MOST_TAGS:
        raise WordFileError("file.too_heavy")
    return ElementTree.fromstring(data)


def _unpack(data: bytes) -> bytes | None:
    """Checks an archive, and gives the body of a Word document, or None for a spreadsheet."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > WORD_FILE_BYTES:
            raise WordFileError("file.unpacks_too_large", megabytes=WORD_FILE_BYTES >> 20)
        if any(member.flag_bits & 1 for member in members):
            raise WordFileError("file.locked")
        # Reading no more than the stated size exposes, by its checksum, a member that lies about it.
        parts = {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise WordFileError("file.locked")
    if any(b"<!ENTITY" in part for name, part in parts.items() if name.endswith((".xml", ".rels"))):
        raise WordFileError("file.entities")
    if any(map(_WORKBOOK.fullmatch, parts)) or b"spreadsheet" in parts.get("mimetype", b""):
        return None
    if document := next(filter(_DOCUMENT.fullmatch, parts), None):
        return parts[document]
    raise WordFileError("file.format", format=".odt" if b".text" in parts.get("mimetype", b"") else "ZIP")


def _open_workbook(data: bytes) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        # The parser says why it fails, as for a password, only when a file's name gives it the format.
        with TemporaryDirectory() as folder:
            path = Path(folder, "book.ods" if data.startswith(b"PK") else "book.xls")
            path.write_bytes(data)
            return CalamineWorkbook.from_path(path)


def _sheet_tables(book: CalamineWorkbook, name: str, wants_columns: bool, report: Report) -> list[Table]:
    with _parsing():
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > _MOST_CELLS:
            raise WordFileError("file.far_cell")
        rows = sheet.to_python(skip_empty_area=False)
    return [_grid([list(map(_shown, row)) for row in rows], 1, report, wants_columns)]


def _shown(value: object) -> str:
    """A spreadsheet turns the word "true" into a truth value, and every number into a fraction."""
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _grid(rows: list[list[str]], line: int, report: Report, wants_columns: bool) -> Table:
    """People put titles, comments and numbering into cells as they do into text, so it is read as its CSV would be."""
    is_wide = any(any(row[1:]) for row in rows)
    lines = ("\t".join(map(_quoted, row)) for row in rows)
    return text.separated("\n" * (line - 1) + "\n".join(lines), report, wants_columns, "\t" if is_wide else None)


def _quoted(cell: str) -> str:
    cell = " ".join(cell.split())
    return '"' + cell.replace('"', '""') + '"' if "," in cell or '"' in cell else cell


@_parsing()
def _word_tables(document: Element, wants_columns: bool, report: Report) -> list[Table]:
    """A paragraph and a table's row each count as a line."""
    lines: list[tuple[str, str]] = []  # The kind of each, and its text.
    grids: list[tuple[int, list[list[str]]]] = []
    for block in _blocks(document):
        if block.tag.endswith("}p"):
            lines += ((_kind(block), line) for line in _text(block).split("\n"))
            continue
        rows = [[_text(cell) for cell in row.iterfind("{*}tc")] for row in block.iterfind("{*}tr")]
        grids.append((len(lines) + 1, rows))
        lines += [("row", "")] * len(rows)
    listed = sum(kind in ("item", "row") for kind, _ in lines)
    short = sum(kind == "plain" and 0 < len(line.strip()) <= WORD_CHARS for kind, line in lines)
    kept = ("item",) if listed >= max(short, 1) else ("item", "plain")
    if around := [number for number, (kind, line) in enumerate(lines, 1) if line.strip() and kind not in kept]:
        report.note("note.around", *around)
    paragraphs = text.separated("\n".join(line if kind in kept else "" for kind, line in lines), report, wants_columns)
    return [paragraphs, *(_grid(rows, line, report, wants_columns) for line, rows in grids)]


def _blocks(parent: Element) -> Iterator[Element]:
    for child in parent:
        # A table of one row only sets lists side by side, or has places for a name and a date.
        if child.tag.endswith("}p") or (child.tag.endswith("}tbl") and len(child.findall("{*}tr")) > 1):
            yield child
        else:
            yield from _blocks(child)


def _kind(paragraph: Element) -> str:
    style = "".join(value for found in paragraph.iterfind("{*}pPr/{*}pStyle") for value in found.attrib.values())
    # Word translates the styles' names, and drops their accents.
    if re.match(r"heading|(?:sub)?tit[lre]|berschrift|t?tulo|titolo|kop|nagwek", style, re.IGNORECASE):
        return "heading"
    return "item" if paragraph.find("{*}pPr/{*}numPr") is not None or style.startswith("List") else "plain"


def _text(parent: Element) -> str:
    """A paragraph within it, as in a cell or a text box, is a line of its own."""
    parts = []
    for child in parent:
        tag = child.tag.rpartition("}")[2]
        if tag == "t":
            parts.append(child.text or "")
        elif tag not in _NOT_TEXT:
            parts.append(_BREAKS.get(tag, "") + _text(child))
    return "".join(parts)


def _kvtml(root: Element) -> Table:
    """An entry's hint is the comment on its word, or else its translation."""
    rows = [[entry.findtext("o", ""), entry.findtext("t", "")] for entry in root.iter("e")]
    for entry in root.iterfind("{*}entries/*"):
        sides = enumerate(entry.iterfind("{*}translation"))
        texts = {side.get("id", str(place)): side.findtext("{*}text", "") for place, side in sides}
        word, comment = texts.pop("0", ""), entry.findtext("{*}translation/{*}comment")
        rows.append([word, comment or next(filter(None, texts.values()), "")])
    return Table(enumerate(rows, 1), is_list=True)
