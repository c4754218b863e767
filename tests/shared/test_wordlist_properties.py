"""What holds for any file. WORDLIST_EXAMPLES=20000 makes a long run of it."""

import csv
import io
import os
import re
from unicodedata import is_normalized
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from shared.text import clean
from shared.wordlist import WordFileError, check_hint, check_word, lines, quick, read_bytes
from shared.wordlist.checks import tidy

seeded = settings(max_examples=int(os.environ.get("WORDLIST_EXAMPLES", 100)), derandomize=True, deadline=None)

PIECES = [
    *"\n\n\n\r\t ,;|:=\"'#()[]-1é\u0301\u200b\u3164\ufeff",
    "cat",
    "Dog",
    "word",
    "hint",
    "a ",
    " - ",
    "1. ",
    "Week 2",
]
messy_text = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
words = st.text("abcdeéñßжλ", min_size=1, max_size=12) | st.sampled_from(["word", "animals", "hint", "ice cream"])
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
line_ends = st.sampled_from(["\n", "\r\n", "\r"])


@seeded
@given(st.binary() | (messy_text | st.text()).map(str.encode))
def test_any_file_gives_playable_entries_or_one_sentence(data):
    try:
        result = read_bytes(data, "pets.txt")
    except WordFileError as error:
        assert str(error).startswith("pets.txt ") and "\n" not in str(error)
        return
    assert len({word.lower() for word in result.entries}) == len(result.entries) > 0
    assert all((check_word(word), check_hint(hint)) == (word, hint) for word, hint in result.entries.items())
    assert all(clean(text) == text for text in (*result.notes, *(entry.text for entry in result.skipped)))


@seeded
@given(st.lists(words, min_size=1, unique=True), encodings, line_ends)
def test_a_plain_list_comes_back_whole(listed, encoding, end):
    assert read_bytes(end.join(listed).encode(encoding)).lines() == listed


@seeded
@given(st.dictionaries(words, messy_text, min_size=1), st.sampled_from(",;\t|"), encodings)
def test_a_spreadsheet_export_comes_back_whole(table, separator, encoding):
    table = {word: clean(f"it {hint}") for word, hint in table.items()}
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("word", "hint"), *table.items()])
    assert read_bytes(file.getvalue().encode(encoding)).entries == table


@seeded
@given(messy_text | st.text())
def test_tidy_is_clean(text):
    assert tidy(text) == clean(text)


FORMS = [
    *('{w},"{h}"', '"{w}";"{h}"', '"{w}"\t{h}'),
    *("{w}", "{n}. {w}", "{n} {w}", "- {w}", "{w} {n}", "{w},", "{w},{n}", "{n};{w};{h}", "{w},{h},{n}", "{h}\t{w}"),
    *("{w}" + between + "{h}" for between in ("\t", ",", ", ", " | ", ": ", " = ", " - ")),
]
cell = st.lists(st.sampled_from([*" -'’,:;.7Éж", "e\u0301", "cat", "word", "hint", "Week", "x" * 19]), max_size=4).map(
    "".join
)


@seeded
@given(st.sampled_from(FORMS), st.booleans(), st.lists(st.tuples(words | cell, words | cell) | messy_text, max_size=12))
def test_the_quick_patterns_change_nothing(form, headed, tail):
    rows = [("word", "hint")] * headed + [(word, f"a small {word}") for word in ("elk", "fox", "owl")] + tail
    data = "\n".join(
        row if isinstance(row, str) else form.format(n=n, w=row[0], h=row[1]) for n, row in enumerate(rows, 1)
    ).encode()
    with patch.object(lines, "SAMPLE_LINES", 3 + headed):
        quickly = read_bytes(data)
        with patch.object(quick, "LIST_LINE", None), patch.object(quick, "table_line", return_value=None):
            assert read_bytes(data) == quickly


def test_the_quick_patterns_take_only_letters_that_need_no_cleaning():
    pattern = re.compile(quick.LIST_LINE)
    taken = [char for char in map(chr, range(0x10000)) if pattern.fullmatch(f"- {char}") and is_normalized("NFC", char)]
    assert {"a", "É", "ж", "λ"} < set(taken)
    assert list(map(check_word, taken)) == taken
