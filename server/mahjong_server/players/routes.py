from fastapi import APIRouter, Request

from mahjong_protocol.players import Join, Joined, Me, SignedIn, SignIn
from mahjong_server.players.accounts import Accounts
from mahjong_server.players.bearer import Member
from mahjong_server.rate_limits import HourlyLimit


def player_routes(accounts: Accounts, signups_per_hour: int) -> APIRouter:
    router = APIRouter(tags=["Players"])
    signups = HourlyLimit(signups_per_hour, "sign-ups from this address")

    @router.post("/players", status_code=201)
    async def join(body: Join, request: Request) -> Joined:
        """Join with only a name. The recovery code is shown this once."""
        await signups.spend(request.client.host if request.client else "")
        return await accounts.join(body.name)

    @router.post("/sessions", status_code=201)
    async def sign_in(body: SignIn) -> SignedIn:
        """Get a token for another machine."""
        return await accounts.sign_in(body.name, body.recovery_code)

    @router.get("/me")
    async def me(player: Member) -> Me:
        """Whose token this is."""
        return Me(name=player.name)

    return router
