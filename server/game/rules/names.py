"""What people may be called."""

import re
from collections.abc import Collection
from itertools import count

from shared.limits import NAME_CHARS
from shared.protocol import refusal
from shared.text import clean, same_name

_NUMBERED = re.compile(r"(.+) \d{1,2}")


def checked(typed: str) -> str:
    name = clean(typed[: NAME_CHARS * 8])
    if not 0 < len(name) <= NAME_CHARS:
        raise refusal("bad_name", "refused.bad_name", most=NAME_CHARS)
    return name


def is_taken(name: str, taken: Collection[str]) -> bool:
    return any(same_name(name, other) for other in taken)


def without_number(name: str) -> str:
    return found[1] if (found := _NUMBERED.fullmatch(name)) else name


def numbered(name: str, taken: Collection[str]) -> str:
    """A free name like it. After "Sam 2" comes "Sam 3"."""
    stem = without_number(name)[: NAME_CHARS - 4].rstrip()
    return next(free for number in count(2) if not is_taken(free := f"{stem} {number}", taken))
