"""Route parameters that name who is asking."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from mahjong_protocol.problems import Code
from mahjong_server.players.accounts import Accounts, Player
from mahjong_server.problems import Problem

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _visitor(request: Request, bearer: _Bearer) -> Player | None:
    if bearer is None:
        return None
    accounts: Accounts = request.app.state.accounts
    return await accounts.recognise(bearer.credentials)


Visitor = Annotated[Player | None, Depends(_visitor)]


async def _member(player: Visitor) -> Player:
    if player is None:
        raise Problem(Code.UNAUTHORIZED, "Sign in first, and send the token as a bearer token.")
    return player


Member = Annotated[Player, Depends(_member)]


async def _token(_: Member, bearer: _Bearer) -> str:
    assert bearer is not None
    return bearer.credentials


MembersToken = Annotated[str, Depends(_token)]
