from fastapi import APIRouter, Request, Response

from mahjong_protocol.players import (
    Join,
    Joined,
    LinkCode,
    Linked,
    Me,
    SignedIn,
    SignIn,
    SignInByLink,
    WhoAsks,
)
from mahjong_server.infra import limits
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.rate_limits import RateLimits, address_of
from mahjong_server.infra.session_cookie import set_cookie
from mahjong_server.players.bearer import Member, MembersToken, Visitor
from mahjong_server.players.devices import device_name
from mahjong_server.players.service import PlayerService


def player_routes(accounts: PlayerService, rates: RateLimits, signups_per_hour: int) -> APIRouter:
    router = APIRouter(tags=["Players"])

    @router.post("/players", status_code=201)
    async def join(body: Join, request: Request) -> Joined:
        """Join with only a name. The recovery code is shown this once."""
        await rates.spend("sign-ups from this address", address_of(request), signups_per_hour)
        return await accounts.join(body.name, body.invite, body.bot, _device(request))

    @router.post("/sessions", status_code=201)
    async def sign_in(body: SignIn, request: Request) -> SignedIn:
        """Get a token for another machine."""
        await rates.spend("sign-ins", address_of(request), limits.SIGN_INS_PER_HOUR)
        # By address and not by name, or anyone could lock a player out.
        guesses = "wrong recovery codes", address_of(request), limits.WRONG_CODES_PER_HOUR
        await rates.require_room(*guesses)
        try:
            return await accounts.sign_in(body.name, body.recovery_code, _device(request))
        except Problem:
            await rates.spend(*guesses)
            raise

    @router.post("/me/link-code", status_code=201)
    async def new_link_code(player: Member, token: MembersToken) -> LinkCode:
        """A short code with which one more device can sign in, for a few minutes."""
        await rates.spend("link codes", player.id, limits.LINK_CODES_PER_HOUR)
        return await accounts.new_link_code(token)

    @router.post("/sessions/linked", status_code=201)
    async def sign_in_by_link(body: SignInByLink, request: Request) -> Linked:
        """Get a token with a code from a device that is signed in, or from the server's host."""
        # Counted before the answer is known, or guesses sent together would all get through.
        await rates.spend("tries at link codes", address_of(request), limits.LINK_TRIES_PER_HOUR)
        return await accounts.sign_in_by_link(body.code, _device(request))

    @router.get("/me")
    async def me(player: Member) -> Me:
        """Whose token this is."""
        return Me(name=player.name)

    @router.put("/me/cookie", status_code=204)
    async def keep_in_cookie(token: MembersToken, request: Request, response: Response) -> None:
        """Sign this browser in: the token goes into a cookie, which then stands for it."""
        set_cookie(request, response, token)

    @router.get("/visitor")
    async def who_asks(player: Visitor, response: Response) -> WhoAsks:
        """Who is asking, if anyone, and what joining needs."""
        response.headers["Cache-Control"] = "no-store"
        return WhoAsks(name=player.name if player else None, invite_needed=accounts.is_invite_only)

    return router


def _device(request: Request) -> str | None:
    return device_name(request.headers.get("User-Agent", ""))
