from fastapi import APIRouter, Response

from mahjong_protocol.records import RecordBoard, RecordKind, Records, TryReport
from mahjong_server.infra.storage.database import Database
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.bearer import Visitor
from mahjong_server.results.leaderboards.routes import ALSO_CSV, Asked, board_response
from mahjong_server.results.leaderboards.service import LeaderboardService
from mahjong_server.results.records.service import RecordService


def record_routes(
    database: Database, records: RecordService, boards: LeaderboardService, run_service: RunService
) -> APIRouter:
    router = APIRouter(tags=["Records"])

    @router.get(
        "/leaderboards/{game}/records/{kind}/{period}",
        response_model=RecordBoard,
        responses=ALSO_CSV,
    )
    async def record_board(
        game: str, kind: RecordKind, period: str, asked: Asked, viewer: Visitor
    ) -> Response:
        """Each player's best single try or average of five: `today`, on a date, or `all-time`."""
        source = records.source(game, kind, period)
        name = f"{game}-{kind}-{period}"
        return await board_response(database, boards, source, name, asked, viewer)

    @router.get("/records/{game}")
    async def get_records(game: str, name: str) -> Records:
        """A player's last five tries, and their places on the boards of records."""
        return await records.of_player(name, game)

    @router.get("/runs/{run_id}/records")
    async def get_try_report(run_id: str, viewer: Visitor) -> TryReport:
        """What a finished try did for its player's records."""
        return await records.of_try(await run_service.show(run_id, viewer))

    return router
