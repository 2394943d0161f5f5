from fastapi import APIRouter, Response

from mahjong_protocol.problems import Code
from mahjong_protocol.replays import Replay, file_name_of
from mahjong_server.clock import Clock
from mahjong_server.dailies.dealer import Dealer
from mahjong_server.games import solo_game
from mahjong_server.players.bearer import Visitor
from mahjong_server.problems import Problem
from mahjong_server.replays.files import replay_file
from mahjong_server.runs.desk import RunDesk


def replay_routes(desk: RunDesk, dealer: Dealer, clock: Clock) -> APIRouter:
    router = APIRouter(tags=["Runs"])

    @router.get("/runs/{run_id}/replay", response_model=Replay)
    async def download_replay(run_id: str, viewer: Visitor) -> Response:
        """A finished run, as a file that `mahjong-race verify` can check offline."""
        run = (await desk.show(run_id, viewer)).on_the_wire()
        if run.result is None:
            raise Problem(Code.RUN_OPEN, "That run is still being played, so it has no replay yet.")
        dealt = await dealer.day(solo_game(run.game), run.day.isoformat()) if run.day else None
        content = replay_file(run, run.result, dealt.public(clock()) if dealt else None)
        headers = {
            "Content-Disposition": f'attachment; filename="{file_name_of(run)}"',
            "Cache-Control": "private, no-cache",  # It depends on who asks, and when.
        }
        return Response(content, headers=headers, media_type="application/json")

    return router
