from fastapi import APIRouter, WebSocket

from mahjong_server.infra.sockets import SocketAcceptor
from mahjong_server.play.tables.hall import Hall


def table_routes(hall: Hall, acceptor: SocketAcceptor) -> APIRouter:
    router = APIRouter()

    @router.websocket("/rooms/{code}/table")
    async def stream(websocket: WebSocket, code: str) -> None:
        await hall.serve(await acceptor.accept(websocket), code)

    return router
