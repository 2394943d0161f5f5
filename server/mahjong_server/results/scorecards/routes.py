from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request

from mahjong_protocol.scorecards import Scorecard, ScorecardRequest
from mahjong_server.infra import limits
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.rate_limits import RateLimits, asker_of
from mahjong_server.infra.site_address import site_address
from mahjong_server.play.practice.service import PracticeService
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.bearer import Visitor
from mahjong_server.players.service import Player
from mahjong_server.results.scorecards.service import ScorecardService

SolvePar = Annotated[
    bool, Query(description="Wait for the solver's par, if the deal has none. It takes a second.")
]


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
    async def get_scorecard(
        run_id: str, viewer: Visitor, request: Request, solve_par: SolvePar = False
    ) -> Scorecard:
        """A finished run's result in words, for whoever may see the run."""
        record = await run_service.show(run_id, viewer)
        if solve_par:
            await rates.spend("pars", asker_of(request), limits.PARS_PER_HOUR)
        is_own = viewer is not None and viewer.id == record.player_id
        ghost = await ghost_of(record.retry_of, viewer) if is_own else None
        return await scorecards.of(record, site_address(request), is_own, ghost, solve_par)

    @router.post("/scorecards", tags=["Practice"])
    async def score_practice(
        body: ScorecardRequest, viewer: Visitor, request: Request, solve_par: SolvePar = False
    ) -> Scorecard:
        """The same words for a practice game that the server does not hold. Nothing is stored."""
        await rates.spend("practice", asker_of(request), limits.PRACTICE_REQUESTS_PER_HOUR)
        if solve_par:
            await rates.spend("pars", asker_of(request), limits.PARS_PER_HOUR)
        game, setup = await practice.open_deal(body, viewer)
        ghost = await ghost_of(body.run_id, viewer)
        return await scorecards.of_unsaved(game, setup, body, ghost, solve_par)

    return router
