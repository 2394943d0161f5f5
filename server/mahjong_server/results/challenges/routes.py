from fastapi import APIRouter

from mahjong_protocol.challenges import Challenge
from mahjong_server.players.bearer import Visitor
from mahjong_server.results.challenges.service import ChallengeService


def challenge_routes(challenges: ChallengeService) -> APIRouter:
    router = APIRouter(tags=["Runs"])

    @router.get("/runs/{run_id}/challenge")
    async def get_challenge(run_id: str, viewer: Visitor) -> Challenge:
        """A finished run's result and ghost. To take it up, retry the run from move 1."""
        return await challenges.of(run_id, viewer)

    return router
