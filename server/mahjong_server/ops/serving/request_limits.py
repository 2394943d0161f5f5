"""Refuses requests that are too large, too deep or too slow, before they are parsed."""

import asyncio
import re
from http import HTTPStatus
from itertools import accumulate

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mahjong_engine.solitaire.layout_files.reading import MAX_FILE_BYTES
from mahjong_protocol import API_PREFIX
from mahjong_server.infra import limits

_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_DEPTH_CHANGE = {b"[": 1, b"{": 1, b"]": -1, b"}": -1}
_TAKE_FILES = {"/solitaire/layouts": MAX_FILE_BYTES}
_TAKE_POSITIONS = ("/solitaire/hints", "/solitaire/shuffles", "/scorecards")


class RequestLimits:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and _head_bytes(scope) > limits.HEAD_BYTES:
            await Response(None, HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)(scope, receive, send)
        elif scope["type"] == "http":
            route = scope["path"].removeprefix(scope.get("root_path", "") + API_PREFIX)
            await self._app(scope, _within_limits(receive, route), send)
        else:
            await self._app(scope, receive, send)


def _head_bytes(scope: Scope) -> int:
    headers = sum(len(name) + len(b": ") + len(value) + 2 for name, value in scope["headers"])
    return len(scope["raw_path"]) + len(scope["query_string"]) + headers


def _within_limits(receive: Receive, route: str) -> Receive:
    usual = limits.POSITION_BYTES if route in _TAKE_POSITIONS else limits.MESSAGE_BYTES
    most_bytes, is_json = _TAKE_FILES.get(route, usual), route not in _TAKE_FILES
    body = bytearray()
    due: float | None = asyncio.get_running_loop().time() + limits.REQUEST_TIMEOUT_S

    async def receive_within_limits() -> Message:
        nonlocal due
        try:
            async with asyncio.timeout_at(due):
                message = await receive()
        except TimeoutError:
            raise HTTPException(HTTPStatus.BAD_REQUEST, "The body came too slowly") from None
        if not message.get("more_body"):
            due = None  # From here on, receiving only waits for the client to leave.
        body.extend(message.get("body", b""))
        if len(body) > most_bytes:
            detail = f"A body can be at most {most_bytes} bytes"
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail)
        if is_json and not message.get("more_body") and _depth(bytes(body)) > limits.NESTING:
            detail = f"A body can be nested at most {limits.NESTING} deep"
            raise HTTPException(HTTPStatus.BAD_REQUEST, detail)
        return message

    return receive_within_limits


def _depth(json: bytes) -> int:
    changes = (_DEPTH_CHANGE.get(token, 0) for token in _STRING_OR_BRACKET.findall(json))
    return max(accumulate(changes), default=0)
