"""Links that let someone in. The code follows a `#`, so it reaches no log and no link preview."""

INVITATION_PATH = "/invite"
SIGN_IN_PATH = "/link"
"""For a link code, or a host's one-time way back in."""


def entry_link(server: str, path: str, code: str) -> str:
    return f"{server.rstrip('/')}{path}#{code}"


def code_in(typed: str) -> str:
    """The code, whether it was given alone or in its link."""
    return typed.rpartition("#")[2]
