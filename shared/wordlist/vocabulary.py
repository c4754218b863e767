"""The words by which headers, categories and hints are known."""

import re


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


WORD_NAMES = _names(
    "word term answer phrase entry vocabulary vocab solution spelling palabra mot wort wörter begriff parola parole "
    "palavra woord слово"
)
HINT_NAMES = _names(
    "hint clue definition meaning description translation explanation question tip pista definición indice définition "
    "hinweis tipp bedeutung indizio suggerimento definizione dica definição подсказка"
)
OTHER_NAMES = _names(
    "# id no nr number index rank count frequency freq length letter level difficulty score point category topic theme "
    "type group note comment example sentence week date name speech pos categoría catégorie kategorie categoria"
)
CATEGORIES = _names(
    "animal fruit vegetable food drink tool colour color country countries city cities place sport job bird plant "
    "flower movie film boy girl noun verb adjective easy medium normal hard capital english spanish french german"
)
PROSE_START = re.compile(r"(?:an?|the|it|its|it's|he|she|they|you|to|has|is|une?|una|eine?|el|la|le) ", re.IGNORECASE)


def is_prose(cell: str) -> bool:
    return len(cell.split()) > 3 or bool(PROSE_START.match(cell.strip()))


def is_named(cell: str, names: frozenset[str]) -> bool:
    """True for "Hints" and "hint (optional)", and not for a hint that mentions one: "a hint of salt"."""
    words = re.findall(r"[^\W\d_]+|#", cell[:100].lower())
    return len(words) < 4 and not is_prose(cell) and any({word, word.removesuffix("s")} & names for word in words)


def names_word_and_hint(cells: list[str]) -> bool:
    return len(cells) > 1 and all(any(is_named(cell, names) for cell in cells) for names in (WORD_NAMES, HINT_NAMES))
