"""Each form that people save a list in. An expected entry is `word` or `word>hint`, and / stands between entries."""

import pytest

from shared.wordlist import read_bytes
from shared.wordlist.report import SkippedLine

PETS = "cat/dog/newt"
HINTED = "cat>it purrs/dog>a friend that barks"


def read(text):
    return read_bytes(text.encode())


def shown(wordlist):
    return "/".join(wordlist.lines()).replace("\t", ">")


@pytest.mark.parametrize(
    "words",
    [
        "word/apple/pear",
        "Word/Apple/Pear",
        "words/hint/clue",
        "animals/cat/dog",
        "Animals/cat/dog",
        "list/week/spelling",
        "ice cream/cat/dog",
        "New Zealand/cat/dog",
        "shopping list/cat/dog",
        "the early bird catches the worm/cat/dog",
        "break a leg/piece of cake/once in a blue moon",
        "7 dwarfs/101 Dalmatians/3D printer",
        "E. coli/J. K. Rowling/St. Louis",
        "Apollo 11/Area 51/moon",
        "yo-yo/'tis/rock 'n' roll/-ing/R2-D2/AT&T/C++/C#",
        "ready, steady, go/cat/dog",
        "Hello, World/cat/dog",
        "10,000 leagues/cat/dog",
        "Mission: Impossible/Jaws/Star Wars: A New Hope/Up/Cars",
        "2001: A Space Odyssey/Jaws/Up",
        "3:10 to Yuma/Jaws/Up",
        "null/None/true/NaN",
        "Maße/Masse",
        "λόγος/слово/किताब/ılık/単語/Hawaiʻi",
        "a/I",
        "word",
        "piece of cake",
    ],
)
def test_a_plain_list_is_read_as_it_stands(words):
    result = read(words.replace("/", "\n") + "\n")
    assert (shown(result), result.skipped) == (words, [])


