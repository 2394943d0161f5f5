"""The exception for failures on the player's own computer."""


class LocalError(Exception):
    """The message is a plain sentence with a way forward."""
