"""Turns whatever went wrong into a refusal for the player and one line for the log."""

import errno
import logging
from pathlib import Path
from time import monotonic
from traceback import extract_tb

from server.store import StoreError, UnreadableRoom
from shared.protocol import Refusal, refusal

log = logging.getLogger("hangman")

_REPEAT_S = 60
_quiet_until = 0.0


class Health:
    """Calls to the store are made inside it, so that the first failure shows in /healthz and, once, in the log."""

    is_good = True

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, StoreError) and self.is_good:
            self.is_good = False
            log.error("%s", error)

    def recover(self, shortage: str | None = None) -> None:
        """The store has answered. With a shortage it still takes no moves."""
        if shortage:
            self.__exit__(None, StoreError(shortage), None)
        elif not self.is_good:
            self.is_good = True
            log.info("the store works again")


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreError):
        return refusal("unavailable", "fault.cannot_save")
    if isinstance(error, UnreadableRoom):
        log.error("room %s cannot be read and is left as it is", error)
        return refusal("no_such_room", "fault.damaged_room")
    if is_out_of_files(error):
        log_out_of_files()
        return refusal("unavailable", "fault.overloaded")
    log_bug(error)
    return refusal("internal_error", "fault.bug")


def is_out_of_files(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOBUFS)


def log_out_of_files() -> None:
    global _quiet_until
    if monotonic() >= _quiet_until:
        _quiet_until = monotonic() + _REPEAT_S
        log.warning("out of open files, so new connections have to wait; raise the limit (ulimit -n)")


def log_bug(error: BaseException) -> None:
    # Where, but not the error's own text, which might quote a word in play.
    places = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in extract_tb(error.__traceback__)]
    log.error("bug: %s at %s", type(error).__name__, " < ".join(reversed(places[-6:])))