@pytest.mark.parametrize(
    "text",
    [
        "cat\r\ndog\r\nnewt",
        "cat\rdog\rnewt\r",
        "cat\r\r\ndog\u2028newt\n",
        "\ufeffcat\n\ufeffdog\n \xa0ne\u200bwt\t\n\n",
        "# pets\ncat\n// more\ndog\nnewt",
        "; pets\ncat\ndog\nnewt",
        "[Furry]\ncat\ndog\n[Wet]\nnewt",
        "Furry:\ncat\ndog\n\nwet:\nnewt",
        "== Furry ==\ncat\ndog\n-----\n--- Wet ---\nnewt",
        "Furry\n- cat\n- dog\n\nWet\n- newt",
        "**Furry**\n* cat\n* dog\n**Wet**\n* newt",
        "1. cat\n2)dog\n(3) newt",
        "1 - cat\n2: dog\n3 - newt",
        "11: cat\n12: dog\n13: newt",
        "1.- cat\n2.- dog\n3.- newt",
        "Pets\n1 cat\n2 dog\n3 newt",
        "1 cat\n2 dog\n3 newt",
        "01.\tcat\n02.\tdog\n03.\tnewt",
        "a. cat\nb. dog\nc. newt",
        "A) cat\nB) dog\nC) newt",
        "•\tcat\n- [x] dog\n– newt",
        "Pets\n1. cat\n2. dog\n3. newt",
        "Spelling words\ncat\ndog\nnewt",
        "Week 3\ncat\ndog\nnewt",
        "Week 3: pets\ncat\ndog\nnewt",
        "Week 3\ncat\ndog\n\nWeek 4\nnewt",
        "Spelling list, autumn term\ncat\ndog\nnewt",
        "Pets we keep at home\n\ncat\ndog\nnewt",
        "Word\ncat\ndog\nnewt",
        "Pet list,\n,\nword,\ncat,\ndog,\nnewt,",
        "cat,dog , newt,",
        "cat; dog; newt",
        "cat\tdog\tnewt",
        "cat|dog|newt",
        "1. cat, 2. dog, 3. newt",
        "cat, dog,\nnewt",
        "My pet words\ncat, dog, newt",
        "Pets: cat, dog, newt",
        "\"cat\"\n“dog”\n'newt'",
        '"cat","dog","newt"',
        '["cat", "dog", "newt"]',
        "-cat\n- dog\n-newt",
        "►cat\n☐ dog\n\uf0b7newt",
        "1-cat\n2-dog\n3-newt",
        '"cat"\n"dog"\n"newt"',
        "*cat\n*dog\n*newt",
        "Dear parents,\n\n1. cat\n2. dog\n3. newt\n\nMr Brown",
        "## One\n\nShort words, and furry ones\n\n- cat\n- dog\n\n## Two\n\nWet, cold, and small\n\n- newt",
        '{"title": "Pets", "data": {"words": ["cat", "dog", "newt"]}}',
        '{"furry": ["cat", "dog"], "wet": ["newt"]}',
        '[{"id": 1, "word": "cat"}, {"id": 2, "word": "dog", "more": {}}, {"word": "newt"}]',
        "cat,,\ndog,,\n,,\nnewt,,",
        ",cat\n,dog\n,newt",
        "cat,12\ndog,0.5\nnewt,-3",
        "cat;1,5\ndog;2,5\nnewt;3",
        "```text\ncat\ndog\nnewt\n```",
        "cat，dog、newt",
        "cat 120\ndog 87\nnewt 3",
        "1,cat\n2,dog\n3,newt",
        ",word\n0,cat\n1,dog\n2,newt",
        "#,word\n1,cat\n2,dog\n3,newt",
        "pet,legs\ncat,4\ndog,4\nnewt,4",
        "category,word\nfurry,cat\nfurry,dog\nwet,newt",
        "Furry,Wet\ncat,dog\n,newt",
        "FURRY\tWET\ncat\tdog\nnewt",
        "animals,birds\ncat,dog\nnewt,",
        "Week 1,Week 2\ncat,dog\nnewt,",
    ],
)
def test_words_alone(text):
    result = read(text)
    assert (shown(result), result.skipped) == (PETS, [])


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"cat{between}it purrs\ndog{between}a friend that barks"
            for between in ("\t", "|", " | ", ";", ",", ", ", ":", ": ", " - ", " – ", "—", " = ", " -> ", "     ")
        ),
        *(f"cat{run}it purrs\ndog{run}a friend that barks" for run in ("#", " ~ ", "::", "--", "==>", "*", "_", "@@@")),
        "1#cat#it purrs\n2#dog#a friend that barks",
        "-cat: it purrs\n-dog: a friend that barks",
        "1.\tcat: it purrs\n2.\tdog: a friend that barks",
        "Spelling pattern,Target word,Clue\nshort a,cat,it purrs\nshort o,dog,a friend that barks",
        "Word origin;Spelling;Word;Meaning\nLatin;c-a-t;cat;it purrs\nunknown;d-o-g;dog;a friend that barks",
        '[{"clue": "it purrs", "answer": "cat"}, {"answer": "dog", "clue": "a friend that barks"}]',
        '{"cat": "it purrs", "dog": "a friend that barks"}',
        '[["cat", "it purrs"], ["dog", "a friend that barks"]]',
        "<GLOSSARY><ENTRY><CONCEPT>cat</CONCEPT><DEFINITION>&lt;p&gt;it &lt;b&gt;purr&lt;/b&gt;s&lt;/p&gt;</DEFINITION>"
        "</ENTRY><ENTRY><CONCEPT>dog</CONCEPT><DEFINITION><![CDATA[a friend<br>that&nbsp;barks]]></DEFINITION></ENTRY>"
        "</GLOSSARY>",
        "cat\t\tit purrs\ndog\ta friend that barks",
        "cat\t| it purrs\ndog|a friend\tthat barks",
        "cat:\tit purrs\ndog:\ta friend that barks",
        "cat / it purrs\ndog / a friend that barks",
        "Our pets\ncat,it purrs\ndog,a friend that barks",
        "cat (it purrs)\ndog (a friend that barks)",
        "cat: it purrs\ndog - a friend that barks",
        "1. cat - it purrs\n2. dog - a friend that barks",
        "Word,Hint\ncat,it purrs\ndog,a friend that barks",
        "Word: Hint\ncat: it purrs\ndog: a friend that barks",
        "Clue;Answer\nit purrs;cat\na friend that barks;dog",
        "Hint word,Secret word\nit purrs,cat\na friend that barks,dog",
        "Palabra;Pista\ncat;it purrs\ndog;a friend that barks",
        "Pet,Hint\ncat,it purrs\ndog,a friend that barks",
        "Animal,About\ncat,it purrs\ndog,a friend that barks",
        "Word,What it means\ncat,it purrs\ndog,a friend that barks",
        "it purrs,cat\na friend that barks,dog",
        "id,word,level,definition\n1,cat,easy,it purrs\n2,dog,hard,a friend that barks",
        "1,cat,it purrs,7\n2,dog,a friend that barks,9",
        "animal,cat,it purrs\nanimal,dog,a friend that barks",
        "sep=;\nword;hint\ncat;it purrs\n;\ndog;a friend that barks",
        "Pets\nMade on,2020-01-02\n\nword,hint\ncat,it purrs\ndog,a friend that barks",
        "Class,Blue\n\nword,hint\ncat,it purrs\ndog,a friend that barks",
        "Our pets,\n,\ncat,it purrs\ndog,a friend that barks",
        "word,hint\ncat,it purrs\nword,hint\ndog,a friend that barks",
        'word,hint\n"# furry, both",\n"cat", "it purrs"\ndog,"a friend\n\nthat barks"',
        "| Word | Hint |\n|---|:--|\n| cat | it purrs |\n| dog | a friend that barks |",
    ],
)
def test_words_with_hints(text):
    result = read(text)
    assert (shown(result), result.skipped) == (HINTED, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cat,it purrs, and naps\ndog,it barks", "cat>it purrs, and naps/dog>it barks"),
        ("cat,it purrs, and naps\ndog,it barks, a lot", "cat>it purrs, and naps/dog>it barks, a lot"),
        ("cat: small, soft; naps\ndog: ratio 1:2", "cat>small, soft; naps/dog>ratio 1:2"),
        ("cat: small, soft, furry\ndog: big, loud, wet", "cat>small, soft, furry/dog>big, loud, wet"),
        ('cat,"says ""miaow"", softly"\ndog,"Rex" is one', 'cat>says "miaow", softly/dog>"Rex" is one'),
        ('cat,"it purrs\ndog,it barks', 'cat>"it purrs/dog>it barks'),
        ('nail,about 2" long\nbolt,about 3" long', 'nail>about 2" long/bolt>about 3" long'),
        ("ready, go\ta start\nstop\tan end", "ready, go>a start/stop>an end"),
        ("Paris, France;a capital\nRome, Italy;an old one", "Paris, France>a capital/Rome, Italy>an old one"),
        ("word: a unit of language\nhint: a little help", "word>a unit of language/hint>a little help"),
        ("word,unit of language\nclue,small help", "word>unit of language/clue>small help"),
        ("word,12\nanimals,7", "word/animals"),
        ("salt,seasoning\nnudge,hint\nverb,word", "salt>seasoning/nudge>hint/verb>word"),
        ("cat\ndog\nnewt\tswims", "cat/dog/newt>swims"),
        ("cat\ndog\nnewt: it swims", "cat/dog/newt>it swims"),
        ("cat\ndog\nnewt,it swims, and walks", "cat/dog/newt>it swims, and walks"),
        ("word,hint\ncat\ndog\nnewt,swims", "cat/dog/newt>swims"),
        ("1,cat\n2,dog\nnewt", PETS),
        (
            "cat\ndog\nnewt: it swims in ponds and walks on the land",
            "cat/dog/newt>it swims in ponds and walks on the land",
        ),
        ("Trees,Gems\nOak,Ruby\nElm,Opal", "Oak/Ruby/Elm/Opal"),
        ("Sun,Star\nWord,Small clue\nMoon,Rock", "Sun>Star/Word>Small clue/Moon>Rock"),
        ("cat\nfox, elk, owl, emu\ndog", "cat/fox/elk/owl/emu/dog"),
        ("cat,it purrs", "cat>it purrs"),
        ("perro,dog;gato,cat;", "perro>dog/gato>cat"),
        ('"-ing"\n"-ed"', "-ing/-ed"),
        ("look after ~\ngive ~ up\nput ~ on\ntake ~ off", "look after/give up/put on/take off"),
        ("Root word,Word,Clue\nact,actor,on a stage\nport,export,sell abroad", "actor>on a stage/export>sell abroad"),
        ("perro,dog\ngato,cat", "perro>dog/gato>cat"),
        ("pet,cat\npet,dog\nwild,fox\nwild,elk", "cat>pet/dog>pet/fox>wild/elk>wild"),
        ("cat,furry pet,x\ndog,loud pet,y", "cat>furry pet/dog>loud pet"),
        ("cat,dog,newt\nfox,elk\nowl", "cat/dog/newt/fox/elk/owl"),
        ("word,hint,clue\nfox,elk,owl", "fox>elk"),
        ("animals,apple,table\nfox,elk,owl", "animals/apple/table/fox/elk/owl"),
        ("Peru,Chad,Mali\nCuba,Iran,Fiji", "Peru/Chad/Mali/Cuba/Iran/Fiji"),
        ("Peru,cat,dog\nfox,elk,owl", "Peru/cat/dog/fox/elk/owl"),
        ("Pets: cat, dog, newt\nWild: fox, elk, owl", "cat/dog/newt/fox/elk/owl"),
        ("Pets: cat, dog, newt\nWild: fox, elk", "cat/dog/newt/fox/elk"),
        ("cat\ndog\nnewt\nfox;elk", "cat/dog/newt/fox/elk"),
        ("break a leg,good luck to you\nhit the hay,go to bed", "break a leg>good luck to you/hit the hay>go to bed"),
        ('keys,"claves, llaves, teclas"\ncat,gato', "keys>claves, llaves, teclas/cat>gato"),
        ("cat\ndog\nnewt\t水、陸", "cat/dog/newt>水、陸"),
        ("-ing\ncat\ndog", "-ing/cat/dog"),
        ("don't\ncan't\nwon't", "don't/can't/won't"),
        ("yo-yo\nx-ray\nT-shirt", "yo-yo/x-ray/T-shirt"),
        ("St.Ives\nMr.Fox\nDr.Who", "St.Ives/Mr.Fox/Dr.Who"),
        ("he/she,on\nhis/her,jego", "he/she>on/his/her>jego"),
        ("why?#czemu\nyes#tak, jasne\nno#nie\nhi#hej", "why?>czemu/yes>tak, jasne/no>nie/hi>hej"),
        ("put ~ off,odkładać\n~ ago,~ temu\nlose ~'s way,błądzić", "put off>odkładać/ago>~ temu/lose way>błądzić"),
        ("cat:gato,dog:perro\nelk:alce,owl:búho", "cat>gato/dog>perro/elk>alce/owl>búho"),
        ("cat=gato\tdog=perro\nelk=alce\towl=búho", "cat>gato/dog>perro/elk>alce/owl>búho"),
        ("किताब\nकिला\nदिन", "किताब/किला/दिन"),
    ],
)
def test_mixed_and_doubtful_layouts(text, expected):
    result = read(text)
    assert (shown(result), result.skipped) == (expected, [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("word\ncat", 'Line 1: "word" was kept as a word; if it is a header, put # before it.'),
        ("Word\ncat", 'Line 1: "Word" was taken as a header'),
        ("\nPet list\ncat\ndog", 'Line 2: "Pet list" was taken as a title'),
        ("#\n" * 8 + "cat", "Lines 1, 2, 3, 4, 5, …: A comment"),
        ("perro,dog\ngato,cat", "Column 1 was read as the words and column 2 as their hints, which is a guess"),
        ("word,level\ncat,easy", 'Column 2 ("easy", …) was left out'),
        ("Pets,Wet\ncat,newt", "Every cell was read as a word"),
        ("cat\nready, go\ndog", "Line 2: This was kept whole"),
        ("Pets\n\ncat\ndog", "Line 1: This was kept; if it is a title"),
        ("PETS\nCat\nDog\n\nWILD\nElk", "Lines 1, 5: This was kept; if it is a title or a heading"),
        ("Sõna,Vihje\nkass,cat\nkoer,dog", "Line 1: This was kept; if it is a title"),
        ("Tiere,\nHund,dog\nKuh,cow\n,\nEssen,\nBrot,bread", "Lines 1, 5: This was kept; if it is a title"),
        ("cat,dog", "Line 1: This was read as several words"),
        ("Cat\nDog\nWild\n----\nElk", "Line 3: This was kept; if it is a title"),
        ("Bucket list\nIce cream\nDog", 'Line 1: "Bucket list" was taken as a title'),
        ("-ing\n-ed\n-ly", "The hyphen before each word was taken as a bullet"),
        ("cat\ndog # barks\nelk", "Line 2: This was read as a word and its hint"),
        ("Pets: cat, dog, newt\nfox\nelk", "Line 1: This was read as a word and its hint"),
        ("easy come, easy go\nwhen in Rome, do as the Romans do", "which is a guess"),
        ("1. cat\t3. elk\n2. dog\t4. owl", "--columns all"),
        ("k3Xa,Basic,perro,dog\n9bQ!,Basic,gato,cat", "which is a guess"),
        ("cat 1\ndog 2\nelk 3", 'Column 2 ("1", …) was left out'),
        ("cat#gato\ndog#perro", '"#" was taken to separate each word from its hint.'),
        ("cat#gato\ndog#perro", "add --separator"),
        ("bank1\ta shore\nbank2\tfor money", "Lines 1, 2: The number at the end was kept"),
        ("cat\nit purrs\ndog\nit barks", "an entry seems to take several lines"),
        ("cat\n/kæt/\ngato\ndog\n/dɒɡ/\nperro", "an entry seems to take several lines"),
        ("|Word|\n|-|\n|cat|\n\n|Mark|Share|\n|-|-|\n|good|9|", "Line 7: This table was read too"),
        ('cat,"it purrs\ndog,it barks"', "Line 1: A cell in quotes goes on"),
    ],
)
def test_a_decision_is_noted(text, note):
    assert note in " ".join(read(text).warnings())


