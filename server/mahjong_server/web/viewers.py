"""Who is looking at a page."""

from contextlib import suppress

from fastapi import Request

from mahjong_server.infra.storage.database import DatabaseUnavailable
from mahjong_server.players.bearer import cookie_holder
from mahjong_server.players.service import Player


async def identify_viewer(request: Request) -> None:
    """Runs before each page. One that needs no database still opens while that is away."""
    with suppress(DatabaseUnavailable):
        request.state.viewer = await cookie_holder(request)


def viewer_of(request: Request) -> Player | None:
    return getattr(request.state, "viewer", None)
