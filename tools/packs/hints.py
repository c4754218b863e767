"""Decides whether a hint gives its word away."""

import re

LONGEST_HINT = 70
_ENDING = re.compile(
    r"(ability|ically|ation|ition|ously|fully|ative|ment|ness|less|able|ible|ance|ence|ship|hood|ical|"
    r"ing|ion|ity|ive|ize|ify|ous|ful|ish|ism|ist|ant|ent|ary|ory|ial|ure|age|ily|al|ic|ly|er|or|ed|en|th|e|y|s)$"
)
_BEGINNING = re.compile(r"^(under|over|dis|mis|non|un|in|im|il|ir|re|en)(?=.{4})")
_FILLERS = {"that", "with", "from", "than", "them", "ever", "the", "and", "for", "are", "not", "its", "one"}


def _stem(word: str) -> str:
    stem = re.sub(r"([^aeiouls])\1$|i$", r"\1", _ENDING.sub("", word))
    return stem if len(stem) >= 3 else word


def gives_away(word: str, hint: str) -> bool:
    """True if the hint holds the word, its stem, a relative or one half of a compound."""
    hint = hint.lower()
    tokens = set(re.findall(r"\w{3,}", hint)) - _FILLERS
    for part in re.findall(r"\w{3,}", word.lower()):
        if part in _FILLERS and part != word:
            continue
        stems = {_stem(part), _stem(_BEGINNING.sub("", part))}
        if part in hint or part[:5] in {token[:5] for token in tokens}:
            return True
        if any(stem in hint for stem in stems if len(stem) > 3):
            return True
        for token in tokens:
            roots = {token, token.removesuffix("s"), _stem(token)}
            if roots & stems or part.startswith(token) or any(root in part for root in roots if len(root) > 3):
                return True
    return False
