"""Which columns of a table are played, and how a person corrects that."""

import pytest

from shared.limits import FRAME_BYTES, LIST_ENTRIES
from shared.protocol import Create, encode
from shared.sentences import Catalogue
from shared.wordlist import WordFileError, WordList, read_bytes

PAIRS = "perro>dog/gato>cat"
TABLE = "No.,Spanish,English,Example\n1,perro,dog,El perro ladra.\n2,gato,cat,El gato duerme."


def read(text, **choices):
    return read_bytes(text.encode(), **choices)


def shown(words):
    return "/".join(words.lines()).replace("\t", ">")


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "Word type;Word;Clue\nnoun;perro;dog\nnoun;gato;cat",
        "term,pronunciation,meaning,tags\nperro,pero,dog,pets at home\ngato,gato,cat,pets at home",
        "Front,Back,Tags\nperro,dog,a\ngato,cat,b",
        "set,es,en,exampleTranslation\ns1,perro,dog,It barks at night.\ns1,gato,cat,It sleeps all day.",
        '[{"x": "perro", "y": "dog"}, {"x": "gato", "y": "cat"}]',
        "es,en\nperro,dog\ngato,cat",
        "No.\tWord\tHint\n1.\tperro\tdog\n2.\tgato\tcat",
        "perro,dog,El perro ladra mucho.\ngato,cat,El gato duerme mucho.",
        "perro,dog,,\ngato,cat,,Duerme todo el día.",
        "perro,n,dog\ngato,n,cat",
        "perro\t/ˈpero/\tdog\ngato\t/ˈɡato/\tcat",
        "perro [ˈpero] dog\ngato /ˈɡato/ cat",
        "perro /ˈpero/ - dog\ngato [ˈɡato] - cat",
        "[perro] (dog)\n[gato] (cat)",
        "#separator:Semicolon\n#guid column:1\n#tags column:4\n#a!b;perro;dog;pets\n# note\nxyz;gato;cat;home",
        "#html:true\n#columns:Back\tFront\n<b>dog</b>\tperro[sound:p.mp3]\ncat&nbsp;\t<i>gato</i>",
        "#separator:tab\n#html:false\nperro\tdog\ngato\tcat",
        "# Pets\n\n- [One](#one)\n\nSome text.\n\n| A | B |\n|--|--|\n| **perro** | _dog_ |\n\n"
        "Hint | Word\n:--|--:\ncat | [gato](cat.md)\n",
        "- [Pets](#pets)\n\n## Pets\n\n- **perro**: dog\n- `gato`: cat",
        "Slovo;Nápověda\nperro;dog\ngato;cat",
        "Kelime;İpucu\nperro;dog\ngato;cat",
        "Singular,Plural form,Translation\nperro,perros,dog\ngato,gatos,cat",
        "perro (n.) - dog\ngato [ˈɡato] (m) - cat\n[Back to top](#pets)",
        "perro|dog\n-----|---\n\ngato|cat",
    ],
)
def test_vocabulary_tables(text):
    assert shown(read(text)) == PAIRS


@pytest.mark.parametrize(
    ("text", "expected", "skipped"),
    [
        ("Good night,Bonne nuit\nyes,oui\nno,non", "Good night>Bonne nuit/yes>oui/no>non", []),
        ("Monday,Montag\nfast,schnell\nred,rot", "Monday>Montag/fast>schnell/red>rot", []),
        ("to run;laufen\nto eat;essen", "to run>laufen/to eat>essen", []),
        ("Hund,dog\nKuh,cow,Die Kuh frisst.\nAal,eel", "Hund>dog/Kuh>cow/Aal>eel", ["outside"]),
        ("pear,3\nfig,4\nGrand total,7", "pear/fig", ["total"]),
        ("word,hint,points\ncat,it purrs,\nTOTAL,,5", "cat>it purrs", ["total"]),
        ("pear,3\nfig,4\ntotal,7", "pear/fig", ["total"]),
        ("Clue,Answer\n⚽,ball\n☀ hot,sun", "ball>⚽/sun>☀ hot", []),
        ("cat - *gato*\ndog - *perro*", "cat>gato/dog>perro", []),
        ("the,90\ntotal,12\nfig,3", "the/total/fig", []),
        ("word,hint\nsum,2 + 2\ntotal,the sum", "sum>2 + 2/total>the sum", []),
        ("word,hint\nfour,4\nfive,5", "four>4/five>5", []),
        ("river\n/ˈrɪvə/\ndog\ndɒɡ\ncat /kæt/", "river/dog/cat", ["phonetic"] * 2),
        ("3\nżółw/aB\nkot/12,13\ndom\tpo:noun", "żółw/kot/dom", []),
        ("jump/DGS\nmouse/M\nslow", "jump/mouse/slow", []),
        ("AC/DC\nand/or\ncat", "AC/DC/and/or/cat", []),
        ("cat,a\ndog,b\nyo-yo\nelk: a deer\nowl,x", "cat>a/dog>b/yo-yo/elk>a deer/owl>x", []),
        ("R2D2\ta droid\nB52\ta bomber", "R2D2>a droid/B52>a bomber", []),
        ("der;Hund;dog\ndie;Kuh;cow\ndas;Reh;deer", "Hund>dog/Kuh>cow/Reh>deer", []),
        ("Tiere;Obst;Farben\nHund;Kiwi;rot\nKuh;Feige;blau", "Hund/Kiwi/rot/Kuh/Feige/blau", []),
        ("Spellings,Monday,Tuesday\ncat,,\ndog,,", "cat/dog", []),
        ("cat,1. pet\ndog,1. animal", "cat>1. pet/dog>1. animal", []),
        ("Peru,Chad,Mali\nCuba,,", "Peru/Chad/Mali/Cuba", []),
        ("1. cat ______\n2. dog ______", "cat/dog", []),
        ("2024\ncat\ndog", "cat/dog", ["no_letters"]),
    ],
)
def test_what_is_and_is_not_a_word(text, expected, skipped):
    words = read(text)
    assert (shown(words), [skip.cause for skip in words.skipped]) == (expected, skipped)


