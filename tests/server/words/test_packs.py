import re
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import fmean
from string import ascii_lowercase

import pytest

from bench.difficulty import play_all
from server.game import Dictionary
from server.game.spelling.dictionary import DIFFICULTIES
from server.game.spelling.letters import is_playable
from server.words import packs
from server.words.hints import Glossary
from shared import languages
from shared.playable import check_hint, check_word
from tools.packs import everyday
from tools.packs.__main__ import LANGUAGES
from tools.packs.hints import LONGEST_HINT, gives_away
from tools.packs.rating import easiest_first
from tools.packs.sources import read_list

ROOT = Path(__file__).parents[3]
FOLDER = ROOT / "server" / "words" / "packs"
FEWEST = (
    {"english": 5000}
    | dict.fromkeys(["animals", "food", "countries"], 150)
    | {"programming": 200}
    | dict.fromkeys(["boys", "girls", "phrases"], 400)
    | dict.fromkeys(everyday.PACKS, 1000)
)
every_pack = pytest.mark.parametrize("name", packs.names())


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "_FOLDER", tmp_path)
    monkeypatch.setattr(packs, "_loaded", {})
    monkeypatch.setattr(packs, "_header", packs._header.__wrapped__)
    return tmp_path


@cache
def rows(name):
    lines = (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
    return [line.partition("\t")[::2] for line in lines if not line.startswith("#")]


def test_words_txt_is_the_english_pack_in_alphabetical_order():
    text = (ROOT / "words.txt").read_text("ascii")
    assert re.fullmatch(r"([a-z]{4,12}\n)+", text)
    assert text.split() == sorted(word for word, _ in rows("english"))
    lengths = Counter(map(len, text.split()))
    assert min(lengths[4], lengths[6], lengths[8]) >= 600


@pytest.mark.parametrize(("name", "fewest"), FEWEST.items())
def test_pack_is_big_enough(name, fewest):
    assert len(packs.load(name)) >= fewest


def test_all_packs_fit_in_three_megabytes():
    assert sum(file.stat().st_size for file in [*FOLDER.parent.rglob("*.t[xs][tv]"), ROOT / "words.txt"]) < 3_000_000


def test_a_pack_is_read_only_when_used():
    code = (
        "import sys; sys.addaudithook(lambda event, args: event == 'open' and print(args[0]))\n"
        "from server.words import packs; packs.names(); packs.load('food')"
    )
    opened = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert set(re.findall(r"(\w+)\.txt$", opened, re.MULTILINE)) & {*packs.names(), "words"} == {"food"}
    assert ".tsv" not in opened


@every_pack
def test_every_line_loads_as_written(name):
    pack = packs.load(name)
    assert [(word, pack.hint(word)) for word in pack.pool()] == rows(name)
    assert [row for row in rows(name) if (check_word(row[0]), check_hint(row[1])) != row] == []
    assert len({word.lower() for word in pack.pool()}) == len(pack)


@every_pack
def test_words_are_spelled_wholly_in_the_letters_of_their_language(name):
    pack, letters = packs.load(name), languages.get(packs.describe(name).language).letters
    assert pack.alphabet == letters
    assert [word for word in pack.pool() if not is_playable(word, letters)] == []


def test_thirty_languages_have_four_hundred_words_with_a_hint_that_keeps_the_secret():
    assert len(LANGUAGES) >= 30
    for name in LANGUAGES:
        hinted = [(word, hint) for word, hint in rows(name) if hint]
        assert len(hinted) >= max(400, len(rows(name))), name
        assert [(word, hint) for word, hint in hinted if word.lower() in hint.lower()] == []


@pytest.mark.parametrize(
    ("name", "word", "hint"),
    [
        ("polish", "żółw", "🐢 turtle"),
        ("polish", "styczeń", "📅 January"),
        ("polish", "hotel", "🏨 travelers pay to sleep here"),
        ("german", "Tisch", "table"),
        ("french", "courir", "🏃 to run"),
        ("everyday", "run", "🏃 to move fast on foot"),
        ("finnish", "kolme", "the number 3"),
        ("bulgarian", "мъж", "👨 man"),
        ("hebrew", "כלב", "🐕 dog"),
        ("hindi", "कुत्ता", "🐕 dog"),
        ("korean", "고양이", "🐈 cat"),
        ("japanese", "きって", "postage stamp"),
        ("spanish", "perro", "🐕 dog"),
    ],
)
def test_hint_says_what_the_word_means(name, word, hint):
    assert packs.load(name).hint(word) == hint


def test_no_language_has_a_word_for_an_unfit_thing():
    unfit = re.compile(r"\b(bomb|coffin|skull|cigarette|beer|wine|pistol|dagger|bikini|poo|syringe)\b")
    assert [row for name in LANGUAGES for row in rows(name) if unfit.search(row[1])] == []


def test_a_pack_is_described_without_loading_it(own_folder):
    (own_folder / "polish.txt").write_bytes((FOLDER / "polish.txt").read_bytes())
    assert packs.describe("polish") == packs.Description("Polski", "pl", "language")
    assert not packs.is_loaded("polish")
    assert packs.load("polish") is packs.load("polish")
    assert packs.is_loaded("polish")


@pytest.mark.parametrize(
    ("header", "keys"),
    [
        ("# alphabet: ñoin\n", "ñoin"),
        ("# language: pl\n", languages.get("pl").letters),
        ("", languages.get("es").letters),
    ],
    ids=["alphabet", "language", "neither"],
)
def test_a_typed_pack_gets_the_keys_of_its_header_or_else_of_its_words(own_folder, header, keys):
    word = "żółw" if "pl" in header else "niño"
    (own_folder / "mine.txt").write_text(f"# title: Mine\n{header}\n {word} \ta hint\r\n", "utf-8-sig")
    pack = packs.load("mine")
    assert (pack.title, pack.alphabet, pack.hint(word)) == ("Mine", keys, "a hint")
    assert packs.describe("mine").kind == "topic"


@pytest.mark.parametrize("name", [name for name in FEWEST if name != "phrases"])
@pytest.mark.parametrize("length", [4, 6, 8])
def test_usual_lengths_have_words_at_every_difficulty(name, length):
    thirds = [packs.load(name).pool(length, level) for level in DIFFICULTIES]
    assert min(map(len, thirds)) >= (3 if name == "countries" else 5)
    assert [word for third in thirds for word in third] == list(packs.load(name).pool(length))


@pytest.mark.parametrize("name", ["boys", "girls", "countries"])
def test_names_keep_their_capitals(name):
    assert all(word[0].isupper() for word in packs.load(name).pool())


def test_only_nouns_have_a_capital_in_german():
    assert {"Straße", "Apfel", "Käse", "grün", "laufen"} <= set(packs.load("german").pool())


@pytest.mark.parametrize("name", ["english", "animals", "food", "countries", "phrases", "programming"])
def test_every_word_has_a_short_hint_that_keeps_the_secret(name):
    assert [(word, hint) for word, hint in rows(name) if not 0 < len(hint) <= LONGEST_HINT] == []
    assert [(word, hint) for word, hint in rows(name) if word.lower() in hint.lower() or gives_away(word, hint)] == []


@pytest.mark.parametrize(
    ("word", "hint"),
    [
        ("rain", "what a drain carries away"),
        ("happiness", "being happy"),
        ("baker", "someone who is baking"),
        ("swimmer", "someone who swims"),
        ("unkind", "not kind"),
        ("rainbow", "it follows rain"),
        ("decision", "being decisive"),
        ("South Africa", "a country in Southern Africa"),
    ],
)
def test_a_stem_or_a_part_gives_a_word_away(word, hint):
    assert gives_away(word, hint)
    assert not gives_away(word, "something else altogether")


@pytest.mark.parametrize(
    ("word", "sense"), [("taco", "tortilla"), ("donkey", "ears"), ("tiger", "cat"), ("chess", "game")]
)
def test_hint_has_the_everyday_sense(word, sense):
    assert sense in packs.load("english").hint(word)


@pytest.mark.parametrize("name", ["english", "animals", "food", "everyday", "phrases"])
def test_no_unfit_word_is_played_or_shown_in_a_hint(name):
    unfit = r"\b(noose|strangl|suicid|murder|kill|sex|rape|slave|tortur|corpse|drunk|alcohol|obscen|offensive|naked)"
    assert [row for row in rows(name) if re.search(unfit, " ".join(row))] == []


@every_pack
def test_pack_was_rebuilt_after_its_lists_changed(name):
    entries = dict(rows(name))
    allowed = read_list(f"{name}.allow")
    assert allowed.keys() <= entries.keys()
    assert [word for word, hint in allowed.items() if hint not in ("", entries[word])] == []
    assert not read_list(f"{name}.deny").keys() & entries.keys()


@pytest.mark.parametrize(("name", "code"), everyday.PACKS.items())
def test_pack_and_glossary_were_rebuilt_after_the_table_changed(name, code):
    assert dict(rows(name)) == everyday.pack(code)
    glossary = Glossary(code)
    assert [row[code] for row in everyday.rows() if glossary.by_meaning[row[code].meaning] != row[code]] == []


def test_pack_is_in_the_order_that_the_solver_measures():
    words = list(packs.load("food").pool())
    assert easiest_first(sorted(words), ascii_lowercase) == words


@pytest.mark.parametrize("own", [False, True], ids=["pack", "own list"])
def test_a_player_who_does_not_know_the_word_wins_less_at_each_step(own):
    pack = packs.load("girls")
    dictionary = Dictionary(sorted(pack.pool())) if own else pack
    won = play_all(dictionary)
    easy, normal, hard = (fmean(won[word] for word in dictionary.pool(0, level)) for level in DIFFICULTIES)
    assert easy - 0.05 > normal > hard + 0.05
