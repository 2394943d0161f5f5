"""Serves the app under the path prefix that a reverse proxy gives it."""

from starlette.types import ASGIApp, Receive, Scope, Send


class PathPrefixMiddleware:
    """Serve under a prefix, whether or not the proxy strips it."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app = app
        self._prefix = prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._prefix and scope["type"] != "lifespan":
            path: str = scope["path"]
            if path == self._prefix:
                scope["path"] = f"{path}/"
            elif not path.startswith(f"{self._prefix}/"):
                scope["path"] = self._prefix + path
            scope["root_path"] = self._prefix
        await self._app(scope, receive, send)
