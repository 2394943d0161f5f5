"""How the server declines to start."""


class StartupError(Exception):
    """The message names the cause and the fix, and is all that the operator is shown."""
