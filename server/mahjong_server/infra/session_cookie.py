"""The cookie that holds a browser's token, and the check that this site's own page sent it."""

from contextlib import suppress
from hashlib import sha256
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem

_LIFETIME_S = 400 * 24 * 3_600  # The longest that browsers allow.
_READING_METHODS = {"GET", "HEAD"}


def cookie_token(connection: HTTPConnection) -> str:
    """The cookie's token, or nothing. Another site may use it only to read, as a link does."""
    if "cookie" not in connection.headers:
        return ""
    token = connection.cookies.get(_name(connection), "")
    is_reading = connection.scope.get("method") in _READING_METHODS
    if token and not is_reading and not _is_from_this_site(connection):
        raise Problem(
            Code.WRONG_ORIGIN,
            "That came from another site's page, or a proxy changed the Host header.",
        )
    return token


def set_cookie(request: HTTPConnection, response: Response, token: str) -> None:
    """Also renews it. An empty token removes it."""
    response.set_cookie(
        _name(request),
        token,
        max_age=_LIFETIME_S if token else 0,
        path=request.scope.get("root_path") or "/",
        secure=_is_secure(request),
        httponly=True,
        samesite="lax",  # Strict would sign out whoever follows an invitation.
    )


def forget_cookie(request: HTTPConnection, response: Response, token: str) -> None:
    """Removes the cookie if it holds this token."""
    if request.cookies.get(_name(request)) == token:
        set_cookie(request, response, "")


class PrivateAnswers:
    """Keeps answers to a cookie out of shared caches, as HTTP does for `Authorization`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("Cache-Control", "private, no-store")
            await send(message)

        has_cookie = scope["type"] == "http" and any(n == b"cookie" for n, _ in scope["headers"])
        await self._app(scope, receive, send_privately if has_cookie else send)


def _name(connection: HTTPConnection) -> str:
    """Browsers send a host's cookies to all of its ports, so each server names its own."""
    place = connection.headers.get("host", "").lower() + connection.scope.get("root_path", "")
    prefix = "__Secure-" if _is_secure(connection) else ""
    return f"{prefix}mahjong-{sha256(place.encode()).hexdigest()[:8]}"


def _is_secure(connection: HTTPConnection) -> bool:
    return connection.scope["scheme"] in {"https", "wss"}


def _is_from_this_site(connection: HTTPConnection) -> bool:
    headers = connection.headers
    if site := headers.get("sec-fetch-site"):  # Browsers leave it out on plain http.
        return site == "same-origin"
    with suppress(ValueError):
        origin = urlsplit(headers.get("origin", "").lower())
        # No page can forge these. A proxy that replaces the first often sends the second.
        hosts = {headers.get(name, "").lower() for name in ("host", "x-forwarded-host")}
        schemes = {"https"} if _is_secure(connection) else {"http", "https"}
        return origin.scheme in schemes and origin.netloc in hosts - {""}
    return False