def test_only_so_many_lines_are_taken_for_titles():
    assert len(read("Word list 1\n" * 12 + "cat\ndog").skipped) == 1


@pytest.mark.parametrize("text", ["cat\n\ndog", "cat, dog, newt", "cat\tit purrs\ndog\tit barks", "1. cat\n2. dog"])
def test_a_clear_file_needs_no_note(text):
    assert read(text).notes == []


@pytest.mark.parametrize(
    ("text", "separator", "expected"),
    [
        ("cat-gato\nyo-yo-yoyó", "-", "cat>gato/yo>yo-yoyó"),
        ("cat a small pet\ndog it barks", "space", "cat>a small pet/dog>it barks"),
        ("1^cat^it purrs\n2^dog^it barks", "^", "cat>it purrs/dog>it barks"),
        (
            '"ready, go","a start, of a race"\n"so, there","an end, of sorts"',
            ",",
            "ready, go>a start, of a race/so, there>an end, of sorts",
        ),
        ("cat means gato", " means ", "cat>gato"),
        ("AC/DC\nand/or\nready, go", "tab", "AC/DC/and/or/ready, go"),
    ],
)
def test_a_separator_can_be_named(text, separator, expected):
    assert shown(read_bytes(text.encode(), separator=separator)) == expected


def test_skipped_entries_have_their_line_and_cause():
    result = read("cat\r\n\r\n1999\r\nCAT\r\n<b>dog\x07\r\n" + "x" * 99 + "\r\nnewt")
    assert shown(result) == "cat/newt"
    assert result.skipped == [
        SkippedLine(3, "1999", "no_letters"),
        SkippedLine(4, "CAT", "duplicate"),
        SkippedLine(5, "<b>dog", "symbol"),
        SkippedLine(6, "x" * 59 + "…", "too_long"),
    ]


