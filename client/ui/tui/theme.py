"""The colours. Each is among xterm's 256 and of middle brightness, so that it shows on light and on dark."""

from functools import lru_cache

from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import DEFAULT_ATTRS, Attrs

# Beside each is its stand-in among 16 colours. The nearest would give two players the same, and the figure a grey face.
_PALETTE = {
    "accent": ("875fff", "ansimagenta"),
    "good": ("00af5f", "ansigreen"),
    "bad": ("ff5f5f", "ansibrightred"),
    "gold": ("d78700", "ansiyellow"),
    "muted": ("808080", "ansibrightblack"),
    "white": ("ffffff", "ansiwhite"),
    "black": ("000000", "ansiblack"),
    "wood": ("af875f", "ansiyellow"),
    "hair": ("875f00", "ansired"),
    "skin": ("ffaf87", "ansibrightyellow"),
    "snow": ("87d7ff", "ansibrightcyan"),
    "water": ("0087ff", "ansibrightblue"),
    "denim": ("5f5faf", "ansiblue"),
    "player-1": ("0087ff", "ansibrightblue"),
    "player-2": ("d75faf", "ansimagenta"),
    "player-3": ("d78700", "ansiyellow"),
    "player-4": ("00afaf", "ansicyan"),
    "player-5": ("af5fff", "ansibrightmagenta"),
    "player-6": ("5faf00", "ansigreen"),
    "player-7": ("d75f00", "ansired"),
    "player-8": ("5f87af", "ansiblue"),
    "team-1": ("d75f5f", "ansired"),
    "team-2": ("0087ff", "ansibrightblue"),
    "team-3": ("5faf00", "ansigreen"),
    "team-4": ("d7af00", "ansiyellow"),
    "team-5": ("af5fff", "ansimagenta"),
    "team-6": ("d75f00", "ansibrightred"),
    "team-7": ("ff5faf", "ansibrightmagenta"),
    "team-8": ("808080", "ansibrightblack"),
}
_BOLD = {"strong", "name"}


def filled(colour: str) -> str:
    """The style of white text on a colour. Without colours it is reversed."""
    return f"on-{colour} white strong"


@lru_cache(maxsize=1024)
def attributes(style: str, has_colour: bool, depth: ColorDepth) -> Attrs:
    """A style is a few names: a colour, `on-` and a colour for the ground, and `strong`."""
    names = style.split()
    ink = next((_colour(name, depth) for name in names if name in _PALETTE), "")
    ground = next((_colour(name.removeprefix("on-"), depth) for name in names if name.startswith("on-")), "")
    plain = DEFAULT_ATTRS._replace(bold=not _BOLD.isdisjoint(names))
    return plain._replace(color=ink, bgcolor=ground) if has_colour else plain._replace(reverse=bool(ground))


def _colour(name: str, depth: ColorDepth) -> str:
    among_256, among_16 = _PALETTE[name]
    return among_16 if depth == ColorDepth.DEPTH_4_BIT else among_256
