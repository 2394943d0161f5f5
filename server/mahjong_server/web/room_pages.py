"""Live races and tables to watch. A room's page is also the invitation that its host shares."""

from fastapi import APIRouter, Request, Response

from mahjong_engine.registry import TABLE_GAMES
from mahjong_server.play.rooms.queries import with_code
from mahjong_server.play.rooms.views import RoomViews
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter


def room_pages(rooms: RoomViews) -> APIRouter:
    router = SiteRouter()

    @router.get("/rooms")
    async def listed(request: Request, code: str = "") -> Response:
        if code:
            return await watch(request, code)
        return render(request, "rooms.html", rooms=await rooms.listed())

    @router.get("/rooms/{code}")
    async def watch(request: Request, code: str) -> Response:
        room = (await rooms.of(with_code(code))).room
        template = "table_room.html" if room.game in TABLE_GAMES else "race_room.html"
        return render(request, template, room=room, game=room.game)

    return router
