"""The colours. Each is among xterm's 256 and of middle brightness, so that it shows on light and on dark."""

from functools import lru_cache

from prompt_toolkit.styles import DEFAULT_ATTRS, Attrs

_PALETTE = {
    "accent": "875fff",
    "good": "00af5f",
    "bad": "ff5f5f",
    "gold": "d78700",
    "muted": "808080",
    "white": "ffffff",
    "black": "000000",
    "wood": "af875f",
    "hair": "875f00",
    "skin": "ffaf87",
    "snow": "87d7ff",
    "water": "0087ff",
    "denim": "5f5faf",
    "player-1": "0087ff",
    "player-2": "d75faf",
    "player-3": "d78700",
    "player-4": "00afaf",
    "player-5": "af5fff",
    "player-6": "5faf00",
    "player-7": "d75f00",
    "player-8": "5f87af",
    "team-1": "d75f5f",
    "team-2": "0087ff",
    "team-3": "5faf00",
    "team-4": "d7af00",
    "team-5": "af5fff",
    "team-6": "d75f00",
    "team-7": "ff5faf",
    "team-8": "808080",
}
_BOLD = {"strong", "name"}


def filled(colour: str) -> str:
    """The style of white text on a colour. Without colours it is reversed."""
    return f"on-{colour} white strong"


@lru_cache(maxsize=1024)
def attributes(style: str, has_colour: bool) -> Attrs:
    """A style is a few names: a colour, `on-` and a colour for the ground, and `strong`."""
    names = style.split()
    ink = next((_PALETTE[name] for name in names if name in _PALETTE), "")
    ground = next((_PALETTE[name[3:]] for name in names if name.startswith("on-")), "")
    plain = DEFAULT_ATTRS._replace(bold=not _BOLD.isdisjoint(names))
    return plain._replace(color=ink, bgcolor=ground) if has_colour else plain._replace(reverse=bool(ground))
