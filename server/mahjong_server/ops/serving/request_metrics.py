"""Counting and logging each request, by its route's pattern: a real path can hold a secret id."""

import logging
import time
from http import HTTPMethod, HTTPStatus

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mahjong_protocol import API_PREFIX
from mahjong_server.infra import metrics

_log = logging.getLogger("mahjong_server.requests")
_ROUTINE = ("/healthz", "/metrics")


class RequestMetrics:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._observe(scope, receive, send)
        elif scope["type"] == "websocket":
            with metrics.SOCKETS.track_inprogress():
                await self._app(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _observe(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status = time.perf_counter(), int(HTTPStatus.INTERNAL_SERVER_ERROR)

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        finally:
            seconds = time.perf_counter() - started
            route = _pattern_of(scope)
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
            metrics.REQUESTS.labels(method, route, int(status)).inc()
            metrics.REQUEST_SECONDS.labels(route).observe(seconds)
            fields = {
                "method": method,
                "route": route,
                "status": status,
                "ms": round(seconds * 1e3),
            }
            level = logging.DEBUG if route in _ROUTINE else logging.INFO
            _log.log(level, "request", extra={"fields": fields})


def _pattern_of(scope: Scope) -> str:
    if "route" not in scope:
        return "other"
    # A route does not know the prefix under which its router was included.
    is_api = scope["path"].startswith(scope.get("root_path", "") + API_PREFIX)
    pattern: str = scope["route"].path
    return API_PREFIX + pattern.removeprefix(API_PREFIX) if is_api else pattern
