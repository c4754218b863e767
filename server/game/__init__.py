"""The engine. It has no sockets, no clock and no global randomness."""

from server.game.dictionary import Dictionary
from server.game.puzzle import Puzzle

__all__ = ["Dictionary", "Puzzle"]
