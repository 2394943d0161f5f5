from contextlib import suppress

from fastapi import APIRouter, Request

from mahjong_protocol.scorecards import Scorecard, ScorecardRequest
from mahjong_server.infra import limits
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.rate_limits import RateLimits, asker_of
from mahjong_server.infra.turns import in_thread
from mahjong_server.play.practice.service import PracticeService
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.bearer import Visitor
from mahjong_server.players.service import Player
from mahjong_server.results.scorecards.service import ScorecardService, unsaved_scorecard


def scorecard_routes(
    scorecards: ScorecardService,
    run_service: RunService,
    practice: PracticeService,
    rates: RateLimits,
) -> APIRouter:
    router = APIRouter()

    async def ghost_of(retried: str | None, viewer: Player | None) -> RunRecord | None:
        with suppress(Problem):  # Its player may have deleted it since.
            return await run_service.show(retried, viewer) if retried else None
        return None

    @router.get("/runs/{run_id}/scorecard", tags=["Runs"])
    async def get_scorecard(run_id: str, viewer: Visitor, request: Request) -> Scorecard:
        """A finished run's result in words, for whoever may see the run."""
        record = await run_service.show(run_id, viewer)
        is_own = viewer is not None and viewer.id == record.player_id
        ghost = await ghost_of(record.retry_of, viewer) if is_own else None
        return await scorecards.of(record, str(request.base_url).rstrip("/"), is_own, ghost)

    @router.post("/scorecards", tags=["Practice"])
    async def score_practice(
        body: ScorecardRequest, viewer: Visitor, request: Request
    ) -> Scorecard:
        """The same words for a practice game that the server does not hold. Nothing is stored."""
        await rates.spend("practice", asker_of(request), limits.PRACTICE_REQUESTS_PER_HOUR)
        game, setup = await practice.open_deal(body, viewer)
        ghost = await ghost_of(body.run_id, viewer)
        return await in_thread(unsaved_scorecard, game, setup, body, ghost)

    return router
