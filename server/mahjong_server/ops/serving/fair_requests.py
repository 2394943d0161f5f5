"""Keeps every request, on whatever route, within its asker's share."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mahjong_server.infra import limits
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.rate_limits import address_of
from mahjong_server.infra.shares import Kind, RequestTurn, Shares, charge, too_many
from mahjong_server.infra.turns import TurnsByKey, let_others_run, work_for

FindPlayer: TypeAlias = Callable[[HTTPConnection], Awaitable[int | None]]

_PIECE_BYTES = 65_536


class _ClientStoppedReading(Exception):
    pass


class FairRequests:
    """Counts a request, gives it a turn, and sends its answer no faster than it is read."""

    def __init__(self, app: ASGIApp, shares: Shares, find_player: FindPlayer) -> None:
        self._app = app
        self._shares = shares
        self._find_player = find_player
        self._turns = TurnsByKey(limits.REQUESTS_WORKED_ON)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        work_for(address := address_of(request))
        await let_others_run()
        with suppress(_ClientStoppedReading):
            # One page brings dozens of files, which are served from memory and then cached.
            if scope["path"].startswith(f"{scope.get('root_path', '')}/static/"):
                await self._app(scope, receive, _in_pieces(send))
            else:
                asker = await self._find_player(request) or address
                await self._serve(request, asker, receive, _in_pieces(send))

    async def _serve(
        self, request: Request, asker: int | str, receive: Receive, send: Send
    ) -> None:
        kind: Kind = "reads" if request.method in ("GET", "HEAD") else "writes"
        share, turn = self._shares.enter(asker, kind), RequestTurn(self._turns, (asker, kind))
        share.open_requests += 1
        try:
            if share.open_requests > share.limit(limits.OPEN_REQUESTS):
                raise too_many("requests at once", 1)
            share.allowance(kind).take_one("requests")
            await turn.take()
            share.allowance(kind).require(0, "requests")  # Those before it may have been costly.
        except Problem as refusal:
            response = await request.app.exception_handlers[Problem](request, refusal)
            await response(request.scope, receive, send)
        else:
            await self._app(request.scope, receive, send)
        finally:
            turn.give_up()
            share.open_requests -= 1


def _in_pieces(send: Send) -> Send:
    """The server holds back a piece until the last has left, so unread answers do not pile up."""

    async def send_in_pieces(message: Message) -> None:
        body = message.get("body", b"")
        charge(len(body) / limits.ANSWER_BYTES_PER_REQUEST)
        if len(body) <= _PIECE_BYTES and not message.get("more_body"):
            await send(message)
            return
        for start in range(0, len(body), _PIECE_BYTES):
            end = start + _PIECE_BYTES
            has_more = end < len(body) or message.get("more_body", False)
            await let_others_run()
            try:
                async with asyncio.timeout(limits.UNREAD_ANSWER_S):
                    await send({**message, "body": body[start:end], "more_body": has_more})
            except TimeoutError:
                raise _ClientStoppedReading from None

    return send_in_pieces
