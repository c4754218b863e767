"""Spreadsheets, Word documents and KHangMan's files. WORDLIST_EXAMPLES=20000 makes a long run of the last test."""

import os
import pickle
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import msgpack

from shared.limits import WORD_FILE_BYTES
from shared.playable import check_word
from shared.protocol import Words
from shared.wordlist import WordFileError, WordList, child, documents, read_bytes, reader
from shared.wordlist.table import Request
from tests.support.documents import OLE, archive, document_xml, docx, ods, paragraph, table, xls, xlsx, xlsx_parts

ROWS = [["Pets, week 3"], ["Word", "Hint"], ["gata", 'says "miau", softly'], ["niño", "a child"]]
READ = 'gata>says "miau", softly/niño>a child'
KVTML = '<?xml version="1.0"?>\n<!DOCTYPE kvtml PUBLIC "kvtml2.dtd" "kvtml2.dtd">\n<kvtml>{}</kvtml>'
ENTITY = '<!DOCTYPE kvtml [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><kvtml><e><o>&b;</o></e></kvtml>'
CONTROL = "<w:sdt><w:sdtContent>", "</w:sdtContent></w:sdt>"
BOOK = xlsx(
    Empty=[],
    Hidden=[["secret"], ["answers"]],
    Marks=[[1, 2], [3, 4]],
    Pets=[["cat"], ["dog"]],
    Wild=[["fox"], ["elk"]],
)


def read(data, **choices):
    return reader.read(Request(data, **choices))


def shown(words):
    return "/".join(words.lines()).replace("\t", ">")


@pytest.mark.parametrize("data", [xlsx(One=ROWS), ods(ROWS), xls(ROWS), docx(table(*ROWS))], ids=range(4))
def test_a_table_reads_alike_in_every_format(data):
    assert shown(read(data)) == READ


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([["word", "hint"], [True, "not\nfalse"], ["four", 4], ["half", 0.5]], "TRUE>not false/four>4/half>0.5"),
        ([["1. cat"], ["Paris, France"], ["newt: it swims"]], "cat/Paris, France/newt>it swims"),
        ([["cat#gato"], ["dog#perro"]], "cat>gato/dog>perro"),
        ([["Paris, France"], ["Rome, Italy"]], "Paris, France/Rome, Italy"),
        ([["Up"], ["Mission: Impossible"], ["Jaws"]], "Up/Mission: Impossible/Jaws"),
        ({"C4": "cat", "C5": "ice cream"}, "cat/ice cream"),
        ([["break a leg"], ["hit the hay"]], "break a leg/hit the hay"),
    ],
)
def test_cells_are_read_as_they_are_shown(cells, expected):
    assert shown(read(xlsx(One=cells))) == expected


