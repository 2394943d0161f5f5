from fastapi import APIRouter

from mahjong_protocol.ghosts import Ghost
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.bearer import Member
from mahjong_server.results.ghosts.service import GhostService


def ghost_routes(ghosts: GhostService, run_service: RunService) -> APIRouter:
    router = APIRouter(tags=["Runs"])

    @router.get("/runs/{run_id}/ghosts")
    async def list_ghosts(run_id: str, player: Member) -> list[Ghost]:
        """Paces to race in this run: the leader's, the player's own best, and their friends'."""
        run = await run_service.show(run_id, player)
        if run.player_id != player.id:
            raise Problem(Code.RUN_HIDDEN, "A run's ghosts are for its own player.")
        return await ghosts.for_run(run)

    return router
