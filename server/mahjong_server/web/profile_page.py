"""A player's page. The name goes in the query, since it may hold a slash or be two dots."""

from fastapi import APIRouter, Request, Response

from mahjong_engine.registry import TABLE_GAMES
from mahjong_server.play.dailies.days import parse_day
from mahjong_server.results.hands.service import HandService
from mahjong_server.results.profiles.service import ProfileService
from mahjong_server.web.charts import trend
from mahjong_server.web.chosen_game import GameName
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter
from mahjong_server.web.viewers import viewer_of

_ROWS_A_PAGE = 30


def profile_page(profiles: ProfileService, hands: HandService) -> APIRouter:
    router = SiteRouter()

    @router.get("/players")
    async def player(
        request: Request, game: GameName, name: str = "", before: str = ""
    ) -> Response:
        show = hands_played if game in TABLE_GAMES else days_played
        return await show(request, game, name, before)

    async def hands_played(request: Request, game: str, name: str, before: str) -> Response:
        profile = await hands.profile(game, name, _ROWS_A_PAGE, before)
        return render(
            request, "table_player.html", game=game, profile=profile, has_newer=bool(before)
        )

    async def days_played(request: Request, game: str, name: str, before: str) -> Response:
        until = parse_day(before) if before else None
        profile = await profiles.of(game, name, viewer_of(request), _ROWS_A_PAGE + 1, until)
        history = profile.history[:_ROWS_A_PAGE]
        return render(
            request,
            "player.html",
            game=game,
            profile=profile,
            history=history,
            trend=trend(history),
            has_newer=until is not None,
            has_older=len(profile.history) > _ROWS_A_PAGE,
        )

    return router