def test_the_first_sheet_with_words_is_read_and_named():
    words = read(BOOK)
    assert (shown(words), words.sheet, words.sheets) == ("cat/dog", "Pets", ["Empty", "Marks", "Pets", "Wild"])
    assert words.warnings()[0].startswith('The sheet "Pets" was read') and "--sheet" in words.warnings()[1]
    assert [shown(read(BOOK, sheet=sheet)) for sheet in ("wild", "4")] == ["fox/elk"] * 2


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ([paragraph("Pets", "Heading1"), paragraph("cat"), paragraph("dog, newt, fox, elk")], "cat/dog/newt/fox/elk"),
        ([paragraph("Learn these."), *(paragraph(word, "ListBullet") for word in ("cat", "dog"))], "cat/dog"),
        ([table(["Name:", "Date:"]), table(*ROWS), paragraph("elk", "ListBullet")], f"{READ}/elk"),
        ([table(["cat\ndog", "newt"])], "cat/dog/newt"),
        ([paragraph("Zwierzęta", "Nagwek1"), paragraph("Domowe", "Tytu"), paragraph("kot")], "kot"),
        ([paragraph("cat").replace("</w:r>", '<w:footnoteReference w:id="1"/></w:r>'), paragraph("dog")], "cat/dog"),
        ([table(["Week 1", "cat\ndog\nelk"], ["Week 2", "owl\nfox"])], "cat/dog/elk/owl/fox"),
        ([table(["Furry", "Wet"], ["cat\ndog", "newt"])], "cat/dog/newt"),
        (
            [table(["Word", "Hint"], ["cat\ndog", "gato\nperro"], ["elk", "a deer\nbig"])],
            "cat>gato/dog>perro/elk>a deer big",
        ),
        (
            [table(["Pets", "More"], ["cat: gato", "dog: perro"], ["elk: alce", "owl: búho"])],
            "cat>gato/dog>perro/elk>alce/owl>búho",
        ),
        ([table(*ROWS).replace("<w:tc>", CONTROL[0] + "<w:tc>").replace("</w:tc>", "</w:tc>" + CONTROL[1])], READ),
        ([table(*ROWS).replace("<w:tr>", CONTROL[0] + "<w:tr>").replace("</w:tr>", "</w:tr>" + CONTROL[1])], READ),
        ([f"<w:tbl><w:tr><w:tc>{table(*ROWS)}</w:tc></w:tr><w:tr><w:tc/></w:tr></w:tbl>"], READ),
        (
            [
                table(["Topic", "Word", "Hint"], ["^pets", "cat", "it purrs"], ["|", "dog", "it barks"])
                .replace(paragraph("^pets"), '<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>' + paragraph("pets"))
                .replace(paragraph("|"), "<w:tcPr><w:vMerge/></w:tcPr>")
            ],
            "cat>it purrs/dog>it barks",
        ),
        (
            [
                "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>c</w:t></w:r>"
                "<w:del><w:r><w:delText>o</w:delText></w:r></w:del><w:ins><w:r><w:t>at</w:t><w:t/></w:r></w:ins>"
                "<w:r><w:tab/><w:t>it purrs</w:t><w:br/><w:t>yo</w:t><w:noBreakHyphen/><w:t>yo</w:t></w:r>"
                "</w:p>"
            ],
            "cat>it purrs/yo‑yo",
        ),
    ],
)
def test_word_documents(blocks, expected):
    assert shown(read(docx(*blocks))) == expected


@pytest.mark.parametrize(
    "body",
    [
        "<e><o>cat</o><t>it purrs</t></e><e><o>dog</o><t>it barks</t></e><e><o>newt</o><t/></e>",
        '<entries><entry><translation id="0"><text>cat</text><comment>it purrs</comment></translation></entry>'
        '<entry><translation id="0"><text>dog</text></translation><translation id="1"><text>it barks</text>'
        '</translation></entry><entry><translation id="1"><text>only a hint</text></translation></entry>'
        '<entry><translation id="0"><text>newt</text></translation></entry></entries>',
    ],
)
def test_both_versions_of_kvtml(body):
    assert shown(read(KVTML.format(body).encode())) == "cat>it purrs/dog>it barks/newt"


def with_bytes(data, offset, new):
    """Changes the archive's entry for its last member."""
    at = data.rindex(b"PK\x01\x02") + offset
    return data[:at] + new + data[at + len(new) :]


