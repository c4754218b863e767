"""The engine. It has no sockets, no clock and no global randomness."""

from server.game.spelling.dictionary import Dictionary
from server.game.spelling.puzzle import Puzzle

__all__ = ["Dictionary", "Puzzle"]
