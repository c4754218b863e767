"""The keys that the words of one list are dealt with."""

from collections.abc import Collection, Iterable
from random import Random

from server.game.spelling import keyboards, letters
from server.game.spelling.keyboards import MOST_KEYS
from shared import languages
from shared.sentences import Problem


class ListKeys:
    """A stray is a word that needs other keys than the list's usual ones. It is dealt with its own.

    If there are more than `most_strays`, the list takes in their keys instead. If that makes too many keys to offer,
    each word is dealt with a tray of them.
    """

    def __init__(self, words: Collection[str], usual: str, language: str, most_strays: float) -> None:
        self.language = language
        self._words = words
        self.strays, self._usual = _strays_and_usual_keys(words, usual, most_strays)
        self._stray_keys = keyboards.widened("", sorted(self.strays))
        characters, others = _characters_and_others(word for word in words if word not in self.strays)
        self._to_keys = {ord(char): "".join(letters.keys(char, self._usual)) for char in others}
        self._needed = sorted(characters.union(*self._to_keys.values()))
        self.has_trays = len(self._needed) > MOST_KEYS
        self.alphabet = "" if self.has_trays else self._shared_keys()
        self.has_pairs = any(len(letters.sounds(char, self._usual)) > 1 for char in others)
        # Marks, ligatures and Korean syllables are not one cell each.
        self.uneven_chars = {char for char in others if len(letters.cells("a" + char, self._usual)) != 2}

    def _shared_keys(self) -> str:
        if len(self._usual) <= MOST_KEYS and set(self._usual).issuperset(self._needed):
            return self._usual
        # Seeded by the list, so that every server offers the same keys.
        return keyboards.tray(self._needed, (), self._usual, Random("".join(self._needed)))

    def alphabet_of(self, word: str) -> str:
        """The letters by which a word of the list falls into cells, even if they are too many to offer."""
        return self._stray_keys if word in self.strays else self._usual

    def needed_by(self, word: str) -> set[str]:
        return set(word.translate(self._to_keys))

    def deal(self, word: str, language: str, rng: Random) -> str:
        """The keys to offer for a word, which may be a setter's and in another language. Raises a Problem."""
        known, is_same = languages.get(language), language == self.language
        offered = self.alphabet if is_same else known.letters if known else letters.LATIN
        if letters.is_playable(word, offered):
            return offered
        usual = self._usual if is_same else offered
        if not (is_same and word in self._words) and not _may_be_set(word, usual, language):
            raise Problem("letter.not_on_keys")
        if is_same and self.has_trays and word not in self.strays:
            return keyboards.tray(letters.keys(word, usual), self._needed, usual, rng)
        return keyboards.for_word(word, usual if known and known.has_characters else "", rng)


def _strays_and_usual_keys(words: Collection[str], usual: str, most_strays: float) -> tuple[set[str], str]:
    characters, others = _characters_and_others(words)
    keyless = characters | {char for char in others if not letters.is_playable(char, usual)}
    strays = [word for word in words if not keyless.isdisjoint(word)] if keyless else []
    if len(strays) <= most_strays:
        return set(strays), usual
    is_used = any(any(letters.keys(char, usual)) for char in others - keyless)
    return set(), keyboards.widened(usual if is_used else "", strays)


def _characters_and_others(words: Iterable[str]) -> tuple[set[str], set[str]]:
    """Chinese characters are set apart, since each is its own key and they may be too many to look at one by one."""
    chars = set("".join(words))
    characters = set(keyboards.CHARACTER.findall("".join(chars)))
    return characters, chars - characters


def _may_be_set(word: str, alphabet: str, code: str) -> bool:
    """Whether a setter may set a word that the offered keys do not cover. In a language without data, any word goes."""
    if not (language := languages.get(code)):
        return bool(code) or letters.is_playable(word, alphabet)
    keyless = (char for char in word if not letters.is_playable(char, alphabet))
    return all(language.has_characters and keyboards.CHARACTER.match(char) for char in keyless)
