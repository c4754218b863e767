"""Letters as their speakers expect them, from a list to the board."""

from random import Random

import msgspec
import pytest

from server.game import Dictionary, Puzzle
from server.game.rules import bots
from server.game.spelling.letters import LATIN
from server.words import packs
from shared import languages
from shared.protocol import Guess, Round
from shared.sentences import Problem
from tests.support.puzzles import assert_fair

UKRAINIAN = "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"
HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"
CHINESE = ["".join(map(chr, range(start, start + 2))) for start in range(0x4E00, 0x4E00 + 200, 2)]
ANIMALS = ["cat", "dog", "horse", "sheep", "goat", "mouse", "bird", "fish", "frog", "duck"]


def deal(word, typed="", language="auto"):
    words = Dictionary([word], language=language)
    puzzle = words.puzzle(words.pick(Random(0)), Random(0))
    assert_fair(puzzle)
    for letter in typed:
        assert puzzle.new_key(letter) in puzzle.alphabet
        puzzle, _ = puzzle.guess(letter)
    return puzzle


@pytest.mark.parametrize("is_named", [True, False])
@pytest.mark.parametrize(
    ("language", "word", "typed", "board"),
    [
        ("pl", "żółw", "zol", "? ? ? ?"),
        ("pl", "żółw", "Żół", "ż ó ł ?"),
        ("fi", "sää", "a", "? ? ?"),
        ("fi", "sää", "ä", "? ä ä"),
        ("sv", "smörgås", "oa", "? ? ? ? ? ? ?"),
        ("sv", "smörgås", "öå", "? ? ö ? ? å ?"),
        ("da", "sæl", "ae", "? ? ?"),
        ("da", "sæl", "æ", "? æ ?"),
        ("da", "rødgrød", "o", "? ? ? ? ? ? ?"),
        ("tr", "ırmak", "iM", "? ? m ? ?"),
        ("tr", "ırmak", "İI", "ı ? ? ? ?"),
        ("vi", "ế", "e", "?"),
        ("vi", "ế", "ê", "ế"),
        ("vi", "việt", "ề", "? ? ệ ?"),
        ("vi", "đường", "dơ", "? ? ờ ? ?"),
        ("ru", "молоко\u0301", "о", "? о ? о ? о\u0301"),
        ("he", "שָׁלוֹם", "שמ", "שָׁ ? ? ם"),
        ("ar", "مَدْرَسَة", "م", "مَ ? ? ? ?"),
        ("fa", "کیک", "كي", "ک ی ک"),
        ("fa", "می\u200cپرم", "ی", "? ی\u200c ? ? ?"),
        ("hi", "किताब", "", "? ? ?"),
        ("hi", "किताब", "क", "कि ? ?"),
        ("ta", "பூனை", "ன", "? னை"),
        ("th", "น้ำแข็ง", "นข", "น้ำ ? ข็ ?"),
        ("ko", "한글", "ㅏㄴㅡ", "? ㅏ ㄴ ? ㅡ ?"),
        ("ko", "국", "ㄱ", "ㄱ ? ㄱ"),
        ("ja", "ねこ", "ネ", "ね ?"),
        ("ja", "きって", "つ", "? っ ?"),
        ("ja", "パン", "は", "パ ?"),
        ("nl", "ĳsbeer", "j", "? j ? ? ? ? ?"),
        ("ro", "şcoală", "ș", "ş ? ? ? ? ?"),
        ("fr", "éléphant", "e", "é ? é ? ? ? ? ?"),
    ],
    ids=ascii,
)
def test_what_keys_reveal(language, word, typed, board, is_named):
    cells = deal(word, typed, language if is_named else "auto").cells
    assert [cell or "?" for cell in cells] == board.split()


@pytest.mark.parametrize(
    ("word", "right", "wrong"),
    [
        ("żółw", "ŻÓŁW", "zolw"),
        ("sää", "SÄÄ", "saa"),
        ("ırmak", "IRMAK", "irmak"),
        ("çiçekçılık", "ÇIÇEKÇILIK", "çıçekçılık"),
        ("tiếng", "tiêng", "tieng"),
        ("молоко\u0301", "молоко", "малако"),
        ("שָׁלוֹם", "שלום", "חלום"),
        ("مَدْرَسَة", "مدرسة", "مدرسه"),
        ("کیک", "كيك", "کیف"),
        ("می\u200cپرم", "میپرم", "میبرم"),
        ("می\u200cپرم", "می پرم", "می برم"),
        ("किताब", "किताब", "कातिब"),
        ("ม้า", "ม้า", "มา"),
        ("한글", "한글", "한국"),
        ("한글", "ㅎㅏㄴㄱㅡㄹ", "ㅎㅏㄴㄱㅜㄱ"),
        ("ねこ", "ネコ", "ねぎ"),
        ("ĳsbeer", "IJsbeer", "iisbeer"),
        ("ice-cream", "icecream", "icedream"),
        ("icecream", "ice cream", "ice dream"),
        ("don't", "dont", "wont"),
    ],
    ids=ascii,
)
def test_what_solves_a_word_and_what_is_a_wrong_answer(word, right, wrong):
    puzzle = deal(word)
    assert puzzle.is_answer(right) and not puzzle.misfit(right)
    assert not puzzle.is_answer(wrong) and not puzzle.misfit(wrong)


