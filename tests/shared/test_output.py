import os
import sys

from shared.output import fill_closed_streams, print_and_go_on


def test_a_closed_stream_is_filled_and_the_others_stay(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    errors = sys.stderr
    fill_closed_streams()
    with sys.stdout as output:
        assert output.name == os.devnull and sys.stderr is errors


def test_a_banner_that_nobody_reads_stops_nothing_now_or_at_exit(capfd, monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    os.dup2(writer, 1)  # capfd puts it back
    os.close(writer)
    with open(1, "w", closefd=False) as output:
        monkeypatch.setattr(sys, "stdout", output)
        print_and_go_on("Hangman is running.")
        assert os.write(1, b"more") == 4
