import csv
import io
from zipfile import ZipFile

import pytest
from python_calamine import CalamineWorkbook

from server.game.records.report import Person, report
from server.game.records.workbook import workbook
from server.game.rules import people
from shared.sentences import catalogue
from tests.support.lessons import all_solve, lesson
from tests.support.table import Table, refused


def rows(table):
    return [(row["round"], row["player"], row["found"]) for row in csv.DictReader(io.StringIO(table.report.csv))]


def sheets(file):
    book = CalamineWorkbook.from_filelike(io.BytesIO(file))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def workbook_of(table, locale="en"):
    return workbook(*people.reported(table.room, table.records), catalogue(locale), "Week 12", "2027-01-15")


def test_the_report_matches_figures_worked_out_by_hand():
    table = lesson(["Zoë", "=1+1", "Quiet"], bots=["hard"])
    table.race("Zoë", "cxafe")
    table.race("=1+1", "az")
    table.solve("=1+1", "cake")
    table.solve("=1+1", "cave")
    table.skip("Ann")
    table.wait(4)
    table.solve("=1+1", "ox")
    table.race("Zoë", "ox")
    table.join("Late")
    table.solve("Late", "ox")
    table.skip("Ann")
    table.wait(4)
    table.race("Zoë", "cat")

    made = table.report
    assert made.csv.splitlines() == [
        "round,word,hint,player,guesses,misses,found,points,wrong_answers",
        '1,café,"coffee, to go",Zoë,5,1,yes,210,',
        '1,café,"coffee, to go",\'=1+1,2,1,no,5,cake; cave',
        '1,café,"coffee, to go",Quiet,0,0,no,0,',
        "2,ox,,Zoë,2,0,yes,200,",
        "2,ox,,'=1+1,0,0,yes,220,",
        "2,ox,,Quiet,0,0,no,0,",
        "2,ox,,Late,0,0,yes,190,",
    ]
    assert [(word.word, word.found, word.players, word.misses) for word in made.words] == [
        ("café", 1, 3, 2),
        ("ox", 3, 4, 0),
    ]
    assert [(each.name, each.words, each.found, each.points, each.took_part) for each in made.players] == [
        ("=1+1", 2, 1, 225, True),
        ("Late", 1, 1, 190, True),
        ("Quiet", 2, 0, 0, False),
        ("Zoë", 2, 2, 410, True),
    ]
    assert [(wrong.word, wrong.answer) for wrong in made.players[0].wrong_answers] == [
        ("café", "cake"),
        ("café", "cave"),
    ]
    assert made.missed == ["café\tcoffee, to go"]  # only Quiet did not find ox


def test_the_hardest_words_come_first_and_one_that_was_since_found_is_no_longer_missed():
    table = lesson(rounds=4)
    for misses in ("z", "", "zq", ""):
        table.race("Bob", misses)
        table.skip("Ann") if misses else all_solve(table)
        table.wait(4)
    made = table.report
    assert [word.round for word in made.words] == [3, 1, 2, 4]
    assert made.missed == ["cat\t=purrs"] and "3,cat,'=purrs,Bob,2,2,no,0," in made.csv


def test_a_word_stopped_before_any_move_has_no_rows():
    table = Table(play="race")
    table.stop("Ann")
    made = table.report
    assert "cabbage" not in made.csv and made.words == made.missed == made.players == []


def test_a_word_skipped_before_any_move_has_no_rows_but_one_that_ran_out_has():
    table = lesson()
    table.skip("Ann")
    table.wait(4 + 90)
    assert rows(table) == [("2", "Bob", "no"), ("2", "Cy", "no")]


def test_every_misspelling_costs_a_life_and_reaches_the_report():
    table = lesson()
    for answer in ("cafe", "caf", "caffé"):
        table.solve("Bob", answer)
    with refused("already_guessed"):
        table.solve("Bob", "CAFE")
    assert table.shows(to="Bob", lives_left=4)
    all_solve(table)
    bob, cy = table.report.players
    assert [wrong.answer for wrong in bob.wrong_answers] == ["cafe", "caf", "caffé"]
    assert (bob.found, bob.first_time, cy.first_time, table.report.words[0].first_time) == (1, 0, 1, 1)


def test_of_words_that_all_found_the_misspelled_one_is_the_harder():
    table = lesson()
    all_solve(table)
    table.wait(4)
    table.solve("Bob", "oks")
    all_solve(table)
    assert [word.word for word in table.report.words] == ["ox", "café"]


def test_a_pupil_has_a_row_only_for_words_during_which_they_were_connected():
    table = lesson()
    table.race("Cy", "c")
    table.drop("Cy")
    table.solve("Bob", "café")
    table.wait(14)
    table.solve("Bob", "ox")
    table.wait(4)
    table.join("Cy")
    all_solve(table)
    assert [row for row in rows(table) if row[1] == "Cy"] == [("1", "Cy", "no"), ("3", "Cy", "yes")]
    assert table.report.missed == ["café\tcoffee, to go"]


def test_a_word_that_only_bots_played_is_the_least_hard():
    table = lesson(["Bob"], bots=["hard"])
    table.watch("Bob")
    table.skip("Ann")
    table.wait(4 + 90)
    assert [(word.word, word.players) for word in table.report.words] == [("ox", 0), ("cat", 0)]


