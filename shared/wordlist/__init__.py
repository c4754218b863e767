"""Reads a word file as people really save it. docs/word-lists.md describes the forms."""

from shared.wordlist.checks import check_hint, check_word
from shared.wordlist.decoding import WordFileError
from shared.wordlist.reader import WordList, read_bytes, read_file

__all__ = ["WordFileError", "WordList", "check_hint", "check_word", "read_bytes", "read_file"]
