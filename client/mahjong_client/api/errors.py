"""The SDK's exceptions. Each message is a plain sentence, fit to show to a player."""


class ApiError(Exception):
    """Any failure in talking to a server."""


class BadAddress(ApiError):
    """The text is not a server's address."""


class Unreachable(ApiError):
    """Nothing answered, or what answered is not a working Mahjong Race server."""


class UpgradeNeeded(ApiError):
    """The server plays by rules that this release does not know."""

    def __init__(self) -> None:
        super().__init__("This server plays by other rules. Upgrade Mahjong Race to take part.")


class Refused(ApiError):
    """The server said no. `code` is one of those in docs/protocol.md."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code
