"""Encodings, files that are no word list, and the checks on a single word."""

import os
import re
import unicodedata
from itertools import product

import pytest

from shared.limits import WORD_FILE_BYTES
from shared.playable import check_hint, check_word
from shared.sentences import Problem
from shared.wordlist import WordFileError, read_bytes, read_file, report


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [*product(["utf-8", "utf-16-le", "utf-16-be"], ["", "\ufeff"]), ("utf-32-le", "\ufeff"), ("utf-32-be", "\ufeff")],
)
def test_unicode_encodings(encoding, mark):
    result = read_bytes(f"{mark}cre\u0300me\r\nёжик\r\n".encode(encoding))
    assert (result.lines(), result.notes) == (["crème", "ёжик"], [])


@pytest.mark.parametrize(("encoding", "label"), [("cp1252", "Windows-1252"), ("mac-roman", "MacRoman")])
def test_a_legacy_encoding_is_read_and_noted(encoding, label):
    result = read_bytes("crème\rcœur\rl’été\r".encode(encoding))
    assert result.lines() == ["crème", "cœur", "l’été"]
    assert label in result.notes[0].message


def test_a_word_with_a_broken_character_is_skipped():
    result = read_bytes("cat\ndogs".encode("utf-16")[:-1])
    assert (result.lines(), [entry.line for entry in result.skipped]) == (["cat"], [2])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"# nothing yet\n", "has no usable word;"),
        (b"word,hint\n", "has no usable word;"),
        (b"\n12\n34\n", 'has no usable word. Line 2: skipped "12": it has no letters'),
        (b"|-|\n|-|\n|-|", "has no usable word"),
        ("\u200d,1\n•,2\n3,•".encode(), "has no usable word"),
        (b"1,2\n3,4\n", "has no usable word"),
        (b"%PDF-1.7\nstream", "PDF"),
        (b"{\\rtf1\\ansi cat\\par}", "RTF"),
        (b"<!DOCTYPE html>\ncat", "HTML"),
        (b'{"pets": ["cat"', "damaged"),
        (b"<kvtml><e>", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (bytes(range(1, 256)), "binary"),
        (bytes(64), "binary"),
    ],
)
def test_a_file_that_is_no_list_gets_one_sentence(tmp_path, data, cause):
    path = tmp_path / "pets.txt"
    path.write_bytes(data)
    with pytest.raises(WordFileError, match=re.escape(cause)) as error:
        read_file(path)
    assert re.fullmatch(rf"{re.escape(str(path))}: [^\n]+\.", str(error.value))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone.txt", "does not exist"), ("a\0b", "does not exist"), ("", "is a folder"), ("x" * 300, "cannot be read")],
)
def test_a_path_that_cannot_be_read(tmp_path, name, cause):
    with pytest.raises(WordFileError, match=cause) as error:
        read_file(tmp_path / name)
    assert str(error.value).startswith(str(tmp_path))


def test_a_huge_file_is_not_read_to_its_end(tmp_path):
    path = tmp_path / "huge.txt"
    path.touch()
    os.truncate(path, WORD_FILE_BYTES * 4096)  # Sparse, and more than would fit in memory.
    with pytest.raises(WordFileError, match="larger than 32 MB"):
        read_file(path)


def test_the_report_on_junk_is_bounded(monkeypatch):
    monkeypatch.setattr(report, "MOST_SKIPPED", 3)
    with pytest.raises(WordFileError, match="The list has over 3 repeated or unusable entries"):
        read_bytes(b"cat\n" * 9)


@pytest.mark.parametrize(
    ("text", "word"),
    [("  ice \t cream ", "ice cream"), ("e\u0301\u202e", "é"), ("¿qué?", "¿qué?"), ("x" * 40, "x" * 40)],
)
def test_check_word_cleans(text, word):
    assert check_word(text) == word


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "word.no_letters") for text in ("", "4-2", "\u3164", "ʻ")),
        *((text, "word.symbol") for text in ("cat🐈", "a_b", "\x1b[31mred", "cafÃ©")),
        ("x" * 41, "word.too_long"),
    ],
)
def test_check_word_refuses(text, reason):
    with pytest.raises(Problem) as error:
        check_word(text)
    assert error.value.key == reason


