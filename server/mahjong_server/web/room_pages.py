"""Live races and tables. A room's page is also the invitation that its host shares."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from mahjong_engine.registry import TABLE_GAMES
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.play.rooms.queries import with_code
from mahjong_server.play.rooms.views import RoomViews
from mahjong_server.web.chosen_game import RaceGameName
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter
from mahjong_server.web.viewers import viewer_of


def room_pages(rooms: RoomViews) -> APIRouter:
    router = SiteRouter()

    @router.get("/rooms")
    async def listed(request: Request, game: RaceGameName, code: str = "") -> Response:
        """`code` is what was typed or pasted: a code, or any text that holds a room's address."""
        status, refusal = 200, None
        if code:
            address = re.search(r"/rooms/(\w+)", code, re.IGNORECASE)
            try:
                room = (await rooms.of(with_code(address[1] if address else code))).room
                return RedirectResponse(SiteLinks(request).to(f"/rooms/{room.code}"), 303)
            except Problem as problem:
                if problem.code is not Code.NO_SUCH_ROOM:
                    raise
                status, refusal = problem.code.status, problem.detail
        return render(
            request,
            "rooms.html",
            status,
            game=game,
            rooms=await rooms.listed(viewer_of(request)),
            bot_levels=rooms.contest_of(game).bot_levels,
            typed=code,
            refusal=refusal,
        )

    @router.get("/rooms/{code}")
    async def one_room(request: Request, code: str) -> Response:
        room = (await rooms.of(with_code(code))).room
        template = "table_room.html" if room.game in TABLE_GAMES else "race_room.html"
        return render(
            request,
            template,
            room=room,
            game=room.game,
            contest=rooms.contest_of(room.game),
            is_watching="watch" in request.query_params,
        )

    return router
