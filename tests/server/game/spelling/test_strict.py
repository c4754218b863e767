import pytest

from server.game import Dictionary, Puzzle
from server.game.spelling import letters
from shared import languages


@pytest.mark.parametrize(
    ("language", "word", "right", "wrong"),
    [
        ("fr", "Élève", ["élève", "ÉLÈVE", "e\u0301le\u0300ve"], ["eleve", "éléve", "élèves", "élève."]),
        ("fr", "cœur", ["CŒUR"], ["coeur"]),
        ("fr", "aujourd’hui", ["aujourd'hui", "aujourd´hui", "aujourdhui"], ["aujourd hui"]),
        ("en", "ice-cream", ["icecream", "ice cream", "ice – cream"], ["i cecream", "ice/cream"]),
        ("en", "a lot", [" A  LOT ", "a-lot"], ["alot", "al ot"]),
        ("en", "ﬁsh", ["fish", "ｆｉｓｈ"], ["físh"]),
        ("de", "Straße", ["straße", "STRAẞE"], ["Strasse", "STRASSE"]),
        ("de", "Masse", ["MASSE"], ["Maße"]),
        ("el", "οδός", ["ΟΔΌΣ"], ["οδος", "οδόσ"]),
        ("tr", "ışık", ["IŞIK", "Ișık"], ["işik", "İŞİK"]),
        ("tr", "İzmir", ["izmir", "İZMİR", "i\u0307zmir"], ["IZMIR"]),
        ("ro", "țară", ["ţară"], ["tară"]),
        ("vi", "tiếng", ["TIẾNG"], ["tiêng", "tiềng"]),
        ("ru", "ёлка", ["ЁЛКА"], ["елка"]),
        ("ru", "молоко\u0301", ["молоко", "МОЛОКО\u0301"], ["малако"]),
        ("uk", "м’яч", ["мʼяч", "м'яч"], ["мач"]),
        ("he", "שָׁלוֹם", ["שלום"], ["שלומ"]),
        ("ar", "أَسَد", ["أسد", "أسـد"], ["اسد"]),
        ("fa", "کتاب\u200cها", ["كتابها", "کتاب ها"], ["کتاب"]),
        ("hi", "ज़मीन", ["\u095bमीन"], ["जमीन", "ज़मिन"]),
        ("ko", "튤립", ["ㅌㅠㄹㄹㅣㅂ"], ["튜립"]),
        ("ja", "ケーキ", ["ｹｰｷ"], ["けーき", "ケキ", "ゲーキ"]),
        ("ja", "きって", [], ["きつて"]),
    ],
)
def test_a_strict_answer_is_the_word_letter_for_letter(language, word, right, wrong):
    alphabet = languages.get(language).letters
    puzzle = Puzzle(word, alphabet)
    assert [each for each in (word, *right, *wrong) if puzzle.is_answer(each, strict=True)] == [word, *right]
    assert letters.exact_spelling(word, alphabet) not in [letters.exact_spelling(each, alphabet) for each in wrong]


def test_a_wrong_strict_answer_rules_out_only_the_words_that_it_would_solve():
    index = Dictionary(["côte", "Côte", "côté", "cote"], language="fr").index(4)
    assert index.without(0b1111, ["côte"], strict=True) == 0b1100
    assert index.without(0b1111, ["côte"]) == 0


def test_other_hints_leave_the_words_and_the_first_hints_as_they_are():
    pack = Dictionary({"gato": "maúlla"}, title="Español")
    other = pack.with_hints({"gato": "🐈"})
    assert (pack.hint("gato"), other.hint("gato"), other.is_pack) == ("maúlla", "🐈", True)
    assert other.index(4) is pack.index(4)
