from typing import Annotated

from fastapi import APIRouter, Query

from mahjong_protocol.progress import MAX_RUNS, USUAL_RUNS, Progress
from mahjong_server.players.bearer import Member
from mahjong_server.results.progress.service import ProgressService

Limit = Annotated[int, Query(ge=1, le=MAX_RUNS)]
Before = Annotated[int | None, Query(ge=1, lt=2**63, description="The `older` of a later page.")]


def progress_routes(progress: ProgressService) -> APIRouter:
    router = APIRouter(tags=["Profiles"])

    @router.get("/me/progress")
    async def get_latest_progress(
        player: Member, limit: Limit = USUAL_RUNS, before: Before = None
    ) -> Progress:
        """The player's progress in the game that they last played."""
        return await progress.of(player, await progress.game_last_played(player), limit, before)

    @router.get("/me/progress/{game}")
    async def get_progress(
        game: str,
        player: Member,
        limit: Limit = USUAL_RUNS,
        before: Before = None,
    ) -> Progress:
        """The player's latest runs of a game, with their averages of five, and their best."""
        return await progress.of(player, game, limit, before)

    return router
