from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from mahjong_protocol.players import DeleteMe, Session
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.pubsub import ROUNDS, PubSub, room_topic
from mahjong_server.infra.rate_limits import RateLimits
from mahjong_server.infra.session_cookie import forget_cookie
from mahjong_server.infra.storage.database import Database
from mahjong_server.ops.own_data.erasure import erase
from mahjong_server.ops.own_data.export import FORMAT, export_of
from mahjong_server.players import sessions
from mahjong_server.players.bearer import Member, MembersToken
from mahjong_server.players.service import PlayerService


def own_data_routes(
    database: Database, accounts: PlayerService, rates: RateLimits, pubsub: PubSub, clock: Clock
) -> APIRouter:
    router = APIRouter(tags=["Players"])

    @router.get("/me/export")
    async def export_my_data(player: Member, token: MembersToken) -> Response:
        """Everything that is kept about the player, but for secrets, as one JSON file."""
        await rates.spend("exports", player.id, limits.EXPORTS_PER_HOUR)
        export = await export_of(database, player.id, token, clock())
        headers = {
            "Content-Disposition": f'attachment; filename="{FORMAT}.json"',
            "Cache-Control": "no-store",
        }
        return StreamingResponse(export, headers=headers, media_type="application/json")

    # Not DELETE, whose body some proxies and clients drop.
    @router.post("/me/deletion", status_code=204)
    async def delete_me(body: DeleteMe, player: Member) -> None:
        """Delete the player and all of their data, for good. A token alone is not enough."""
        await rates.spend("tries", player.id, limits.WRONG_CODES_PER_HOUR)
        await accounts.require_recovery_code(player, body.recovery_code)
        async with database.write() as connection:
            room_ids = await erase(connection, player.id, clock())
        for topic in [*map(room_topic, room_ids), ROUNDS]:
            pubsub.announce(topic)

    @router.get("/me/sessions")
    async def my_sessions(player: Member, token: MembersToken) -> list[Session]:
        """The player's sign-ins, the oldest first."""
        async with database.read() as connection:
            return await sessions.sessions_of(connection, player.id, token)

    @router.delete("/me/sessions/current", status_code=204)
    async def sign_out(token: MembersToken, request: Request, response: Response) -> None:
        """Revoke this token."""
        forget_cookie(request, response, token)
        async with database.write() as connection:
            await sessions.revoke_token(connection, token)

    @router.delete("/me/sessions/others", status_code=204)
    async def sign_out_elsewhere(player: Member, token: MembersToken) -> None:
        """Revoke every token but this one."""
        async with database.write() as connection:
            await sessions.revoke_others(connection, player.id, token)

    @router.delete("/me/sessions/{session_id}", status_code=204)
    async def revoke_session(session_id: str, player: Member) -> None:
        """Revoke the token of one sign-in."""
        async with database.write() as connection:
            await sessions.revoke_session(connection, player.id, session_id)

    return router
