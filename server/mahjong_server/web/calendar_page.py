"""A month of days, each with its turnout and its winner."""

from calendar import Calendar, monthrange
from datetime import date

from fastapi import APIRouter, Request, Response

from mahjong_protocol.problems import Code
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.play.dailies.days import ONE_DAY, parse_day
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.results.leaderboards.service import LeaderboardParameters, LeaderboardService
from mahjong_server.results.leaderboards.sources import daily_source
from mahjong_server.web.chosen_game import Solo
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter


def calendar_page(
    boards: LeaderboardService, daily_service: DailyService, clock: Clock
) -> APIRouter:
    router = SiteRouter()

    @router.get("/days")
    async def calendar(request: Request, game: Solo, month: str = "") -> Response:
        today = await daily_service.today(game)
        opening_day = today.day - ONE_DAY * (today.number - 1)
        first = _first_of(month) if month else today.day.replace(day=1)
        if not opening_day.replace(day=1) <= first <= today.day:
            raise Problem(Code.NO_SUCH_DAY, "This server has dealt no daily in that month.")
        length = monthrange(first.year, first.month)[1]
        next_month = first + ONE_DAY * length
        days = await daily_service.days(game, length, before=next_month)
        tops = {
            dealt.day: await boards.page(daily_source(dealt.id), LeaderboardParameters(limit=1))
            for dealt in days
            if dealt.day >= first
        }
        return render(
            request,
            "calendar.html",
            game=game.name,
            first=first,
            today=today.day,
            weeks=Calendar().monthdatescalendar(first.year, first.month),
            tops=tops,
            unsettled={dealt.day for dealt in days if not dealt.is_revealed(clock())},
            earlier=first - ONE_DAY if first > opening_day else None,
            later=next_month if next_month <= today.day else None,
        )

    return router


def _first_of(month: str) -> date:
    try:
        return parse_day(f"{month}-01")
    except Problem:
        raise Problem(Code.INVALID_REQUEST, "A month is written as in 2026-03.") from None
