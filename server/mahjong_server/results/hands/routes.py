from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from mahjong_protocol.hand_replays import HandReplay
from mahjong_protocol.tables import TableProfile, TableStandings
from mahjong_server.infra.storage.database import Database
from mahjong_server.players.bearer import Visitor
from mahjong_server.results.hands.service import HandService
from mahjong_server.results.hands.standings import standings_source
from mahjong_server.results.leaderboards.export import csv_of
from mahjong_server.results.leaderboards.service import LeaderboardParameters, LeaderboardService


def hand_routes(records: HandService, database: Database, boards: LeaderboardService) -> APIRouter:
    router = APIRouter(tags=["Tables"])

    @router.get(
        "/tables/{game}/standings",
        response_model=TableStandings,
        responses={200: {"content": {"text/csv": {}}}},
    )
    async def table_standings(
        game: str, asked: Annotated[LeaderboardParameters, Query()], viewer: Visitor
    ) -> Response:
        """Every person's payments under one rule set, added up."""
        source = standings_source(game)
        if asked.format == "csv":
            saving = {"Content-Disposition": f'attachment; filename="{game}-standings.csv"'}
            return StreamingResponse(csv_of(database, source), 200, saving, "text/csv")
        page = await boards.page(source, asked, viewer)
        return Response(page.model_dump_json(serialize_as_any=True), media_type="application/json")

    @router.get("/tables/{game}/profile")
    async def table_profile(
        game: str,
        name: str,
        limit: Annotated[int, Query(ge=0, le=100)] = 30,
        before: str | None = None,
    ) -> TableProfile:
        """A player's standing and finished hands under one rule set."""
        return await records.profile(game, name, limit, before)

    @router.get("/hands/{hand_id}/replay", response_model=HandReplay)
    async def download_hand(hand_id: str) -> Response:
        """A finished hand, as a file that `mahjong-race verify` can check offline."""
        replay = await records.replay(hand_id)
        saving = {"Content-Disposition": f'attachment; filename="{replay.file_name}"'}
        return Response(replay.as_file(), headers=saving, media_type="application/json")

    return router
