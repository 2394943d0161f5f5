"""The site's address, for links that are handed to other people."""

from urllib.parse import urlsplit

from fastapi import Request


def site_address(request: Request) -> str:
    """The one that was asked for, with no last slash.

    On the server's own machine that would be of no use to others, so there it is the public one.
    """
    asked = str(request.base_url).rstrip("/")
    public: str | None = request.app.state.site_url
    return public if public and is_loopback(asked) else asked


def is_loopback(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")
