from fastapi import APIRouter, WebSocket

from mahjong_server.infra.sockets import SocketAcceptor
from mahjong_server.play.tables.connections import TableConnections


def table_routes(connections: TableConnections, acceptor: SocketAcceptor) -> APIRouter:
    router = APIRouter()

    @router.websocket("/rooms/{code}/table")
    async def stream(websocket: WebSocket, code: str) -> None:
        await connections.serve(await acceptor.accept(websocket), code)

    return router
