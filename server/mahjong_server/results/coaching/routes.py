from fastapi import APIRouter, Request

from mahjong_protocol.coaching import Coaching
from mahjong_server.infra import limits
from mahjong_server.infra.rate_limits import RateLimits, asker_of
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.bearer import Visitor
from mahjong_server.results.coaching.service import CoachService


def coaching_routes(coach: CoachService, run_service: RunService, rates: RateLimits) -> APIRouter:
    router = APIRouter(tags=["Runs"])

    @router.get("/runs/{run_id}/coaching")
    async def get_coaching(run_id: str, viewer: Visitor, request: Request) -> Coaching:
        """Where a finished run lost its time. The first asking takes a few seconds."""
        run = await run_service.show(run_id, viewer)
        await rates.spend("coachings", asker_of(request), limits.COACHINGS_PER_HOUR)
        return await coach.on(run, is_revealed=await run_service.may_see(None, run))

    return router
