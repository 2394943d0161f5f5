"""The pages that start and explain each four-player game."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from mahjong_engine.registry import TABLE_GAMES
from mahjong_engine.tile_names import face_name, face_set_of
from mahjong_engine.tiles import FACES, Tile
from mahjong_server.infra.problems import Problem
from mahjong_server.play.rooms.queries import with_code
from mahjong_server.play.rooms.views import RoomViews
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter
from mahjong_server.web.viewers import viewer_of

_COLOURS = ("Amber", "Coral", "Golden", "Indigo", "Ivory", "Jade", "Scarlet", "Silver")
_ANIMALS = ("Carp", "Crane", "Fox", "Heron", "Magpie", "Otter", "Panda", "Tiger")


def table_pages(rooms: RoomViews) -> APIRouter:
    """Include it before the pages of the other games, whose addresses take any name."""
    router = SiteRouter()
    for game in TABLE_GAMES:
        _add_pages(router, game, rooms)
    return router


def _add_pages(router: APIRouter, game: str, rooms: RoomViews) -> None:
    @router.get(f"/play/{game}")
    async def start(request: Request) -> Response:
        own = await rooms.listed(viewer_of(request), only_own=True)
        return render(
            request,
            "table_start.html",
            game=game,
            own_rooms=[room for room in own if room.game == game and room.playing],
            suggested_name=_suggested_name(),
        )

    @router.get(f"/play/{game}/daily")
    @router.get(f"/play/{game}/tutorial")
    async def one_player_pages(request: Request) -> Response:
        """A table has neither."""
        return RedirectResponse(SiteLinks(request).to(f"/play/{game}"), 303)

    @router.get(f"/rules/{game}")
    async def rules(request: Request, room: str = "") -> Response:
        """With a room's code, it begins with that table's house rules, while the room lasts."""
        table = None
        with suppress(Problem):
            table = (await rooms.of(with_code(room))).room if room else None
        shown = table if table and table.game == game else None
        faces = face_set_of(shown.options if shown else {})
        return render(
            request, "rules/table.html", game=game, room=shown, faces=faces, spoken=_spoken
        )


def _spoken(tiles: Sequence[Tile], faces: str) -> str:
    return ", ".join(face_name(tile, faces) if tile in FACES else "a bonus tile" for tile in tiles)


def _suggested_name() -> str:
    return f"{secrets.choice(_COLOURS)} {secrets.choice(_ANIMALS)} {100 + secrets.randbelow(900)}"
