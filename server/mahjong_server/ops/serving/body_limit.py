"""Refusing large or deep bodies with a problem document, before they are parsed."""

import re
from http import HTTPStatus
from itertools import accumulate

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mahjong_server.infra import limits

_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_DEPTH_CHANGE = {b"[": 1, b"{": 1, b"]": -1, b"}": -1}


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()

        async def receive_within_limits() -> Message:
            message = await receive()
            body.extend(message.get("body", b""))
            if len(body) > limits.MESSAGE_BYTES:
                detail = f"A body can be at most {limits.MESSAGE_BYTES} bytes"
                raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail)
            if not message.get("more_body") and _depth(bytes(body)) > limits.NESTING:
                detail = f"A body can be nested at most {limits.NESTING} deep"
                raise HTTPException(HTTPStatus.BAD_REQUEST, detail)
            return message

        await self._app(scope, receive_within_limits if scope["type"] == "http" else receive, send)


def _depth(json: bytes) -> int:
    changes = (_DEPTH_CHANGE.get(token, 0) for token in _STRING_OR_BRACKET.findall(json))
    return max(accumulate(changes), default=0)
