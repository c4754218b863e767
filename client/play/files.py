"""The player's files, as far as a room needs them. A guest on someone else's computer has none."""

from typing import Protocol


class Files(Protocol):
    """Both methods raise a Problem for what the player can put right."""

    def read_words(self, argument: str) -> tuple[list[str], list[str]]:
        """The lines to send as a list, and the reader's notes. `argument` is all that followed `/words`."""

    def save_report(self, csv: str, file: str | None) -> str:
        """Returns the path that it wrote."""