def test_cells_that_fit_no_column_are_reported():
    result = read('word,hint,level\ncat,"it\npurrs",1\n,it barks,2\nnewt,it swims,3,fox')
    assert shown(result) == "cat>it purrs/newt>it swims"
    assert result.skipped == [
        SkippedLine(4, "it barks 2", "no_word"),
        SkippedLine(5, "fox", "outside"),
    ]


def test_a_long_hint_is_cut_and_its_word_kept():
    result = read("cat\t" + "purr" * 60)
    assert result.entries == {"cat": ("purr" * 50)[:199] + "…"}
    assert result.warnings() == ["Line 1: The hint was cut to 200 characters."]


@pytest.mark.parametrize("form", ["{word}", "{n}. {word}", "{n} {word}", "{n},{word}", "{word},{n}", "{word} {n}"])
def test_the_layout_holds_to_the_end_of_a_long_file(form):
    words = ["w" + "".join(chr(97 + int(digit)) for digit in str(n)) for n in range(500)]
    assert read("\n".join(form.format(n=n, word=word) for n, word in enumerate(words, 1))).lines() == words


def test_odd_lines_late_in_a_long_file_keep_their_place_and_number():
    rows = [f"w{n},hint {n}" for n in range(300)]
    start = "\n".join(["word,hint", *rows])
    result = read(start + "\n# more\ncafe\u0301,a drink\n\nW7,again\nword,hint\n42,a number\nelk,a deer")
    assert result.lines()[299:] == ["w299\thint 299", "café\ta drink", "elk\ta deer"]
    assert [(entry.line, entry.text) for entry in result.skipped] == [(305, "W7"), (307, "42")]
    assert read(start + '\nelk,"a deer\nbig,brown\nand shy"').lines()[300:] == ["elk\ta deer big,brown and shy"]