def test_check_hint():
    assert [check_hint(text) for text in ("", " 2 +\n2 🐈\x07", "x" * 200)] == ["", "2 + 2 🐈", "x" * 200]
    with pytest.raises(ValueError, match="A hint cannot be longer than 200 characters"):
        check_hint("x" * 201)


def test_an_endless_tower_of_accents_is_cut_down():
    assert check_word("q" + "\u0301\u0323" * 500_000) == "q\u0323\u0323\u0323"


def test_warnings_name_what_was_skipped_and_what_was_decided():
    words = read_bytes(b"word,hint\notter,a swimmer\n42,a number\n")
    assert words.warnings() == [
        'Line 1: "word, hint" was taken as a header, not as words.',
        'Line 3: skipped "42": it has no letters.',
    ]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "it’s/¿qué?/mañana"),
        ("cp1250", "źrebię/wąż/łóżko"),
        ("cp1250", "kůň/řeka/čaj"),
        ("iso8859-2", "wąż/śnieg/źrebię"),
        ("cp1251", "собака/річка/їжак"),
        ("koi8-r", "собака/дерево/школа"),
        ("cp1253", "γάτα/θάλασσα/νερό"),
        ("cp1255", "שלום/חתול/מים"),
        ("gbk", "学校/老师/朋友"),
        ("cp932", "ねこ/いぬ/学校"),
    ],
)
def test_an_old_code_page_is_known_by_its_words(encoding, text):
    assert read_bytes(text.replace("/", "\r\n").encode(encoding)).lines() == text.split("/")


@pytest.mark.parametrize(
    ("encoding", "language", "text"),
    [("cp1251", "ru", "кит"), ("cp1252", "it", "papà/ragù"), ("cp1252", "en", "naïve"), ("cp1254", "tr", "ırmak/ağaç")],
)
def test_a_doubtful_code_page_is_named_and_either_choice_settles_it(encoding, language, text):
    data, words = text.replace("/", "\n").encode(encoding), text.split("/")
    assert "--encoding" in " ".join(read_bytes(b"cat\n" + data).warnings())
    assert read_bytes(data, language=language).lines() == words
    named = read_bytes(data, encoding=encoding)
    assert (named.lines(), named.notes, named.answer().encoding) == (words, [], encoding)


def test_a_terminals_colours_are_left_out():
    assert read_bytes(b"cat\t\x1b[32mit purrs\x1b[0m", encoding="ascii").entries == {"cat": "it purrs"}


def test_a_language_leaves_unicode_alone():
    assert read_bytes("żółw".encode(), language="ru").lines() == ["żółw"]


def test_an_accent_is_seen_however_late_it_comes():
    assert read_bytes(b"# padding\n" * 30_000 + "crème".encode()).lines() == ["crème"]


@pytest.mark.parametrize(
    ("encoding", "error"),
    [
        ("utf-8", "is not in utf-8"),
        ("klingon", 'no encoding "klingon"'),
        ("zlib", "no encoding"),
        ("\0", "no encoding"),
    ],
)
def test_an_encoding_that_cannot_be_used(encoding, error):
    with pytest.raises(WordFileError, match=error):
        read_bytes("crème".encode("cp1252"), encoding=encoding)


def test_a_joined_emoji_in_a_hint_stays_joined():
    hint = "🧑\u200d🚀 or 👩🏽\u200d⚕\ufe0f"
    assert read_bytes(f"job\t{hint}".encode()).entries == {"job": check_hint(hint)} == {"job": hint}


@pytest.mark.parametrize("word", ["می\u200cروم", "किताब", "தமிழ்", "น้ำ", "молоко́", "שָׁלוֹם", "مَدْرَسَة", "한글", "ĳsbeer"])
def test_check_word_keeps_the_signs_that_a_spelling_needs(word):
    assert check_word(word) == unicodedata.normalize("NFC", word)
