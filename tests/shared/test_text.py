import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shared.text import HALF_SPACE, clean, is_letter, same_name


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("  two   words ", "two words"),
        ("a\tb\r\nc\u2028d\u00a0e", "a b c d e"),
        ("\x1b[31mred\x9b0m\x07", "[31mred0m"),
        ("\u202eevil\u2066", "evil"),
        ("in\u200bvi\u3164si\ufe0fble\u2800", "invisible"),
        ("Zoe\u0308", "Zoë"),
        ("Zoe\u200b\u0308", "Zoë"),
        ("Vie\u0323\u0302t", "Việt"),
        ("x" + "\u0301" * 50, "x\u0301\u0301\u0301"),
        ("x" + "\u0301\u200b" * 50, "x\u0301\u0301\u0301"),
        ("q" + "\u0344" * 3, "q\u0308\u0301\u0308"),
        ("می\u200cروم", "می\u200cروم"),
        ("\u200cمی\u200c\u200cروم\u200c a\u200cb", "می\u200cروم ab"),
        ("lone \ud800", "lone"),
        ("李明 <b>&amp; किताब 🎉", "李明 <b>&amp; किताब 🎉"),
    ],
    ids=ascii,
)
def test_clean(text, cleaned):
    assert clean(text) == cleaned


def test_a_tower_of_accents_is_cut_before_the_slow_step_of_normalising_it():
    # Normalising first would sort all the marks below to the front.
    assert clean("q" + "\u0301\u0316" * 1000) == "q\u0316\u0301\u0301"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(st.characters() | st.characters(categories=["M", "Cf", "Cc", "Z"])))
def test_clean_text_is_one_printable_line_in_nfc_and_stays_as_it_is(text):
    cleaned = clean(text)
    assert cleaned.replace(HALF_SPACE, "").isprintable()
    assert unicodedata.is_normalized("NFC", cleaned)
    assert clean(cleaned) == cleaned


def test_what_is_a_letter():
    assert "".join(filter(is_letter, "aÉß李σʻ7-' \u0301_")) == "aÉß李σ"


@pytest.mark.parametrize("other", ["ANN MAY", "annmay", "Ａｎｎ Ｍａｙ", "Ann\u200b May", "Аnn Mау", "ΑΝΝ ΜΑΥ"])
def test_the_same_name(other):
    assert same_name("Ann May", other)
    assert same_name(other, "Ann May")


def test_case_does_not_count_in_any_alphabet():
    assert same_name("Вера", "ВЕРА")


def test_a_half_space_makes_no_new_name():
    assert same_name("علی\u200cرضا", "علیرضا")


@pytest.mark.parametrize(("one", "other"), [("Ann", "Anna"), ("Zoe", "Zoë"), ("李明", "李朋"), ("Bot 1", "Bot 2")])
def test_different_names(one, other):
    assert not same_name(one, other)


def test_a_joined_emoji_stays_joined_and_nothing_else_does():
    for emoji in ("👩\u200d🏫", "👩🏽\u200d⚕\ufe0f", "❤\ufe0f\u200d🔥", "👨\u200d👩\u200d👧"):
        assert clean(emoji) == emoji
    assert [clean(text) for text in ("a\u200db", "👩\u200d", "👩\u200da", "a\ufe0f")] == ["ab", "👩", "👩a", "a"]
    assert same_name("❤\ufe0f Ann", "❤ Ann")
