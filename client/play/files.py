"""The player's files, as far as a room needs them. A guest on someone else's computer has none."""

from typing import Protocol


class Files(Protocol):
    """Both methods raise a Problem for what the player can put right."""

    def read_words(self, argument: str) -> tuple[list[str], list[str], str]:
        """For all that followed `/words`: the lines to send, the reader's notes, and any `--language`."""

    def save_report(self, csv: str, file: str | None) -> str:
        """Returns the path that it wrote."""
