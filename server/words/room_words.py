"""Which words a room plays."""

from collections.abc import Collection, Mapping

from server.game import Dictionary
from server.words import packs
from shared.limits import LIST_ENTRIES
from shared.protocol import Refusal
from shared.wordlist import check_hint, check_word


class Library:
    """The packs, with an own list in place of those named in `replaces`. These then only lend it their alphabet."""

    def __init__(self, own: Mapping[str, str] | None = None, replaces: Collection[str] | None = None) -> None:
        self._own = own
        self._replaces = packs.names() if replaces is None else replaces
        self._by_alphabet: dict[str, Dictionary] = {}

    def words(self, pack: str) -> Dictionary | None:
        if pack not in packs.names():
            return None
        if not self._own or pack not in self._replaces:
            return packs.load(pack)
        if (alphabet := packs.alphabet(pack)) not in self._by_alphabet:
            self._by_alphabet[alphabet] = Dictionary(self._own, alphabet)
        return self._by_alphabet[alphabet]


def sent_words(lines: list[str]) -> dict[str, str]:
    """The list that came with `create`, checked."""
    if not 0 < len(lines) <= LIST_ENTRIES:
        raise Refusal("bad_settings", f"A word list has 1 to {LIST_ENTRIES:,} entries.")
    entries: dict[str, tuple[str, str]] = {}
    for number, line in enumerate(lines, 1):
        word, _, hint = line.partition("\t")
        try:
            word = check_word(word)
            # Not casefold, to which Maße and Masse are one word.
            entries.setdefault(word.lower(), (word, check_hint(hint)))
        except ValueError as error:
            raise Refusal("bad_word", f"Entry {number} of the word list cannot be played: {error}.") from None
    return dict(entries.values())
