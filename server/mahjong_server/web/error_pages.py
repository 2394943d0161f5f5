"""Failures as pages for people, while programs keep their problem documents."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, cast

from fastapi import FastAPI, Request, Response

from mahjong_server.infra.problems import as_problem
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.rendering import render
from mahjong_server.web.viewers import identify_viewer

Handler: TypeAlias = Callable[[Request, Any], Awaitable[Response]]

_FOR_PROGRAMS = {"api", "healthz", "metrics", "openapi.json"}


def answer_with_pages(app: FastAPI) -> None:
    for kind, as_document in list(app.exception_handlers.items()):
        app.add_exception_handler(kind, _page_or(cast(Handler, as_document)))


def _page_or(as_document: Handler) -> Handler:
    async def respond(request: Request, error: Exception) -> Response:
        section = SiteLinks(request).route.removeprefix("/").partition("/")[0]
        if request.scope["type"] != "http" or section in _FOR_PROGRAMS:
            return await as_document(request, error)
        problem = as_problem(error)
        await identify_viewer(request)
        page = render(request, "error.html", problem.code.status, problem=problem)
        page.headers.update(problem.headers)
        return page

    return respond
