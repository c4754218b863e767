"""Finds a listed word in its hint when the hint has it in another form, such as `closed` for `close`."""

import re
import unicodedata
from itertools import groupby

from server.game.spelling import letters
from shared import languages

# Articles and the like, which a vocabulary list puts beside a word though a sentence need not.
_PARTICLES = frozenset(
    re.split(
        r"\W+",
        "to a an the, der die das ein eine zu sich, le la les l un une se s, el los las una, il lo gli i uno, "
        "o os as um uma, de het een, en ett et att at, sie, ο η το",
    )
)
_ENGLISH_PARTICLES = frozenset(("to", "a", "an", "the"))
# A list in plain a to z passes for English whatever its language, so these verbs are looked for in every list.
_INFINITIVE = re.compile("(.{4,})(?:en|[aei]re?)")
_VERB_ENDING = re.compile("[aeio]|[ae][sn]|e?s?t|ten?|ez|ons|ent|[aei]mos?|iamo|[ao]no|[ai][dt][ao]|[ae]ndo")
_LAST_ENDING = re.compile("(?:[aeiouyаеиоуыэюяіь][nr]?|[aeiy]c|т[ьи]|[αεηιουω]σ?)$")
# These change a noun's ending in nearly every sentence, so even a short stem must count.
_WITH_CASES = frozenset(("pl", "cs", "sk", "sl", "hr", "sr", "ru", "uk"))


def blanked(hint: str, entry: str, language: str) -> str:
    """Blanks the entry without its article, and with another ending: `to sweep` in "She is sweeping"."""
    # In "go, went" each form counts, but "-n" in "die Leiter, -n" is only an ending.
    for variant in re.split("[,;/()]", re.sub(r"[,(] ?-\w+", "", entry)):
        words = [letters.plain(run) for run in _runs(variant) if _is_word(run)]
        core = _without_particles(words)
        has_foreign_article = not _ENGLISH_PARTICLES.issuperset(set(words) - set(core))
        if len("".join(core)) > 1:
            hint = _blank_forms(hint, core, "" if has_foreign_article and language == languages.ENGLISH else language)
    return hint


def _blank_forms(hint: str, core: list[str], language: str) -> str:
    runs = _runs(hint)
    places = [place for place, run in enumerate(runs) if _is_word(run)]
    words = [letters.plain(runs[place]) for place in places]
    # A hint of one word is a translation, which may well look alike: "tomato" for "die Tomate".
    is_translation = language != languages.ENGLISH and len(set(words) - _ENGLISH_PARTICLES) == 1
    for start in range(len(words) - len(core) + 1):
        pairs = zip(words[start:], core, strict=False)
        if all(word == listed or (not is_translation and _is_form(word, listed, language)) for word, listed in pairs):
            for place in places[start : start + len(core)]:
                runs[place] = letters.BLANK
    return "".join(runs)


def _is_form(word: str, listed: str, language: str) -> bool:
    verb = _INFINITIVE.fullmatch(listed)
    if verb and word.startswith(verb[1]) and _VERB_ENDING.fullmatch(word, verb.end(1)):
        return True
    if language == languages.ENGLISH:
        return word in _english_forms(listed) or listed in _english_forms(word)
    # Without a grammar, the longer the stem that two words share, the more their endings may differ.
    shortest = 3 if language in _WITH_CASES else 4
    stems = (stem for stem in (listed, _LAST_ENDING.sub("", listed)) if len(stem) >= shortest)
    return any(word.startswith(stem) and len(word) - len(stem) <= min(len(stem) - 2, 4) for stem in stems)


def _english_forms(word: str) -> set[str]:
    """By the rules of spelling, so that `car` does not give `cared`, nor `close` `closet`."""
    if len(word) < 3:
        return {word + "es", word + "ing"} if word in ("go", "do") else set()
    if re.fullmatch("[^aeiou]+ee?", word):  # `the` does not give `thing`, nor `see` `seed`.
        return {word + "s", word + "ing"}
    if re.search("[^aeiou]y$", word):
        stems, forms = [word[:-1] + "i"], {word[:-1] + "ies", word + "ing"}
    elif word.endswith("e"):
        stems, forms = [word[:-1]], {word + "s", word + "ing" if word.endswith("ee") else word[:-1] + "ing"}
    else:
        must_double = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word)
        stems = [word + word[-1]] if must_double else [word + word[-1], word]
        forms = {word + "s", *(stem + "ing" for stem in stems), re.sub("(?<=[sxzho])$", "es", word)}
    # On a short word -er and -ly too often make another: moth and mother, ear and early.
    endings = ("ed", "er", "ers", "est") if len(word) > 4 or re.fullmatch("...e", word) else ("ed",)
    forms |= {stem + ending for stem in stems for ending in endings}
    return forms | {re.sub("fe?$", "ves", word), word + "ly" if len(word) > 4 else word}


def _without_particles(words: list[str]) -> list[str]:
    while words[1:] and words[0] in _PARTICLES:
        words = words[1:]
    while words[1:] and words[-1] in _PARTICLES:
        words = words[:-1]
    return words


def _runs(text: str) -> list[str]:
    """The words, and what stands between them."""
    return ["".join(run) for _, run in groupby(text, _is_word)]


def _is_word(run: str) -> bool:
    return unicodedata.category(run[0])[0] in "LM"
