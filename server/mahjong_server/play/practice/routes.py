from fastapi import APIRouter, Request

from mahjong_engine.registry import GAMES, RACE_GAMES, SOLO_GAMES
from mahjong_protocol.practice import Deal, GameInfo, Hint, HintRequest
from mahjong_protocol.runs import Seed
from mahjong_server.infra import limits
from mahjong_server.infra.rate_limits import RateLimits, asker_of
from mahjong_server.play.games import solo_game
from mahjong_server.play.practice.service import PracticeService, practice_deal
from mahjong_server.players.bearer import Visitor


def practice_routes(practice: PracticeService, rates: RateLimits) -> APIRouter:
    router = APIRouter(tags=["Practice"])

    @router.get("/games")
    async def list_games() -> list[GameInfo]:
        """The games that this server carries."""
        return [
            GameInfo(
                name=name,
                title=game.title,
                rules_version=game.rules_version,
                kind="solo" if name in SOLO_GAMES else "table",
                raced=name in RACE_GAMES,
            )
            for name, game in GAMES.items()
        ]

    @router.get("/deals/{game}")
    async def get_deal(game: str, request: Request, seed: Seed | None = None) -> Deal:
        """A deal to practise on, with nothing stored. The seed is random if left out."""
        await rates.spend("practice", asker_of(request), limits.PRACTICE_REQUESTS_PER_HOUR)
        return practice_deal(solo_game(game), seed)

    @router.post("/hints")
    async def get_hint(body: HintRequest, viewer: Visitor, request: Request) -> Hint:
        """The solver's next moves, in practice and on revealed days."""
        await rates.spend("hints", asker_of(request), limits.HINTS_PER_HOUR)
        return await practice.hint(body, viewer)

    return router