def test_the_keys_are_the_languages_own():
    assert deal("кіт").alphabet == deal("мама", language="uk").alphabet == UKRAINIAN
    assert len(UKRAINIAN) == 33
    assert deal("کیک").alphabet == deal("كيك", language="fa").alphabet == "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی"


def test_a_syllable_is_no_korean_guess():
    with pytest.raises(Problem, match="several letters"):
        deal("한글").guess("한")


def test_length_counts_the_cells_that_are_hidden():
    assert Dictionary(["한글", "물"], language="ko").pool(6) == ["한글"]
    assert Dictionary(["किताब", "घर"], language="hi").pool(3) == ["किताब"]


@pytest.mark.parametrize("copies", [1, 10])
def test_the_direction_follows_each_word(copies):
    hebrew = [word + letter for word in ("שלו", "ספ") for letter in HEBREW[:copies]]
    words = Dictionary([*hebrew, "cat"], language="auto")
    assert words.language == "he"
    for word in words.pool():
        assert_fair(puzzle := words.puzzle(word, Random(0)))
        assert puzzle.direction == ("ltr" if word == "cat" else "rtl")
    assert deal("żółw").direction == "ltr"


@pytest.mark.parametrize("stray", ["żubr", "кот", "cаt", "猫", "한글", "ɛ", "ጤና"])
def test_one_stray_word_changes_nothing_for_the_rest_and_still_plays(stray):
    words = Dictionary([*ANIMALS, stray], language="auto")
    assert (words.language, words.alphabet, words.has_trays) == ("en", LATIN, False)
    assert_fair(words.puzzle(stray, Random(0)))
    for cells in range(1, 7):
        for word in words.index(cells).words:
            assert_fair(Puzzle(word))


@pytest.mark.parametrize("language", ["auto", "xx", "pl", None])
@pytest.mark.parametrize("listed", ["კატა ձի", "ጤና ውሃ", "ɛkɔm ɔdɔ", "বই মাছ", "ᏣᎳᎩ", "ຂ້ອຍ ນ້ຳ", "қазақ", "ٹوپی"])
def test_a_language_without_data_still_plays(listed, language):
    words = Dictionary(listed.split(), language=language)
    assert words.alphabet
    for word in words.pool():
        assert_fair(words.puzzle(word, Random(0)))


def test_with_more_than_64_keys_each_word_gets_a_tray_from_the_list():
    words, rng = Dictionary(CHINESE, language="auto"), Random(0)
    assert (words.language in ("zh", "ja"), words.has_trays, words.alphabet) == (True, True, "")
    trays = set()
    for word in CHINESE:
        assert_fair(puzzle := words.puzzle(word, rng))
        assert len(puzzle.alphabet) == 30 and set(puzzle.alphabet) < set("".join(CHINESE))
        assert list(puzzle.alphabet) == sorted(puzzle.alphabet)
        assert words.index_for(puzzle).words == [each for each in CHINESE if set(each) < set(puzzle.alphabet)]
        trays.add(puzzle.alphabet)
    assert len(trays) == len(CHINESE)
    assert not words.index(2).words


def test_a_few_characters_get_one_keyboard_with_decoys_which_is_the_same_on_every_server():
    words = Dictionary(["山", "犬", "猫"], language="auto")
    assert not words.has_trays and len(words.alphabet) == 30
    assert words.alphabet == Dictionary(["猫", "山", "犬"], language="auto").alphabet


def test_a_list_made_to_be_slow_is_searched_through_a_sample():
    rng = Random(0)
    korean = Dictionary({"".join(rng.choices("각간갈감갑", k=40)): "" for _ in range(200)}, language="ko").index(120)
    assert not korean.complete and 0 < len(korean.words) < 100
    plain = Dictionary({"".join(rng.choices(LATIN, k=40)): "" for _ in range(1_000)}).index(40)
    assert not plain.complete and len(plain.words) <= 600


@pytest.mark.parametrize(
    ("listed", "language", "word", "code"),
    [
        (ANIMALS, "pl", "żółw", "pl"),
        (ANIMALS, "pt-BR", "pão", "pt"),
        (ANIMALS, "auto", "café", "en"),
        (ANIMALS, "zh", "熊猫", "zh"),
        (ANIMALS, "ja", "食べる", "ja"),
        (ANIMALS, "ka", "კატა", "ka"),
        (["山"], None, "熊猫", "ja"),
        (CHINESE, None, "熊猫", "zh"),
    ],
)
def test_a_setters_word_is_played_in_the_rooms_language(listed, language, word, code):
    words = Dictionary(listed, language=code if language is None else "en")
    assert_fair(puzzle := words.puzzle(word, Random(0), language))
    assert puzzle.language == code
    index = words.index_for(puzzle)
    assert index.language == code
    assert all(set(each) <= set(puzzle.alphabet) for each in index.words)
    assert not index.words or code == words.language


