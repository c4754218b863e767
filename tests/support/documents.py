"""Writes the smallest spreadsheets and Word documents that their programs' formats allow."""

import io
import struct
import zipfile
from xml.sax.saxutils import escape

OFFICE = "http://schemas.openxmlformats.org"
WORD = f'xmlns:w="{OFFICE}/wordprocessingml/2006/main"'
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def xlsx_parts(**sheets):
    """A sheet is a list of rows, or a dict from a cell's name to its value. One named Hidden is hidden."""
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n}" r:id="r{n}" state="{"hidden" if name == "Hidden" else "visible"}"/>'
        for n, name in enumerate(sheets, 1)
    )
    kind = f"{OFFICE}/officeDocument/2006/relationships"
    links = "".join(
        f'<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>'
        for n in range(1, len(sheets) + 1)
    )
    book = f'<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    return {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        **{f"xl/worksheets/{n}.xml": _sheet(rows) for n, rows in enumerate(sheets.values(), 1)},
    }


def xlsx(**sheets):
    return archive(xlsx_parts(**sheets))


def _sheet(cells):
    if isinstance(cells, list):
        cells = {f"{chr(65 + x)}{y}": value for y, row in enumerate(cells, 1) for x, value in enumerate(row)}
    rows = "".join(f'<row><c r="{name}"{_value(value)}</c></row>' for name, value in cells.items())
    return f"<worksheet><sheetData>{rows}</sheetData></worksheet>"


def _value(value):
    if isinstance(value, str):
        return f' t="inlineStr"><is><t>{escape(value)}</t></is>'
    return f' t="{"b" if isinstance(value, bool) else "n"}"><v>{value * 1}</v>'


def ods(rows, **more_parts):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    content = f'<office:document-content><table:table table:name="One">{body}</table:table></office:document-content>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return archive({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content} | more_parts)


def xls(rows):
    """BIFF8 records in a compound file: its header, then the sectors' table, the directory and the one stream."""

    def record(kind, body):
        return struct.pack("<HH", kind, len(body)) + body

    def entry(name, kind, child, start, size):
        name = (name + "\0").encode("utf-16-le")
        return struct.pack("<64sHBBiii36xiQ", name, len(name), kind, 1, -1, -1, child, start, size)

    end, begin = record(0x0A, b""), record(0x809, struct.pack("<HH12x", 0x600, 5))
    stream = begin + record(0x85, struct.pack("<IHBB", 39, 0, 3, 0) + b"One") + end + begin
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            stream += record(0x204, struct.pack("<4HB", y, x, 0, len(text), 1) + text.encode("utf-16-le"))
    header = struct.pack("<8s16x5H10xii4x6i", OLE, 62, 3, 0xFFFE, 9, 6, 1, 1, 4096, -2, 0, -2, 0, 0)
    table = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    sectors = header.ljust(512, b"\xff") + table.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    return sectors + (stream + end).ljust(4096, b"\0")


def docx(*blocks, **more_parts):
    """Word translates a style's id, as into Polish, but not its name."""
    names = {"Heading1": "heading 1", "Nagwek1": "heading 1", "Tytu": "Title", "ListBullet": "List Bullet"}
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{style}"><w:name w:val="{name}"/></w:style>'
        for style, name in names.items()
    )
    parts = {"word/document.xml": document_xml(*blocks), "word/styles.xml": f"<w:styles {WORD}>{styles}</w:styles>"}
    parts["word/footnotes.xml"] = (
        f'<w:footnotes {WORD}><w:footnote w:id="1">{paragraph("note")}</w:footnote></w:footnotes>'
    )
    return archive(parts | more_parts)


def document_xml(*blocks):
    return f"<w:document {WORD}><w:body>{''.join(blocks)}</w:body></w:document>"


def paragraph(text, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'


def table(*rows):
    """A cell has a paragraph for each of its lines."""
    cells = (("".join(map(paragraph, cell.split("\n"))) for cell in row) for row in rows)
    return f"<w:tbl>{''.join('<w:tr><w:tc>' + '</w:tc><w:tc>'.join(row) + '</w:tc></w:tr>' for row in cells)}</w:tbl>"
