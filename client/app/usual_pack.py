"""The words that a person starts with: those of their own language, or the pack that they played last."""

from collections.abc import Iterator
from contextlib import contextmanager

from client.app.identity import Account
from client.app.options import Options
from client.play.model import Model
from client.ui.terminal import Terminal
from shared.protocol import Info
from shared.settings import Settings


def usual_settings(terminal: Terminal, info: Info, options: Options) -> dict[str, object]:
    """For a new room, where `options` say nothing else. A script gets English, whoever runs it."""
    # An older server does not say whether it has a list of its own.
    if not (_has_a_person(terminal) and info.commands):
        return {}
    usual: dict[str, object] = {"hint_language": terminal.t.locale}
    # A pack would lend its letters to an own list.
    if not (options.words or info.own_list):
        is_known = any(pack.name == options.last_pack for pack in info.packs)
        usual["pack"] = options.last_pack if is_known else _pack_of_language(terminal.t.locale, info)
    return usual


@contextmanager
def remembering_pack(terminal: Terminal, account: Account, options: Options, model: Model) -> Iterator[None]:
    """Around a game. Only a pack that this player chose is kept."""
    first = model.state.settings.pack
    try:
        yield
    finally:
        state, pack = model.state, model.state.settings.pack
        is_chosen = (model.is_solo or state.owner == model.player_id) and (pack != first or "pack" in options.settings)
        if is_chosen and not state.own_words and _has_a_person(terminal):
            # The usual pack is not kept by name, so that it follows a change of language.
            account.keep_note("pack", "" if pack == _pack_of_language(terminal.t.locale, model.info) else pack)


def _pack_of_language(locale: str, info: Info) -> str:
    own = (pack.name for pack in info.packs if pack.kind == "language" and pack.language == locale)
    return next(own, Settings().pack)


def _has_a_person(terminal: Terminal) -> bool:
    return terminal.is_interactive and terminal.is_watched
