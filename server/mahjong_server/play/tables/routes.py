from fastapi import APIRouter, WebSocket

from mahjong_protocol.table_rules import TableRules
from mahjong_server.infra.sockets import SocketAcceptor
from mahjong_server.play.tables.connections import TableConnections
from mahjong_server.play.tables.rules import table_rules


def table_routes(connections: TableConnections, acceptor: SocketAcceptor) -> APIRouter:
    router = APIRouter(tags=["Tables"])

    @router.get("/tables/{game}/rules")
    async def rules_of_table(game: str) -> TableRules:
        """A rule set's options, presets, switches and emotes, and its rules with examples."""
        return table_rules(game)

    @router.websocket("/rooms/{code}/table")
    async def stream(websocket: WebSocket, code: str) -> None:
        await connections.serve(await acceptor.accept(websocket), code)

    return router
