"""The rules of every game: pure functions over immutable states, with no I/O and no clock."""

from mahjong_engine.errors import IllegalMove, MalformedMove, MoveError, UnplayableSeed

__all__ = ["IllegalMove", "MalformedMove", "MoveError", "UnplayableSeed"]
