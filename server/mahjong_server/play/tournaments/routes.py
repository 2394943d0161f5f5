from fastapi import APIRouter, WebSocket

from mahjong_protocol.tournaments import CreateTournament, TournamentDetails, TournamentList
from mahjong_server.infra import limits
from mahjong_server.infra.rate_limits import RateLimits
from mahjong_server.infra.sockets import SocketAcceptor
from mahjong_server.play.tournaments.connections import TournamentConnections
from mahjong_server.play.tournaments.service import TournamentService
from mahjong_server.play.tournaments.views import TournamentViews
from mahjong_server.players.bearer import Member, Visitor


def tournament_routes(
    service: TournamentService,
    views: TournamentViews,
    connections: TournamentConnections,
    rates: RateLimits,
    acceptor: SocketAcceptor,
) -> APIRouter:
    router = APIRouter(prefix="/tournaments", tags=["Tournaments"])

    @router.post("", status_code=201)
    async def create_tournament(body: CreateTournament, player: Member) -> TournamentDetails:
        """Its creator is not entered until they join."""
        await rates.spend("new tournaments", player.id, limits.TOURNAMENTS_PER_HOUR)
        return await views.details(await service.create(player, body), player)

    @router.get("")
    async def list_tournaments(viewer: Visitor, before: str | None = None) -> TournamentList:
        """Public tournaments, and those that the asker created or entered."""
        return await views.listed(viewer, before)

    @router.get("/{code}")
    async def get_tournament(code: str, viewer: Visitor) -> TournamentDetails:
        """A tournament and its whole standings, by its code in any case."""
        return await views.details(code, viewer)

    @router.post("/{code}/join")
    async def join_tournament(code: str, player: Member) -> TournamentDetails:
        """Enter, or come back. Entrants are dealt in while they hold its socket open."""
        await rates.spend("entries", player.id, limits.TOURNAMENT_ENTRIES_PER_HOUR)
        await service.join(player, code)
        return await views.details(code, player)

    @router.post("/{code}/leave")
    async def leave_tournament(code: str, player: Member) -> TournamentDetails:
        """Be dealt in no more. Whoever has raced keeps their points."""
        await service.leave(player, code)
        return await views.details(code, player)

    @router.post("/{code}/cancel")
    async def cancel_tournament(code: str, player: Member) -> TournamentDetails:
        """For its creator or an admin."""
        await service.cancel(player, code)
        return await views.details(code, player)

    @router.websocket("/{code}/stream")
    async def stream(websocket: WebSocket, code: str) -> None:
        await connections.serve(await acceptor.accept(websocket), code)

    return router
