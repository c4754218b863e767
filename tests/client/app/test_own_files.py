from pathlib import Path

import pytest

from client.app.own_files import OwnFiles
from shared.protocol import Report
from shared.sentences import Problem, catalogue

FIRST = "round,word\r\n1,żółw\r\n"


def report(more="", xlsx=None):
    return Report(FIRST + more, [], [], [], xlsx)


def test_a_report_overwrites_nothing_and_grows_only_its_own_file(tmp_path):
    (tmp_path / "class.csv").write_text("last week")
    files = OwnFiles(catalogue(), tmp_path / "class.csv")
    saved = Path(files.save_report(report(), None))
    assert saved.name == "class-2.csv" and saved.read_bytes() == b"\xef\xbb\xbf" + FIRST.encode()
    assert files.save_report(report("2,cat\r\n"), None) == str(saved)
    assert saved.read_bytes().decode("utf-8-sig") == FIRST + "2,cat\r\n"
    saved.write_text("marked by the teacher")
    assert files.save_report(report("2,cat\r\n3,dog\r\n"), None) == str(tmp_path / "class-3.csv")
    assert (saved.read_text(), (tmp_path / "class.csv").read_text()) == ("marked by the teacher", "last week")


def test_a_workbook_grows_in_place_and_is_never_csv_in_disguise(tmp_path):
    files = OwnFiles(catalogue(), wanted := tmp_path / "class.XLSX")
    assert [files.report_question(file).format == "xlsx" for file in (None, "class.csv")] == [True, False]
    files.save_report(report(xlsx=b"a long first"), None)
    assert files.save_report(report("2,cat\r\n", b"second"), None) == str(wanted) and wanted.read_bytes() == b"second"
    assert files.save_report(report(), None) == str(tmp_path / "class.csv")


def test_a_report_whose_folder_has_gone_is_saved_elsewhere_unless_someone_just_named_it(tmp_path, monkeypatch):
    monkeypatch.setattr("client.app.own_files.data_folder", lambda: tmp_path / "data")
    files = OwnFiles(catalogue(), tmp_path / "usb stick" / "class.csv")
    assert Path(files.save_report(report(), None)).parent == tmp_path / "data"
    with pytest.raises(Problem, match="could not be saved"):
        files.save_report(report(), str(tmp_path / "missing" / "class.csv"))
    assert Path(files.save_report(report(), str(tmp_path))).parent == tmp_path


@pytest.mark.parametrize(
    "typed", ["{}/week 1.csv", "'{}/week 1.csv' ", '"{}/week 1.csv"', "{}/week\\ 1.csv", "~/week 1.csv"]
)
def test_a_file_may_be_typed_or_dragged_in(tmp_path, monkeypatch, typed):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "week 1.csv").write_text("English,Spanish\ncat,gato\ndog,perro\n")
    lines, *_ = OwnFiles(catalogue()).read_words(typed.format(tmp_path) + ' --columns "Spanish, English"')
    assert lines == ["gato\tcat", "perro\tdog"]


def test_what_was_read_is_said_first_with_the_command_that_shows_it(tmp_path):
    (file := tmp_path / "week 1.txt").write_bytes("piñata.toy\nniño\n42\n".encode("cp850"))
    lines, notes, _ = OwnFiles(catalogue()).read_words(f"{file} --encoding cp850 --separator .")
    assert lines == ["piñata\ttoy", "niño"]
    command = f'hangman words "{file}" --encoding=cp850 --separator=.'
    assert notes[0] == f"Read 2 words (1 with a hint, 1 skipped). To see the list: {command}"
