"""The words of one list, sorted into pools by length and difficulty."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import chain

from server.game.spelling import keyboards, letters
from server.game.spelling.list_keys import ListKeys

DIFFICULTIES = ("easy", "normal", "hard")
# A huge list is rated through an even sample of itself.
MOST_RATED = 5_000


def make_pools(words: Collection[str], keys: ListKeys, rated: bool) -> dict[tuple[int, str], list[str]]:
    """By the number of letters, where 0 is any, and by difficulty. `rated` says that the words come easiest first."""
    by_length: defaultdict[int, list[str]] = defaultdict(list)
    for word in words:
        by_length[letters.letter_count(word, keys.alphabet_of(word))].append(word)
    if 0 in by_length:
        raise ValueError("Every word needs at least one letter.")
    by_length[0] = list(words)
    pools = {}
    for length, pool in by_length.items():
        pools[length, "any"] = pool
        ranked = pool if rated else _easiest_first(even_sample(pool, MOST_RATED), keys)
        for third, difficulty in enumerate(DIFFICULTIES):
            start, end = len(ranked) * third // 3, len(ranked) * (third + 1) // 3
            pools[length, difficulty] = ranked[start : max(end, start + 1)]
    return pools


def _easiest_first(words: list[str], keys: ListKeys) -> list[str]:
    """A word is hard when its letters are few and rare."""
    needed = {word: keys.needed_by(word) for word in words}
    # The language's usual order of letters decides where the list is too short to tell.
    counts = Counter({key: place for place, key in enumerate(keyboards.commonest_first(keys.language)[::-1], 1)})
    counts.update(chain.from_iterable(needed.values()))
    commonest = sorted(sorted(counts), key=counts.__getitem__, reverse=True)
    rank = {letter: place for place, letter in enumerate(commonest)}
    return sorted(words, key=lambda word: sum(map(rank.__getitem__, needed[word])) / (len(needed[word]) or 1) ** 1.5)


def even_sample(words: Sequence[str], most: int) -> list[str]:
    return list(words[:: len(words) // (most + 1) + 1])