@pytest.mark.parametrize(
    ("own", "language", "word"), [("en", None, "кот"), ("en", "uk", "сыр"), ("en", "zh", "cat"), (None, None, "猫")]
)
def test_a_setters_word_with_other_letters_is_refused(own, language, word):
    with pytest.raises(Problem, match="not in this game's alphabet"):
        Dictionary(ANIMALS, language=own).puzzle(word, Random(0), language)


def test_points_follow_the_language():
    english, polish = deal("cat"), deal("żółw")
    assert [english.points(key) for key in "elcgbkxjж"] == [10, 10, 15, 15, 20, 20, 30, 30, 15]
    assert [polish.points(key) for key in "zkźq"] == [10, 10, 30, 30]
    assert Puzzle("cat").points("z") == 30


@pytest.mark.parametrize(("language", "word", "first"), [("en", "cat", "e"), ("pl", "żółw", "a"), ("he", "ספר", "י")])
def test_a_bot_that_knows_no_word_starts_with_the_languages_commonest_letter(language, word, first):
    words = Dictionary(["abcdefgh"], language="en")
    puzzle = words.puzzle(word, Random(0), language)
    board = Round(1, puzzle.cells, [], [], 0, 7, "p1", None, None, None)
    assert bots.choose(board, puzzle.alphabet, "hard", words.index_for(puzzle), None, True, Random(0)) == Guess(first)


@pytest.mark.parametrize(
    ("secret", "alphabet", "guessed", "board", "rest", "right", "wrong"),
    [
        ("żółw", LATIN, "zl", "ż?ł?", "ow", "zolw", "zolv"),
        ("ırmak", LATIN, "i", "ı????", "rmak", "irmak", "irmek"),
        ("한글", "".join(map(chr, range(0x1100, 0x1180))), "\u1112", "한?", "ㄱ", "한글", "한국"),
        ("ネコ", "".join(map(chr, range(0x30A1, 0x30F0))), "ネ", "ネ?", "コ", "ネコ", "ネズ"),
    ],
    ids=["Polish", "Turkish", "Korean", "katakana"],
)
def test_a_stored_round_finishes_by_the_letters_it_was_dealt_with(secret, alphabet, guessed, board, rest, right, wrong):
    stored = {"secret": secret, "alphabet": alphabet, "guessed": guessed, "solved": False}
    puzzle = msgspec.convert(stored, Puzzle)
    assert puzzle.disguised == board
    assert puzzle.is_answer(right) and not puzzle.is_answer(wrong) and not puzzle.misfit(wrong)
    for letter in rest:
        puzzle, _ = puzzle.guess(letter)
    assert puzzle.is_found and not puzzle.misses


def assert_every_word_is_fair(words, sample):
    rng = Random(0)
    for word in sample:
        assert_fair(puzzle := words.puzzle(word, rng, picked=True))
        assert puzzle.alphabet == words.alphabet or words.has_trays, f"the keys give {word!a} away"
        assert "".join(puzzle.answer) == word or words.language == "ko"
        # Python knows no Turkish, where the small form of I has no dot.
        lower = (word.replace("I", "ı") if words.language == "tr" else word).lower()
        assert puzzle.is_answer(word.upper()) and puzzle.is_answer(lower), ascii(word)


@pytest.mark.parametrize("code", languages.codes())
def test_any_word_of_a_languages_letters_is_fair(code):
    language, rng = languages.get(code), Random(code)
    first = language.letters or "".join(list(language.frequency)[:9])
    scripts = set(map(languages.script, first))
    chars = [char for char in language.frequency if languages.script(char) in scripts and code != "ko"]
    chars += language.letters + "".join(language.folds.values())
    made_up = {rng.choice(first) + "".join(rng.choices(chars, k=5)) for _ in range(30)}
    words = Dictionary(sorted(made_up), language=code)
    assert words.alphabet == language.letters or language.has_characters
    assert_every_word_is_fair(words, words.pool())


@pytest.mark.parametrize("name", packs.names())
def test_every_pack_is_fair_and_is_known_for_its_language(name):
    pack = packs.load(name)
    # One word for each character, which covers every key, and a few at random.
    sample = {char: word for word in pack.pool() for char in word}.values()
    assert_every_word_is_fair(pack, [*sample, *Random(0).sample(pack.pool(), 20)])
    detected = languages.get(languages.detect(pack.pool()))
    is_plain = sum(not word.isascii() for word in pack.pool()) < len(pack) / 20
    assert detected.letters == pack.alphabet or (is_plain and detected.code == "en")
