"""The player's files, as far as a room needs them. A guest on someone else's computer has none."""

from typing import Protocol

from shared.protocol import GetReport, Report


class Files(Protocol):
    """Reading and saving raise a Problem for what the player can put right."""

    def read_words(self, argument: str) -> tuple[list[str], list[str], str]:
        """For all that followed `/words`: the lines to send, the reader's notes, and any `--language`."""

    def report_question(self, file: str | None) -> GetReport:
        """Asks for the form that the file needs. No file is the one that a lesson saves by itself."""

    def save_report(self, report: Report, file: str | None) -> str:
        """Returns the path that it wrote."""
