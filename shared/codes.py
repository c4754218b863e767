"""Reads a room's code as people type and paste it. The page does the same in base/codes.js."""

import re
import unicodedata

from shared.limits import CODE_LENGTH, CODE_LETTERS, UNLISTED_CODE_LENGTH

# Cyrillic and Greek capitals, as typed by someone who copies a code from a screen.
_LOOK_ALIKES = str.maketrans("ВСНЈКМРЅТХΒΗΚΜΝΡΤΧΖ", "BCHJKMPSTXBHKMNPTXZ")
_CODE = f"[{CODE_LETTERS}]{{{UNLISTED_CODE_LENGTH}}}|[{CODE_LETTERS}]{{{CODE_LENGTH}}}"
# Scripts that have no spaces between words are left out, so that a code may stand right beside them.
_IN_A_WORD = "[0-9A-ZÀ-ԯ]"
_ADDRESS = r"\S*(://|[0-9A-Z]\.[0-9A-Z]|:[0-9])\S*"


def code_in(text: str) -> str | None:
    """The code in a link, or the whole text as a code, or else the last word that could be one."""
    text = _normal(text)
    if linked := re.search(f"#({_CODE})(?!{_IN_A_WORD})", text):
        return linked[1]
    # Otherwise "http" would pass for a code.
    text = re.sub(_ADDRESS, " ", text)
    candidates = [_bare(text), *reversed(re.findall(f"{_IN_A_WORD}+", text))]
    return next((word for word in candidates if re.fullmatch(_CODE, word)), None)


def read_code(text: str) -> str:
    """For text that is meant as a code. A mistyped one is kept, so that the refusal can show it."""
    return code_in(text) or _bare(_normal(text).rpartition("#")[2])


def _normal(text: str) -> str:
    return re.sub("%[0-9A-F]{2}", " ", unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES))


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text))
