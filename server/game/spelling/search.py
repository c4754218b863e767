"""Which words of a pool go into an index. An index is built during a move, so a huge pool gives only a sample."""

from collections.abc import Iterable, Sequence

from server.game.spelling import letters
from server.game.spelling.index import Index
from server.game.spelling.list_keys import ListKeys
from server.game.spelling.pools import even_sample

MOST_SCANNED = 20_000
MOST_SEARCHED = 3_000
MOST_SEARCHED_BYTES = 24_000


class Search:
    def __init__(self, words: Iterable[str], keys: ListKeys) -> None:
        self._keys = keys
        uneven = (word for word in words if not keys.uneven_chars.isdisjoint(word)) if keys.uneven_chars else ()
        # Every other word has as many cells as characters.
        self._cell_counts = {word: len(letters.cells(word, keys.alphabet_of(word))) for word in uneven}

    def index(self, pool: Sequence[str], cells: int) -> Index:
        """The words that have that many cells and are dealt with the list's shared keys."""
        words, complete = ([], False) if self._keys.has_trays else self._candidates(pool, cells)
        return Index(words, self._keys.alphabet, complete, self._keys.language, len(pool))

    def index_on_tray(self, pool: Sequence[str], cells: int, tray: str) -> Index:
        words, complete = self._candidates(pool, cells)
        is_on_tray = set(tray).issuperset
        words = [word for word in words if is_on_tray(self._keys.needed_by(word))]
        words = [word for word in words if len(letters.cells(word, tray)) == cells]
        return Index(words, tray, complete, self._keys.language, len(pool))

    def _candidates(self, pool: Sequence[str], cells: int) -> tuple[list[str], bool]:
        """The words with that many cells, or as many as can be searched, and whether that is all of them."""
        words = [word for word in even_sample(pool, MOST_SCANNED) if self._cell_counts.get(word, len(word)) == cells]
        words = [word for word in words if word not in self._keys.strays]
        # Cells that have to be cut out of a word, as Korean's are, cost about three times as much.
        cell_cost = 1 if self._cell_counts.keys().isdisjoint(words) else 3
        size = max(len("".join(words).encode()), len(words) * cells * cell_cost, 1)
        most = min(MOST_SEARCHED, len(words) * MOST_SEARCHED_BYTES // size)
        return even_sample(words, most), len(pool) <= MOST_SCANNED and len(words) <= most
