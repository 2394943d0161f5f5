from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from mahjong_protocol.dailies import TODAY
from mahjong_protocol.leaderboards import Leaderboard, Standings
from mahjong_server.infra.storage.database import Database
from mahjong_server.players.bearer import Visitor
from mahjong_server.players.service import Player
from mahjong_server.results.leaderboards.export import csv_of
from mahjong_server.results.leaderboards.service import (
    Kind,
    LeaderboardParameters,
    LeaderboardService,
)
from mahjong_server.results.leaderboards.sources import LeaderboardSource

Asked = Annotated[LeaderboardParameters, Query()]
ALSO_CSV: dict[int | str, dict[str, object]] = {200: {"content": {"text/csv": {}}}}


async def board_response(
    database: Database,
    boards: LeaderboardService,
    source: LeaderboardSource,
    name: str,
    asked: LeaderboardParameters,
    viewer: Player | None,
) -> Response:
    """A page, or the whole board as a file. `name` goes in a header, so it must be checked text."""
    if asked.format == "csv":
        saving = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return StreamingResponse(csv_of(database, source), 200, saving, "text/csv")
    page = await boards.page(source, asked, viewer)
    return Response(page.model_dump_json(serialize_as_any=True), media_type="application/json")


def leaderboard_routes(database: Database, boards: LeaderboardService) -> APIRouter:
    router = APIRouter(prefix="/leaderboards/{game}", tags=["Leaderboards"])

    async def answer(
        game: str, kind: Kind, day: str, asked: LeaderboardParameters, viewer: Player | None
    ) -> Response:
        source = await boards.source(game, kind, day)
        return await board_response(database, boards, source, f"{game}-{kind}-{day}", asked, viewer)

    @router.get("/daily/{day}", response_model=Leaderboard, responses=ALSO_CSV)
    async def daily_leaderboard(game: str, day: str, asked: Asked, viewer: Visitor) -> Response:
        """One day's ranked runs."""
        return await answer(game, "daily", day, asked, viewer)

    @router.get("/weekly/{day}", response_model=Standings, responses=ALSO_CSV)
    async def weekly_standings(game: str, day: str, asked: Asked, viewer: Visitor) -> Response:
        """Daily scores added up, over the Monday to Sunday that holds `day`."""
        return await answer(game, "weekly", day, asked, viewer)

    @router.get("/all-time", response_model=Standings, responses=ALSO_CSV)
    async def all_time_standings(game: str, asked: Asked, viewer: Visitor) -> Response:
        """Every daily score added up."""
        return await answer(game, "all-time", TODAY, asked, viewer)

    @router.get("/ratings", response_model=Standings, responses=ALSO_CSV)
    async def ratings(game: str, asked: Asked, viewer: Visitor) -> Response:
        """Ratings from live races."""
        return await answer(game, "ratings", TODAY, asked, viewer)

    return router
