"""The words by which headers, categories and hints are known."""

import re


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# In order of precedence: "Hint word" names hints, "Word class" neither, and "French word" a language.
_ROLES = {
    "hint": _names(
        "hint clue definition meaning description translation explanation question tip back gloss pista "
        "definición significado traducción indice définition traduction hinweis tipp bedeutung übersetzung indizio "
        "suggerimento definizione significato traduzione dica definição tradução betekenis vertaling podpowiedź "
        "znaczenie tłumaczenie подсказка перевод значение підказка переклад ipucu anlam"
    ),
    "other": _names(
        "# id n no nr nº num number lp index rank rule pattern "
        "guid count frequency freq length letter level difficulty score point category topic theme type class group "
        "tag note comment week unit lesson date name speech pos gender article plural reading "
        "pronunciation phonetic ipa pinyin kana romaji audio image categoría catégorie kategorie categoria wortart "
        "artikel singular"
    ),
    "language": _names(
        "english spanish french german italian portuguese dutch polish russian ukrainian turkish swedish danish "
        "norwegian finnish czech greek latin arabic hebrew hindi chinese japanese korean romanian hungarian welsh "
        "irish español inglés français anglais deutsch englisch italiano inglese português inglês nederlands engels "
        "polski angielski русский английский svenska engelska dansk norsk engelsk suomi türkçe "
        "source target"
    ),
    "word": _names(
        "word term answer phrase entry expression vocabulary vocab solution spelling headword lemma kanji hanzi front "
        "palabra mot wort wörter begriff vokabel parola parole palavra woord ord sana słowo slovo слово kelime λέξη"
    ),
}
WORD_NAMES = _ROLES["word"]
_EXAMPLES = _names("example sentence beispiel ejemplo exemple")
TITLE_WORDS = _names(
    "words list wordlist spelling spellings vocab vocabulary hangman week unit lesson grade chapter "
    "lista liste palabras palavras mots parole wörter wortliste vokabeln vocabulario vocabulaire słówka слова"
)
_LANGUAGE_CODES = _names("en de es fr it da fi ro hu ar pt pl ru uk nl sv cs tr ja ko zh")
_CATEGORIES = _names(
    "animal pet toy clothes body weather fruit vegetable food drink tool colour color country countries city cities "
    "place sport job bird plant flower movie film boy girl noun verb adjective adverb easy medium normal hard capital"
)
_GRAMMAR = _names("n v adj adv prep m f pl der die das le la el")
TOTALS = _names("total totals subtotal sum summe gesamt totale totaal suma summa razem итого всего разом toplam")
_PROSE_START = re.compile(r"(?i)(?:an?|the|it|its|it's|he|she|they|you|to|has|is|une?|una|eine?|el|la|le) ")
# Between slashes, or with a mark or a letter that only phonetic spelling has.
PHONETIC = re.compile(r"/[^/]+/$|\S*[ˈˌːɐɒɜɡɪɹʁʌ]")
PRONUNCIATION = r" (?:/[^/ ][^/]*/|\[[^\[\]]+\])"


def is_prose(cell: str) -> bool:
    return len(cell.split()) > 3 or bool(_PROSE_START.match(cell.strip()))


def is_named(cell: str, names: frozenset[str]) -> bool:
    """True for "Hints" and "hint (optional)", and not for a hint that mentions one: "a hint of salt"."""
    words = re.findall(r"[^\W\d_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", cell[:100]).replace("İ", "i").lower())
    return len(words) < 4 and not is_prose(cell) and any({word, word.removesuffix("s")} & names for word in words)


def is_label(cell: str) -> bool:
    """A category, a word class or an article."""
    return " " not in cell and (is_named(cell, _CATEGORIES) or cell.rstrip(".") in _GRAMMAR)


def role(name: str) -> str | None:
    """What a column with this header holds."""
    if name.lower() in _LANGUAGE_CODES:
        return "language"
    if is_named(name, _EXAMPLES):
        return "other"
    return next((role for role, names in _ROLES.items() if is_named(name, names)), None)


def plainly_names_words(name: str) -> bool:
    """True for "Word" and "Target word", and not for "Spelling" or "Word origin"."""
    last = re.split(r"[ _]", name.lower())[-1].removesuffix("s")
    return last in WORD_NAMES - {"spelling"} and role(name) in ("word", "language")


def name_groups(names: list[str]) -> bool:
    """As "Food, Pets", "Trees, Gems" and "Week 1, Week 2" do."""
    return all(is_named(name, _CATEGORIES) or re.search(r"[s\d]$", name) for name in names)