@pytest.mark.parametrize(
    ("text", "is_close"),
    [
        (TABLE, True),
        ("perro,dog\ngato,cat", True),
        ("Pets,Food\ncat,bread", True),
        ("name,note,topic\ncat,very soft and warm,x\ndog,loud,x", True),
        ("name,note\ncat,soft\ndog,loud", True),
        ("Word,Hint,Word,Hint\ncat,it purrs,dog,it barks", True),
        ("Hint,Word,Other\nsoft,cat,x", False),
        ("cat,it purrs\ndog,it barks", False),
        ("cat\ndog", False),
    ],
)
def test_a_close_call_is_said_with_the_way_to_correct_it(text, is_close):
    words = read(text)
    said = " ".join(words.warnings())
    assert [words.close_call, "is a guess" in said, "--columns" in said] == [is_close] * 3


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        (TABLE, "3,2", "dog>perro/cat>gato"),
        (TABLE, " english , SPANISH", "dog>perro/cat>gato"),
        (TABLE, "Spanish,4", "perro>El perro ladra./gato>El gato duerme."),
        (TABLE, "3", "dog/cat"),
        ("perro,dog\ngato,cat", "all", "perro/dog/gato/cat"),
        ("Pets,Food\ncat,fish", "1,2", "cat>fish"),
        ("cat\ndog\nnewt\tswims", "2,1", "swims>newt"),
        ("cat\ndog", "1", "cat/dog"),
        ("made by,me\nours,theirs\ncat,gato\ndog,perro", "Theirs,1", "gato>cat/perro>dog"),
        ("|A|B|\n|-|-|\n|perro|dog|\n|gato|cat|\n\n|C|\n|-|\n|vaca|", "B", "dog/cat"),
    ],
)
def test_columns_can_be_chosen(text, columns, expected):
    words = read(text, columns=columns)
    assert (shown(words), words.close_call) == (expected, False)


@pytest.mark.parametrize(
    ("columns", "error"),
    [
        ("5", r'no column "5"; .* 1 \(No\.\), 2 \(Spanish\), 3 \(English\), 4 \(Example\)'),
        ("2,French", 'no column "French"'),
        ("0", 'no column "0"'),
        ("1", "no usable word"),
        *((columns, "such as 2 or 2,1") for columns in ("1,2,3", "2,", "2,spanish")),
    ],
)
def test_columns_that_cannot_be_used(columns, error):
    with pytest.raises(WordFileError, match=error):
        read(TABLE, columns=columns)


def test_a_table_of_empty_cells_has_no_words():
    with pytest.raises(WordFileError, match="no usable word;"):
        read("|A|B|\n|-|-|\n| | |", columns="all")


def test_the_answer_shows_the_table_and_the_choice():
    answer = read(TABLE + "\n3,42").answer()
    assert (answer.header, answer.word_column, answer.hint_column) == (["No.", "Spanish", "English", "Example"], 2, 3)
    assert answer.preview[1:] == [["2", "gato", "cat", "El gato duerme."], ["3", "42", "", ""]]
    assert [(one.line, one.reason, one.key) for one in answer.skipped] == [(4, "it has no letters", "skip.no_letters")]
    assert answer.notes == [remark.message for remark in answer.remarks] != []
    plain = read("cat\ndog").answer()
    assert (plain.preview, plain.word_column, plain.hint_column) == ([], 1, None)


def test_the_answer_lists_only_the_first_skipped_entries():
    answer = read("cat\n" * 103).answer()
    assert (len(answer.skipped), answer.notes) == (100, ["2 more entries were skipped."])


@pytest.mark.parametrize(
    ("text", "stated", "language"),
    [("żółw\njeż", None, "pl"), ("żółw\njeż", "auto", "pl"), ("casa", "pt-BR", "pt"), ("ᚱᚢᚾᚨ", None, "")],
)
def test_the_language_is_stated_or_detected(text, stated, language):
    assert read(text, language=stated).language == language


def test_warnings_come_in_the_readers_language():
    t = Catalogue("de", {"note.at_lines_other": "Zeile {{lines}}: $t({{why}})", "note.comment": "Kommentar."})
    assert read("# pets\ncat").warnings(t) == ["Zeile 1: Kommentar."]


@pytest.mark.parametrize(("size", "hint", "least"), [(LIST_ENTRIES + 1, "", LIST_ENTRIES), (900, '"é' * 100, 600)])
def test_a_long_list_is_sampled_in_order_to_fit_one_command(size, hint, least):
    words = WordList({f"w{number:05}": hint for number in range(size)})
    lines, note = words.to_send()
    assert least <= len(lines) == note.params["size"] < size
    assert lines == sorted(set(lines) & set(words.lines()))
    assert len(encode(Create(name="李" * 24, token="t" * 128, words=lines))) < FRAME_BYTES


def test_a_short_list_is_sent_whole():
    assert read(TABLE).to_send() == (["perro\tdog", "gato\tcat"], None)


def test_a_name_that_no_first_row_has_is_refused():
    with pytest.raises(WordFileError, match=r'no column "Spanish"; the file\'s columns are: 1, 2\.'):
        read("perro,dog\ngato,cat", columns="Spanish")
