"""What holds for any file. WORDLIST_EXAMPLES=20000 makes a long run of it."""

import csv
import io
import os
from itertools import chain

from hypothesis import given, settings
from hypothesis import strategies as st

from shared.playable import check_hint, check_word, tidy
from shared.text import clean
from shared.wordlist import WordFileError, read_bytes

seeded = settings(max_examples=int(os.environ.get("WORDLIST_EXAMPLES", 100)), derandomize=True, deadline=None)

PIECES = [
    *"\n\n\n\r\t ,;|:=\"'#()[]{}~/*-1é\u0301\u200b\u3164\ufeff",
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
        assert str(error).startswith("pets.txt: ") and "\n" not in str(error)
        return
    assert len({word.lower() for word in result.entries}) == len(result.entries) > 0
    assert all((check_word(word), check_hint(hint)) == (word, hint) for word, hint in result.entries.items())
    assert all(clean(text) == text for text in (*result.warnings(), *result.header, *chain(*result.preview)))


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
