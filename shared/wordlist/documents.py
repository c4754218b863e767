"""Takes the cells from spreadsheets, and the paragraphs and tables from Word documents. Only `child` may run it."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import Element, fromstring

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from shared.limits import WORD_FILE_BYTES
from shared.wordlist import layout
from shared.wordlist.formats import MOST_TAGS
from shared.wordlist.report import ReadingReport, WordFileError, excerpt
from shared.wordlist.table import MOST_COLUMNS, Request, Table
from shared.wordlist.vocabulary import is_prose

_MOST_CELLS = 4_000_000  # From A1 to the last filled cell, since the parser makes room for them all.
_WORD_STYLES = """
    p[style-name='Title'] => h1:fresh
    p[style-name='Subtitle'] => h1:fresh
    p[style-name^='List'] => li:fresh
"""
_PARAGRAPH = re.compile(r"p|li|h\d")
_NOTE = re.compile(r"(?:foot|end)note-")


@contextmanager
def _parsing() -> Iterator[None]:
    """A parser fails on a damaged file with errors of every type."""
    try:
        yield
    except (WordFileError, MemoryError):
        raise
    except PasswordError:
        raise WordFileError("file.locked") from None
    except Exception as error:
        raise WordFileError("file.far_cell" if "Cell limit" in str(error) else "file.damaged") from None


@_parsing()
def sheets(request: Request) -> dict[str, Callable[[ReadingReport], list[Table]]]:
    """Each is read only when called. A Word document is one sheet, without a name."""
    data = request.data
    if data.startswith(b"PK"):
        if _is_word_archive(data):
            return {"": partial(_word_tables, request)}
    elif "EncryptedPackage".encode("utf-16-le") in data:
        raise WordFileError("file.locked")
    elif "WordDocument".encode("utf-16-le") in data:
        raise WordFileError("file.format", format=".doc")
    book = _open_workbook(data)
    return {
        excerpt(sheet.name): partial(_sheet_tables, book, sheet.name, request)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }


def _is_word_archive(data: bytes) -> bool:
    """False for a spreadsheet. Any other archive is refused, and so is one that is unsafe to parse."""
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
    if any(name.startswith("xl/workbook.") for name in parts) or b"spreadsheet" in parts.get("mimetype", b""):
        return False
    if not any(name.startswith("word/document") for name in parts):
        raise WordFileError("file.format", format=".odt" if b".text" in parts.get("mimetype", b"") else "ZIP")
    if sum(part.count(b"<") for name, part in parts.items() if name.startswith("word/document")) > MOST_TAGS:
        raise WordFileError("file.too_heavy")
    return True


def _open_workbook(data: bytes) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        # The parser says why it fails, as for a password, only when a file's name gives it the format.
        with TemporaryDirectory() as folder:
            path = Path(folder, "book.ods" if data.startswith(b"PK") else "book.xls")
            path.write_bytes(data)
            return CalamineWorkbook.from_path(path)


def _sheet_tables(book: CalamineWorkbook, name: str, request: Request, report: ReadingReport) -> list[Table]:
    with _parsing():
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > _MOST_CELLS:
            raise WordFileError("file.far_cell")
        rows = sheet.to_python(skip_empty_area=False)
    return [layout.from_cells([list(map(_shown, row)) for row in rows], request, report)]


def _shown(value: object) -> str:
    """A spreadsheet turns the word "true" into a truth value, and every number into a fraction."""
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


@_parsing()
def _word_tables(request: Request, report: ReadingReport) -> list[Table]:
    """A paragraph and a table's row each count as a line."""
    import mammoth  # slow to import, and no spreadsheet needs it

    html = mammoth.convert_to_html(
        io.BytesIO(request.data),
        style_map=_WORD_STYLES,
        include_embedded_style_map=False,
        ignore_empty_paragraphs=False,
        convert_image=lambda _: [],
    ).value
    lines: list[str] = []
    tables, rows = [], 0
    for block in _blocks(fromstring(f"<body>{html}</body>")):
        if block.tag == "table":
            cells = _cells(block)
            tables.append(layout.from_cells(cells, request, report, first_line=len(lines) + 1))
            lines += [""] * len(cells)
            rows += sum(cell.count("\n") + 1 for row in cells for cell in row)
        else:
            marker = {"li": "• ", "p": ""}.get(block.tag, "# ")
            lines += (line.strip() and marker + line for line in _text(block).split("\n"))
    plain = [number for number, line in enumerate(lines, 1) if line and line[0] not in "•#"]
    if plain and rows >= max(1, sum(not is_prose(lines[number - 1]) for number in plain)):
        report.note("note.around", *plain)
        lines = [line if line.startswith(("•", "#")) else "" for line in lines]
    return [layout.from_lines(lines, request, report), *tables]


def _blocks(parent: Element) -> Iterator[Element]:
    """The paragraphs and tables. A table of one row, or with a table inside, only lays the page out."""
    for child in parent:
        if child.tag == "table" and len(child.findall(".//tr")) > 1 and child.find(".//table") is None:
            yield child
        elif not _NOTE.match(child.get("id", "")):
            if _PARAGRAPH.fullmatch(child.tag):
                yield child
            yield from _blocks(child)


def _cells(table: Element) -> list[list[str]]:
    """A merged cell's text stands in the first of its places."""
    places: dict[tuple[int, int], str] = {}
    rows = table.findall(".//tr")
    for y, row in enumerate(rows):
        free = (x for x in range(MOST_COLUMNS) if (y, x) not in places)
        for cell, x in zip(row, free, strict=False):
            down, across = range(int(cell.get("rowspan", 1))), range(MOST_COLUMNS)[: int(cell.get("colspan", 1))]
            places |= {(y + dy, x + dx): "" for dy in down for dx in across}
            places[y, x] = "\n".join(filter(None, (_text(block).strip() for block in _blocks(cell))))
    width = max((x for _, x in places), default=0) + 1
    return [[places.get((y, x), "") for x in range(width)] for y in range(len(rows))]


def _text(parent: Element) -> str:
    """Without a list inside it, whose items are paragraphs of their own, and without the numbers of footnotes."""
    parts = [parent.text or ""]
    for child in parent:
        if child.tag not in ("ul", "ol") and not _NOTE.match(child.get("id", "")):
            parts.append("\n" if child.tag == "br" else _text(child))
        parts.append(child.tail or "")
    return "".join(parts)
