import sqlite3
import sys
from pathlib import PurePath, PureWindowsPath

import pytest

from shared.files import claim, default_store_path, is_on_network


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


def test_a_network_drive_is_known_by_its_nearest_mount_or_its_name(monkeypatch, tmp_path):
    monkeypatch.setattr("shared.files._MOUNTS", mounts := tmp_path / "mounts")
    assert is_on_network(PureWindowsPath(r"\\school\homes\ann\hangman.db"))
    assert not is_on_network(PureWindowsPath(r"C:\Users\ann\hangman.db"))
    mounts.write_text("a / ext4 rw 0 0\nb:/x /our\\040homes nfs4 rw 0 0\nc /our\\040homes/local tmpfs rw 0 0\n")
    paths = ("/our homes/ann/hangman.db", "/our homes/local/hangman.db", "/our homes2/hangman.db")
    assert [is_on_network(PurePath(path)) for path in paths] == [True, False, False]
