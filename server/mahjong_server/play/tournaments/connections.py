"""Subscribing sockets to their tournaments' feeds."""

from sqlalchemy import exists, select

from mahjong_protocol.tournaments import MOST_ENTRANTS
from mahjong_server.infra.storage.schema import entrants, rooms
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.connections import RoomConnections
from mahjong_server.play.rooms.queries import RoomRow, find_room
from mahjong_server.play.tournaments.feed import TournamentFeed
from mahjong_server.play.tournaments.queries import find_tournament, with_code


class TournamentConnections(RoomConnections[TournamentFeed]):
    _FULL = "Too many are watching this tournament."

    async def _find(
        self, connection: Transaction, code: str, player_id: int | None
    ) -> tuple[RoomRow, int]:
        row = await find_tournament(connection, with_code(code))
        entry = exists().where(
            entrants.c.tournament_id == row.id, entrants.c.player_id == player_id
        )
        reserved = MOST_ENTRANTS if await connection.scalar(select(entry)) else 0
        return await find_room(connection, rooms.c.id == row.room_id), reserved
