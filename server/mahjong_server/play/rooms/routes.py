from fastapi import APIRouter, WebSocket

from mahjong_protocol.rooms import (
    AddBot,
    MoveSeat,
    OpenRoom,
    Room,
    RoomSummary,
    SetOptions,
    SetReady,
)
from mahjong_server.infra import limits
from mahjong_server.infra.rate_limits import RateLimits
from mahjong_server.infra.sockets import SocketAcceptor
from mahjong_server.play.rooms.connections import RoomConnections
from mahjong_server.play.rooms.host_controls import HostControls
from mahjong_server.play.rooms.queries import with_code
from mahjong_server.play.rooms.room_feed import RoomFeed
from mahjong_server.play.rooms.service import RoomService
from mahjong_server.play.rooms.views import RoomViews
from mahjong_server.players.bearer import Member, Visitor


def room_routes(
    service: RoomService,
    host_controls: HostControls,
    views: RoomViews,
    connections: RoomConnections[RoomFeed],
    rates: RateLimits,
    acceptor: SocketAcceptor,
) -> APIRouter:
    router = APIRouter(prefix="/rooms", tags=["Rooms"])

    @router.post("", status_code=201)
    async def open_room(body: OpenRoom, player: Member) -> Room:
        """Open a room, as its host."""
        await rates.spend("new rooms", player.id, limits.ROOMS_PER_HOUR)
        return await get_room(await service.open(player, body.game, body.public, body.options))

    @router.get("")
    async def list_rooms(viewer: Visitor) -> list[RoomSummary]:
        """The asker's own rooms, and then public ones."""
        return await views.listed(viewer)

    @router.get("/{code}")
    async def get_room(code: str) -> Room:
        """A room, by its code in any case."""
        return (await views.of(with_code(code))).room

    @router.post("/{code}/join")
    async def join_room(code: str, player: Member) -> Room:
        await service.join(player, code)
        return await get_room(code)

    @router.post("/{code}/ready")
    async def set_ready(code: str, body: SetReady, player: Member) -> Room:
        """The countdown begins when every member is ready."""
        await service.set_ready(player, code, body.ready)
        return await get_room(code)

    @router.post("/{code}/start")
    async def start_round(code: str, player: Member) -> Room:
        """For the host: begin with those who are ready."""
        await service.start(player, code)
        return await get_room(code)

    @router.post("/{code}/options")
    async def set_options(code: str, body: SetOptions, player: Member) -> Room:
        """For the host, between games. The others must then say again that they are ready."""
        await host_controls.set_options(player, code, body.options)
        return await get_room(code)

    @router.post("/{code}/seats")
    async def move_seat(code: str, body: MoveSeat, player: Member) -> Room:
        """For the host, between games: a member swaps with whoever is in that seat."""
        await host_controls.move_seat(player, code, body.name, body.seat)
        return await get_room(code)

    @router.post("/{code}/bots")
    async def add_bot(code: str, body: AddBot, player: Member) -> Room:
        """For the host: seat a bot, which is always ready."""
        await host_controls.add_bot(player, code, body.level, body.seat)
        return await get_room(code)

    @router.delete("/{code}/bots")
    async def remove_bot(code: str, name: str, player: Member) -> Room:
        await host_controls.remove_bot(player, code, name)
        return await get_room(code)

    @router.post("/{code}/leave", status_code=204)
    async def leave_room(code: str, player: Member) -> None:
        await service.leave(player, code)

    @router.websocket("/{code}/stream")
    async def stream(websocket: WebSocket, code: str) -> None:
        await connections.serve(await acceptor.accept(websocket), code)

    return router
