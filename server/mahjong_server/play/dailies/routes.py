from typing import Annotated

from fastapi import APIRouter, Query

from mahjong_protocol.dailies import Daily
from mahjong_server.infra.clock import Clock
from mahjong_server.play.dailies.days import parse_day
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.games import solo_game


def daily_routes(daily_service: DailyService, clock: Clock) -> APIRouter:
    router = APIRouter(tags=["Dailies"])

    @router.get("/dailies/{game}")
    async def list_dailies(
        game: str, limit: Annotated[int, Query(ge=1, le=400)] = 30, before: str | None = None
    ) -> list[Daily]:
        """The days dealt so far, the newest first."""
        days = await daily_service.days(
            solo_game(game), limit, parse_day(before) if before else None
        )
        return [dealt.public(clock()) for dealt in days]

    @router.get("/dailies/{game}/{day}")
    async def get_daily(game: str, day: str) -> Daily:
        """A day's commitment, and its seed once it is revealed."""
        return (await daily_service.day(solo_game(game), day)).public(clock())

    return router
