"""Which word of a pack each day has."""

from collections.abc import Collection, Sequence
from datetime import date
from hashlib import sha256

from server.game.spelling import letters
from server.game.spelling.dictionary import Dictionary

_FEWEST_WORDS = 50


def first_order(pack: Dictionary) -> list[str]:
    """The easier words, sorted by hash, which shuffles alike on every Python.

    A script with few cells to a word gets a lower bar for their length.
    """
    gentle = {*pack.pool(0, "easy"), *pack.pool(0, "normal")}
    pools = ([word for word in gentle if letters.letter_count(word) >= least] for least in (5, 4, 3))
    words = next((pool for pool in pools if len(pool) >= _FEWEST_WORDS), gentle)
    return sorted(words, key=lambda word: sha256(word.encode()).digest())


def word_on(day: date, order: Sequence[str], words: Collection[str]) -> str | None:
    """A word that has left `words` has a stand-in from half a cycle away, so that none comes twice running."""
    today = day.toordinal()
    if order and (word := order[today % len(order)]) in words:
        return word
    stand_ins = (order[(today + len(order) // 2 + step) % len(order)] for step in range(len(order)))
    return next((word for word in stand_ins if word in words), None)
