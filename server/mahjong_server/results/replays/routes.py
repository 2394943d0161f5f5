from fastapi import APIRouter, Response

from mahjong_protocol.problems import Code
from mahjong_protocol.replays import Replay, file_name_of
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.turns import in_thread
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.games import solo_game
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.bearer import Visitor
from mahjong_server.results.replays.files import replay_file


def replay_routes(run_service: RunService, daily_service: DailyService, clock: Clock) -> APIRouter:
    router = APIRouter(tags=["Runs"])

    @router.get("/runs/{run_id}/replay", response_model=Replay)
    async def download_replay(run_id: str, viewer: Visitor) -> Response:
        """A finished run, as a file that `mahjong-race verify` can check offline."""
        run = (await run_service.show(run_id, viewer)).on_the_wire()
        if run.result is None:
            raise Problem(Code.RUN_OPEN, "That run is still being played, so it has no replay yet.")
        dealt = (
            await daily_service.day(solo_game(run.game), run.day.isoformat()) if run.day else None
        )
        daily = dealt.public(clock()) if dealt else None
        content = await in_thread(replay_file, run, run.result, daily)
        headers = {
            "Content-Disposition": f'attachment; filename="{file_name_of(run)}"',
            "Cache-Control": "private, no-cache",  # It depends on who asks, and when.
        }
        return Response(content, headers=headers, media_type="application/json")

    return router
