import sqlite3
import sys

import pytest

from shared.files import claim, default_store_path


@pytest.mark.skipif(sys.platform != "linux", reason="needs XDG folders")
def test_the_data_folder_follows_xdg(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert default_store_path() == tmp_path / "hangman" / "hangman.db"


def test_a_file_has_one_holder_at_a_time(tmp_path):
    first = claim(tmp_path / "lock")
    assert first and claim(tmp_path / "lock") is None
    first.close()
    second = claim(tmp_path / "lock")
    assert second
    second.close()


def test_another_failure_does_not_pass_for_a_holder(tmp_path):
    (tmp_path / "lock").write_text("not a lock" * 100)
    with pytest.raises(sqlite3.DatabaseError):
        claim(tmp_path / "lock")
