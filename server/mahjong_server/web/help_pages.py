"""How to join this server, and how to program against it."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response

from mahjong_server.web.reference import Json, reference_to
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter


def help_pages(openapi: Callable[[], Json]) -> APIRouter:
    router = SiteRouter()

    @router.get("/join")
    async def join(request: Request) -> Response:
        return render(request, "join.html")

    @router.get("/docs")
    async def api_reference(request: Request) -> Response:
        return render(request, "reference.html", reference=reference_to(openapi()))

    return router
