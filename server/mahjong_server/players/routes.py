from fastapi import APIRouter, Request

from mahjong_protocol.players import Join, Joined, Me, SignedIn, SignIn
from mahjong_server.infra import limits
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.rate_limits import RateLimits, address_of
from mahjong_server.players.bearer import Member
from mahjong_server.players.service import PlayerService


def player_routes(accounts: PlayerService, rates: RateLimits, signups_per_hour: int) -> APIRouter:
    router = APIRouter(tags=["Players"])

    @router.post("/players", status_code=201)
    async def join(body: Join, request: Request) -> Joined:
        """Join with only a name. The recovery code is shown this once."""
        await rates.spend("sign-ups from this address", address_of(request), signups_per_hour)
        return await accounts.join(body.name, body.invite, body.bot)

    @router.post("/sessions", status_code=201)
    async def sign_in(body: SignIn, request: Request) -> SignedIn:
        """Get a token for another machine."""
        await rates.spend("sign-ins", address_of(request), limits.SIGN_INS_PER_HOUR)
        # By address and not by name, or anyone could lock a player out.
        guesses = "wrong recovery codes", address_of(request), limits.WRONG_CODES_PER_HOUR
        await rates.require_room(*guesses)
        try:
            return await accounts.sign_in(body.name, body.recovery_code)
        except Problem:
            await rates.spend(*guesses)
            raise

    @router.get("/me")
    async def me(player: Member) -> Me:
        """Whose token this is."""
        return Me(name=player.name)

    return router
