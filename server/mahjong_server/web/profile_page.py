"""A player's page. The name goes in the query, since it may hold a slash or be two dots."""

from fastapi import APIRouter, Request, Response

from mahjong_server.dailies.days import parse_day
from mahjong_server.profiles.profiles import Profiles
from mahjong_server.web.charts import trend
from mahjong_server.web.chosen_game import Solo
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter

_DAYS_A_PAGE = 30


def profile_page(profiles: Profiles) -> APIRouter:
    router = SiteRouter()

    @router.get("/players")
    async def player(request: Request, game: Solo, name: str = "", before: str = "") -> Response:
        until = parse_day(before) if before else None
        profile = await profiles.of(game.name, name, None, _DAYS_A_PAGE + 1, until)
        history = profile.history[:_DAYS_A_PAGE]
        return render(
            request,
            "player.html",
            game=game.name,
            profile=profile,
            history=history,
            trend=trend(history),
            has_newer=until is not None,
            has_older=len(profile.history) > _DAYS_A_PAGE,
        )

    return router
