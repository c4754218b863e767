"""The few words that a player types as answers. The English ones work in every language, beside the local ones."""

import unicodedata

from shared.sentences import Catalogue, english


def folded(text: str) -> str:
    """Without case or accents, so that `si` passes for `sí`."""
    return "".join(
        char for char in unicodedata.normalize("NFD", text.strip().casefold()) if not unicodedata.combining(char)
    )


def spellings(key: str, t: Catalogue) -> tuple[str, str]:
    return english(key), folded(t(key))


def is_quit(text: str, t: Catalogue) -> bool:
    return folded(text).removeprefix("/") in spellings("command.quit", t)


def yes_or_no(text: str, t: Catalogue, short: bool = True) -> bool | None:
    """With `short`, the first letter is enough."""
    typed = folded(text)
    for key, answer in (("typed.yes", True), ("typed.no", False)):
        if any(typed == word or (short and typed == word[0]) for word in spellings(key, t)):
            return answer
    return None