UNUSABLE = {
    "cut short": (BOOK[:900], "damaged"),
    "broken XML": (docx("<w:p>"), "damaged"),
    "no workbook": (OLE + bytes(600), "damaged"),
    "understated size": (with_bytes(docx(padding=bytes(99_999)), 24, b"\x09\0\0\0"), "damaged"),
    "zip bomb": (with_bytes(docx(padding=""), 24, WORD_FILE_BYTES.to_bytes(4, "little")), "unpacks_too_large"),
    "endless tags": (docx("<a/>" * 1_000_000), "too_heavy"),
    "far corner": (xlsx(One={"XFD1048576": "cat"}), "far_cell"),
    "both corners": (xlsx(One={"A1": "cat", "XFD1048576": "dog"}), "far_cell"),
    "locked Office file": (OLE + "EncryptedPackage".encode("utf-16-le"), "locked"),
    "locked archive": (with_bytes(docx(), 8, b"\x01"), "locked"),
    "locked ods": (ods([], **{"META-INF/manifest.xml": "<manifest:encryption-data/>"}), "locked"),
    # The record that lists the sheets becomes the one that says how the rest is encrypted.
    "locked xls": (xls(ROWS).replace(b"\x85\0\x0b\0", b"\x2f\0\x0b\0"), "locked"),
    "entities": (ENTITY.encode(), "entities"),
    "entities in an archive": (archive(xlsx_parts(One=ROWS) | {"xl/sharedStrings.xml": ENTITY}), "entities"),
    "old Word": (OLE + "WordDocument".encode("utf-16-le"), "format"),
    "other archive": (archive({"cat.txt": "cat"}), "format"),
    "empty sheet": (xlsx(One=[]), "no_words"),
    "only numbers": (xlsx(One=[], Two=[[1], [2]]), "all_skipped"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_a_file_that_cannot_be_used_says_why(name):
    data, cause = UNUSABLE[name]
    with pytest.raises(WordFileError) as error:
        read(data)
    assert error.value.key == f"file.{cause}"


@pytest.mark.parametrize(
    ("data", "error"), [(BOOK, 'no sheet "Hidden"; .*: Empty, Marks,'), (b"cat", "Only a spreadsheet")], ids=range(2)
)
def test_a_sheet_that_is_not_there(data, error):
    with pytest.raises(WordFileError, match=error):
        read(data, sheet="Hidden")


def test_running_out_of_memory_is_not_called_damage():
    with pytest.raises(MemoryError), documents._parsing():
        raise MemoryError


def test_another_process_gives_the_same_result_or_error(tmp_path, monkeypatch):
    (tmp_path / "zipfile.py").write_text("raise SystemExit('the working folder was searched')")
    monkeypatch.chdir(tmp_path)
    assert read_bytes(BOOK, sheet="Wild") == read(BOOK, sheet="Wild")
    with pytest.raises(WordFileError, match=r'^pets\.xlsx: There is no sheet "Fish"'):
        read_bytes(BOOK, "pets.xlsx", sheet="Fish")


def test_the_other_process_replies_with_what_was_asked_for():
    def reply(data, as_answer):
        return msgpack.decode(child.reply(pickle.dumps((Request(data), as_answer))))

    assert msgpack.decode(reply(b"cat", False)[2], type=WordList).entries == {"cat": ""}
    assert msgpack.decode(reply(b"cat", True)[2], type=Words).words == ["cat"]
    assert reply(b"", True) == ["file.empty", {}, b""]


def test_a_parser_that_cannot_be_loaded_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.delattr("shared.wordlist.documents")
    monkeypatch.setitem(sys.modules, "shared.wordlist.documents", None)
    with pytest.raises(WordFileError, match="This installation cannot read"):
        read(BOOK)


def test_memory_is_capped():
    # 90 million cells are within the parser's own limit, and take nearly 3 GB.
    with pytest.raises(WordFileError, match="too large or too damaged"):
        read_bytes(xlsx(One={"A1": "cat", "CL1000000": "dog"}))


def test_time_is_capped(monkeypatch):
    monkeypatch.setattr(child, "SECONDS", 0)
    with pytest.raises(WordFileError, match="too large or too damaged"):
        read_bytes(BOOK)


def damaged(data):
    def change(edits):
        changed = bytearray(data)
        for at, new in edits:
            changed[at : at + len(new)] = new
        return bytes(changed)

    pieces = st.binary(max_size=2) | st.sampled_from([b"<", b"/>", b'"', b"9", b"&", b","])
    return st.lists(st.tuples(st.integers(4, len(data)), pieces), max_size=3).map(change)


PARTS = xlsx_parts(One=ROWS)
WORD_BODY = document_xml(paragraph("elk", "ListBullet"), table(*ROWS))


@settings(max_examples=int(os.environ.get("WORDLIST_EXAMPLES", 100)), derandomize=True, deadline=None)
@given(
    st.one_of(
        *map(damaged, (BOOK, ods(ROWS), KVTML.format("<e><o>cat</o><t>it purrs</t></e>").encode())),
        damaged(PARTS["xl/worksheets/1.xml"].encode()).map(lambda xml: archive(PARTS | {"xl/worksheets/1.xml": xml})),
        damaged(WORD_BODY.encode()).map(lambda xml: archive({"word/document.xml": xml})),
    )
)
def test_a_damaged_document_gives_playable_words_or_one_sentence(data):
    try:
        words = read(data)
    except WordFileError as error:
        assert str(error).endswith(".") and "\n" not in str(error)
    else:
        assert list(map(check_word, words.entries)) == list(words.entries) != []
