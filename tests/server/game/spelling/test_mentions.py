import pytest

from server.game import Dictionary
from server.game.spelling.letters import mentions
from shared.limits import HINT_CHARS


@pytest.mark.parametrize(
    ("word", "text", "blanked"),
    [
        ("cat", "A Cat purrs", "A ___ purrs"),
        ("cat", "it is c a t!", "it is ___!"),
        ("cat", "say C-A-T, or c.a.t.", "say ___, or ___."),
        ("cat", "the cat's toy", "the ___'s toy"),
        ("cat", "all cats purr", "all ___s purr"),
        ("fox", "red foxes", "red ___es"),
        ("cat", "a c cat at", "a ___"),
        ("ice cream", "cold icecream", "cold ___"),
        ("icecream", "cold ice-cream", "cold ___"),
        ("élève", "un ELEVE", "un ___"),
        ("Straße", "die STRASSE", "die ___"),
        ("שָׁלוֹם", "אומרים שלום", "אומרים ___"),
        ("猫", "小猫很可爱", "小___很可爱"),
        ("ねこ", "くろいネコです", "くろい___です"),
        ("한글", "한글은 글자", "___은 글자"),
        ("cat", "🐈 cat", "🐈 ___"),
        ("cat", "Cat.", ""),
    ],
    ids=ascii,
)
def test_a_hint_that_holds_its_word_keeps_the_rest(word, text, blanked):
    assert mentions(text, word)
    assert Dictionary({word: text}).hint(word) == blanked


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("ear", "you hear with it"),
        ("cat", "a domesticated animal"),
        ("ant", "I want a vowel"),
        ("ant", "an tic"),
        ("ant", "a man told me"),
        ("car", "who cares"),
        ("a", "as big as"),
        ("किताब", "कातिब"),
        ("하", "한글"),
        ("cat", ""),
    ],
    ids=ascii,
)
def test_a_chance_run_of_letters_is_no_mention(word, text):
    assert not mentions(text, word)
    assert Dictionary({word: text}).hint(word) == text


def test_blanks_do_not_make_a_hint_too_long():
    assert len(Dictionary({"a": "a b " * 50}).hint("a")) == HINT_CHARS


@pytest.mark.parametrize(
    ("language", "word", "text", "blanked"),
    [
        ("en", "close", "She closed the door of the closet", "She ___ the door of the closet"),
        ("en", "to sweep", "We sweep the yard to clean it", "We ___ the yard to clean it"),
        ("en", "(to) stop", "It stopped, and is stopping", "It ___, and is ___"),
        ("en", "carry", "He carries it", "He ___ it"),
        ("en", "bake", "The baker is baking", "The ___ is ___"),
        ("en", "a knife", "Two knives", "Two ___"),
        ("en", "boxes", "More than one box", "More than one ___"),
        ("en", "quick", "Run quickly, or quicker", "Run ___, or ___"),
        ("en", "to give up", "She gives up, but gives in too", "She ___ ___, but gives in too"),
        ("en", "to go, went", "He goes where I went", "He ___ where I ___"),
        ("en", "die Leiter, -n", "Eine Leiter ist lang", "Eine ___ ist lang"),
        ("en", "der Hund", "Hundert Hunde", "Hundert ___"),
        ("en", "spielen", "Er spielt Ball", "Er ___ Ball"),
        ("en", "cantar", "Nosotros cantamos", "Nosotros ___"),
        ("de", "das Haus", "Viele Häuser", "Viele ___"),
        ("de", "sich freuen", "Sie freut sich", "Sie ___ sich"),
        ("fr", "l’école", "Deux écoles", "Deux ___"),
        ("fr", "petit", "Une petite fille", "Une ___ fille"),
        ("it", "il gatto", "Due gatti", "Due ___"),
        ("pl", "woda", "Piję wodę", "Piję ___"),
        ("pl", "uczyć się", "On się uczy", "On się ___"),
        ("uk", "книга", "Я читаю книгу", "Я читаю ___"),
        ("ru", "читать", "Он читает", "Он ___"),
        ("el", "ο σκύλος", "Δύο σκύλοι", "Δύο ___"),
    ],
    ids=ascii,
)
def test_an_own_lists_hint_does_not_tell_the_word_by_another_form(language, word, text, blanked):
    assert Dictionary({word: text}, language=language).hint(word) == blanked


@pytest.mark.parametrize(
    ("language", "word", "text"),
    [
        ("en", "car", "She cared for her card"),
        ("en", "moth", "My mother saw one"),
        ("en", "ear", "Early on earth"),
        ("en", "plan", "A plant on a plane"),
        ("en", "thing", "The object"),
        ("en", "seed", "See it grow"),
        ("en", "butter", "Not a button"),
        ("en", "ice cream", "Cream with ice"),
        ("en", "die Tomate", "the tomato"),
        ("de", "das Wasser", "Was man trinkt"),
        ("es", "la pera", "Es dulce, pero verde"),
        ("fr", "le chat", "Il dort au château"),
    ],
    ids=ascii,
)
def test_a_word_that_only_looks_alike_stays(language, word, text):
    assert Dictionary({word: text}, language=language).hint(word) == text
