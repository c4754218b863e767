"""How both front ends read a reply to a question."""

from collections.abc import Mapping

from client.play.answers import folded, is_quit
from client.ui.terminal import Quit
from shared.sentences import Catalogue


def answer(typed: str, t: Catalogue, default: str = "", secret: bool = False) -> str:
    if is_quit(typed, t) and not secret:
        raise Quit
    return typed.strip() or default


def chosen_key(typed: str, options: Mapping[str, str]) -> str | None:
    """People type an option's key, or the start of a word in it. The earlier that word stands, the better."""
    if (typed := folded(typed)) in options:
        return typed
    places = {key: f" {folded(label)}".find(f" {typed}") for key, label in options.items()}
    found = [key for key, place in places.items() if place >= 0 and len(typed) > 1 and not typed.isdecimal()]
    return min(found, key=places.__getitem__, default=None)
