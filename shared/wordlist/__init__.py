"""Reads a word file as people really save it. docs/word-lists.md describes the forms.

Each format yields sheets of tables (`text`, `documents`), `columns` chooses the words and hints, `entries` checks them.
"""

from shared.wordlist.reader import read_bytes, read_file
from shared.wordlist.report import WordFileError
from shared.wordlist.result import WordList

__all__ = ["WordFileError", "WordList", "read_bytes", "read_file"]
