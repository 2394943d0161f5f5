"""Route parameters that name who is asking, by a bearer token or else by the cookie.

Each is one dependency, not a chain, since FastAPI spends longer on a link than on the look-up.
"""

from contextlib import suppress
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.session_cookie import cookie_token
from mahjong_server.players.service import Player, PlayerService


class _Bearer(HTTPBearer):
    """Being an `HTTPBearer` is what puts it in the API's description."""

    def __init__(self) -> None:
        super().__init__(scheme_name=HTTPBearer.__name__)


class _OptionalPlayer(_Bearer):
    async def __call__(self, request: HTTPConnection) -> Player | None:  # type: ignore[override]
        return await (_member(request) if _bearer_token(request) else cookie_holder(request))


class _RequiredPlayer(_Bearer):
    async def __call__(self, request: HTTPConnection) -> Player:  # type: ignore[override]
        return await _member(request)


class _MembersToken(_Bearer):
    async def __call__(self, request: HTTPConnection) -> str:  # type: ignore[override]
        await _member(request)
        return _token(request)


async def cookie_holder(request: HTTPConnection) -> Player | None:
    """A cookie that is no good counts as none, since its browser cannot help sending it."""
    accounts: PlayerService = request.app.state.accounts
    with suppress(Problem):
        if token := cookie_token(request):
            return await accounts.recognise(token)
    return None


def _token(request: HTTPConnection) -> str:
    return _bearer_token(request) or cookie_token(request)


def _bearer_token(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def _member(request: HTTPConnection) -> Player:
    if not (token := _token(request)):
        raise Problem(Code.UNAUTHORIZED, "Sign in first, and send the token as a bearer token.")
    accounts: PlayerService = request.app.state.accounts
    return await accounts.recognise(token)


def token_of(request: HTTPConnection) -> str:
    """Unchecked, and empty if there is none."""
    return _token(request)


Visitor = Annotated[Player | None, Depends(_OptionalPlayer())]
Member = Annotated[Player, Depends(_RequiredPlayer())]
MembersToken = Annotated[str, Depends(_MembersToken())]
