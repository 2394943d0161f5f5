"""The ways in which the rules say no."""


class MoveError(ValueError):
    """A move that the rules refuse. The message says why."""


class MalformedMove(MoveError):
    """Text that is not a move in this game, whatever the position."""


class IllegalMove(MoveError):
    """A well-formed move that this position does not allow."""


class UnplayableSeed(ValueError):
    """A seed whose game is over before the first move."""


class BadSetup(ValueError):
    """A deal that the game cannot be played from. The message says why."""
