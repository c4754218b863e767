"""The words that a person starts with: those of their own language, or the pack that they played last."""

from collections.abc import Iterator
from contextlib import contextmanager

from client.app.identity import LAST_DAILY_PACK, LAST_PACK, Account
from client.app.options import Options
from client.play.controller import Game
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
def remembering_pack(terminal: Terminal, account: Account, options: Options, game: Game) -> Iterator[None]:
    """Around a game. Only a pack that this player chose is kept, and the daily word's is kept apart."""
    model = game.model
    if "pack" not in options.settings and _has_a_person(terminal):
        game.unasked_pack = model.state.settings.pack
    try:
        yield
    finally:
        state, pack = model.state, model.state.settings.pack
        is_chosen = (model.is_solo or state.owner == model.player_id) and pack != game.unasked_pack
        if is_chosen and not state.own_words and _has_a_person(terminal):
            # The usual pack is not kept by name, so that it follows a change of language.
            is_usual = pack == _pack_of_language(terminal.t.locale, model.info)
            account.keep_note(LAST_DAILY_PACK if state.daily else LAST_PACK, "" if is_usual else pack)


def _pack_of_language(locale: str, info: Info) -> str:
    own = (pack.name for pack in info.packs if pack.kind == "language" and pack.language == locale)
    return next(own, Settings().pack)


def _has_a_person(terminal: Terminal) -> bool:
    return terminal.is_interactive and terminal.is_watched
