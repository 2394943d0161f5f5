"""How to join this server, and how to program against it."""

import asyncio
from collections.abc import Callable
from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from mahjong_server.web.reference import Json, reference_to
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter


def help_pages(openapi: Callable[[], Json]) -> APIRouter:
    router, describing = SiteRouter(), asyncio.Lock()
    reference = cache(lambda: reference_to(openapi()))

    @router.get("/join")
    async def join(request: Request) -> Response:
        return render(request, "join.html")

    # Describing every route takes a good part of a second, the first time.
    @router.get("/docs")
    async def api_reference(request: Request) -> Response:
        async with describing:
            return await asyncio.to_thread(
                lambda: render(request, "reference.html", reference=reference())
            )

    @router.get("/openapi.json")
    async def api_description(request: Request) -> Response:
        async with describing:
            description = await asyncio.to_thread(openapi)
        root_path = request.scope.get("root_path")
        return JSONResponse(
            {**description, "servers": [{"url": root_path}]} if root_path else description
        )

    return router
