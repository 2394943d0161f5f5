"""Who may use the host's page."""

from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Request

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.session_cookie import cookie_token
from mahjong_server.players.hosts import Host
from mahjong_server.players.service import PlayerService


async def require_admin(request: Request) -> Host:
    """It reads the database each time, so a former admin is refused at once in every process."""
    if not (token := cookie_token(request)):  # This refuses a form from another origin.
        raise Problem(Code.UNAUTHORIZED, "This page is for the server's admins. Sign in first.")
    accounts: PlayerService = request.app.state.accounts
    request.state.viewer = player = await accounts.recognise(token)
    if not player.is_admin:
        raise Problem(
            Code.NOT_ADMIN,
            "This page is for the server's admins. "
            "Its host makes one with: mahjong-server admin grant NAME",
        )
    host: Host = request.app.state.host
    return replace(host, admin_id=player.id)


Admin = Annotated[Host, Depends(require_admin)]