def test_a_team_mate_whose_turn_never_came_is_not_called_idle():
    table = lesson(["Bob", "Cy", "Di", "Ed"], play="teams", teams=2, turn_seconds=5)
    first, second = (table.seen_by(name).turn.player for name in ("Bob", "Cy"))
    names = {player.id: player.name for player in table.state.players}
    table.solve(names[first], "café")
    table.skip("Ann")
    assert [player.name for player in table.report.players if not player.took_part] == [names[second]]


def test_passers_by_leave_nothing_behind():
    table = lesson()
    table.join("Idle")
    all_solve(table)
    table.skip("Ann")
    table.wait(4)
    table.leave("Idle")
    for number in range(200):
        table.join(f"Scout {number}")
        table.leave(f"Scout {number}")
    table.join("Late")
    all_solve(table, ["Bob", "Cy", "Late"])
    assert [player.name for player in table.report.players] == ["Bob", "Cy", "Late"]
    assert (len(table.room.current.boards), len(table.records[-1].rows), table.room.former) == (3, 3, ())


def test_a_lessons_report_does_not_pass_to_the_next_owner():
    table = lesson()
    all_solve(table)
    table.configure("Ann", lesson=False)
    assert table.shows(kind="party") and len(table.report.words) == 1
    table.leave("Ann")
    table.wait(4)
    all_solve(table)
    assert table.shows(owner="p2") and [word.word for word in table.report.words] == ["ox"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((f"{start}1", f"'{start}1") for start in "=+-@"),
        ("Bo;=1+1;", "Bo;'=1+1;"),
        ('Bo; "@x;-1', "Bo; \"'@x;'-1"),
        ("Bo-Jo;a=b", "Bo-Jo;a=b"),
    ],
)
def test_no_cell_of_the_csv_is_a_formula_whether_split_at_commas_or_semicolons(name, cell):
    table = lesson([name])
    table.solve(name, "café")
    assert rows(table) == [("1", cell, "yes")]


def test_the_workbook_has_the_reports_figures_in_the_teachers_language():
    table = lesson(rounds=4)
    table.race("Bob", "z")
    table.solve("Bob", "cafe")
    all_solve(table)
    table.wait(4)
    table.solve("Bob", "ox")
    table.skip("Ann")
    table.wait(4)
    table.stop("Ann")
    table.watch("Cy")
    table.start("Ann")
    table.solve("Bob", "café")
    overview, details = sheets(workbook_of(table, "es")).values()
    assert [row[0] for row in overview[:2]] == ["Week 12", "2027-01-15"]
    assert overview[4:] == [
        ["Nombre", "Palabras", "Adivinadas", "A la primera", "Fallos", "Puntos", "café", "ox", "café (intento 2)"],
        ["Bob", 3, 3, 2, 1, 640, "✓ 1\ncafe", "✓", "✓"],
        ["Cy", 2, 1, 1, 0, 200, "✓", "✗", ""],
        [""] * 9,
        ["Jugadores", *[""] * 5, 2, 2, 1],
        ["Adivinada por", *[""] * 5, 2, 1, 1],
        ["A la primera", *[""] * 5, 1, 1, 1],
    ]
    assert details[1] == [1, "café", "coffee, to go", "Bob", 1, 1, "sí", 200, "cafe"]
    assert len(details) == len(table.report.csv.splitlines()) == 6


@pytest.mark.parametrize("name", ["=1+1", "{=1}", "http://a.example", "<r><t>&</r>", "007"])
def test_a_name_stays_text_in_the_workbook(name):
    table = lesson([name])
    table.solve(name, "café")
    overview, details = sheets(file := workbook_of(table)).values()
    assert overview[5][0] == details[1][3] == name
    assert b"<f" not in ZipFile(io.BytesIO(file)).read("xl/worksheets/sheet1.xml")


def test_someone_who_has_begun_a_run_is_listed_with_when():
    runners = {"mia": Person("p1", "Mia", "2027-01-15T17:05:09Z", finished=False)}
    [mia] = report([], runners).players
    assert (mia.words, mia.began, mia.finished) == (0, "2027-01-15T17:05:09Z", False)
    overview, _ = sheets(workbook([], runners, catalogue(), "Week 12", "2027-01-16")).values()
    assert [overview[4][-1], overview[5][-1]] == ["Began (UTC)", "2027-01-15 17:05"]


def test_a_word_stopped_when_only_a_bot_had_moved_has_no_rows():
    table = lesson(bots=["easy"])
    table.wait(6)
    table.stop("Ann")
    assert "guessed" in [event.type for event in table.events] and rows(table) == []


def test_hardness_is_by_the_share_of_those_who_played_a_word():
    table = lesson()
    table.race("Bob", "zq")
    all_solve(table)
    table.wait(4)
    table.join("Di")
    table.join("Ed")
    table.race("Bob", "zqj")
    all_solve(table, ["Bob", "Cy", "Di", "Ed"])
    table.wait(4)
    table.leave("Di")
    table.leave("Ed")
    table.solve("Bob", "cat")
    table.skip("Ann")
    assert [word.word for word in table.report.words] == ["cat", "café", "ox"]
    assert [each.guesses for each in table.report.players] == [5, 0, 0, 0]
