"""A day's board, and the standings over many days."""

from datetime import timedelta
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response

from mahjong_engine.registry import RACE_GAMES, TABLE_GAMES
from mahjong_protocol.dailies import TODAY
from mahjong_protocol.problems import Code
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import Database
from mahjong_server.play.dailies.days import ONE_DAY, parse_day
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.results.hands.standings import standings_source
from mahjong_server.results.leaderboards.service import LeaderboardParameters, LeaderboardService
from mahjong_server.results.leaderboards.sources import LeaderboardSource, daily_source
from mahjong_server.results.leaderboards.totals import monday_of
from mahjong_server.web.adjacent_days import games_dealt_on, neighbours_of
from mahjong_server.web.board_csv import csv_download, daily_columns, standing_columns
from mahjong_server.web.board_versions import LeaderboardVersions
from mahjong_server.web.charts import histogram
from mahjong_server.web.chosen_game import GameName, Solo
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.listings import listing_of
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter
from mahjong_server.web.time_distribution import TimeDistributions
from mahjong_server.web.today import TodaysGames
from mahjong_server.web.viewers import viewer_of

Asked = Annotated[LeaderboardParameters, Query()]
Edition = Annotated[str, Header()]

_ONE_WEEK = timedelta(weeks=1)

# Each kind of standings' headings, and the field of an entry that goes under each.
_TOTALS = {"Days": "played", "Points": "score"}
_RATINGS = {"Races": "played", "Rating": "score"}
_PAYMENTS = {"Hands": "played", "Won": "wins", "Points": "score"}


def board_pages(
    database: Database,
    boards: LeaderboardService,
    daily_service: DailyService,
    todays: TodaysGames,
    clock: Clock,
) -> APIRouter:
    router = SiteRouter()
    versions, distributions = LeaderboardVersions(database), TimeDistributions(database)
    listing = partial(listing_of, boards)

    def download(source: LeaderboardSource, fields: dict[str, str], name: str) -> Response:
        return csv_download(database, source, standing_columns(fields), name)

    @router.get("/")
    async def today(
        request: Request, game: Solo, asked: Asked, known_edition: Edition = ""
    ) -> Response:
        return await one_day(request, game, TODAY, asked, known_edition)

    @router.get("/days/{day}")
    async def one_day(
        request: Request, game: Solo, day: str, asked: Asked, known_edition: Edition = ""
    ) -> Response:
        dealt, now = await daily_service.day(game, day), clock()
        if asked.format == "csv":
            columns, name = daily_columns(game.name, SiteLinks(request)), f"daily-{dealt.day}"
            return csv_download(database, daily_source(dealt.id), columns, f"{game.name}-{name}")
        phase = "open" if now < dealt.closes_at else "final" if dealt.is_revealed(now) else "closed"
        board_edition = await versions.of(dealt.id)
        edition = f"{dealt.day}.{phase}.{board_edition}"
        if edition == known_edition:
            return Response(status_code=204, headers={"Cache-Control": "no-store"})
        spread = await distributions.of(dealt, board_edition)
        earlier, later = await neighbours_of(database, dealt)
        is_front_page = SiteLinks(request).route == "/" and not _is_browsing(request)
        # A live update brings only the board, so it has no need of the viewer's day.
        viewer = viewer_of(request) if is_front_page and not known_edition else None
        return render(
            request,
            "day.html",
            is_front_page=is_front_page,
            todays=await todays.of(viewer) if viewer else [],
            game=game.name,
            dealt_games=await games_dealt_on(database, dealt.day),
            daily=dealt.public(now),
            phase=phase,
            edition=edition,
            listing=await listing(request, daily_source(dealt.id), asked),
            histogram=histogram(spread) if spread else None,
            earlier=earlier,
            later=None if phase == "open" else later,
        )

    @router.get("/weeks/{day}")
    async def week(request: Request, game: Solo, day: str, asked: Asked) -> Response:
        latest = await daily_service.today(game)
        first, last = monday_of(latest.day - ONE_DAY * (latest.number - 1)), monday_of(latest.day)
        monday = last if day == TODAY else monday_of(parse_day(day))
        if not first <= monday <= last:
            raise Problem(Code.NO_SUCH_DAY, "This server has dealt no daily in that week.")
        source = await boards.source(game.name, "weekly", str(monday))
        if asked.format == "csv":
            return download(source, _TOTALS, f"{game.name}-weekly-{monday}")
        return render(
            request,
            "week.html",
            game=game.name,
            listing=await listing(request, source, asked),
            monday=monday,
            sunday=monday + _ONE_WEEK - ONE_DAY,
            earlier=monday - _ONE_WEEK if monday > first else None,
            later=monday + _ONE_WEEK if monday < last else None,
        )

    @router.get("/all-time")
    async def all_time(request: Request, game: GameName, asked: Asked) -> Response:
        if game in TABLE_GAMES:
            template, source = "table_standings.html", standings_source(game)
        else:
            template, source = "all_time.html", await boards.source(game, "all-time")
        if asked.format == "csv":
            fields = _PAYMENTS if game in TABLE_GAMES else _TOTALS
            return download(source, fields, f"{game}-all-time")
        return render(request, template, game=game, listing=await listing(request, source, asked))

    @router.get("/ratings")
    async def ratings(request: Request, game: Solo, asked: Asked) -> Response:
        if game.name not in RACE_GAMES:
            raise Problem(Code.NO_SUCH_GAME, f"{game.title} is not raced, so it has no ratings.")
        source = await boards.source(game.name, "ratings")
        if asked.format == "csv":
            return download(source, _RATINGS, f"{game.name}-ratings")
        rated = await listing(request, source, asked)
        return render(request, "ratings.html", game=game.name, listing=rated)

    return router


def _is_browsing(request: Request) -> bool:
    """Whether the address asks for some game's board or some part of one. Trackers add others."""
    return any(
        name in request.query_params for name in ("game", *LeaderboardParameters.model_fields)
    )
