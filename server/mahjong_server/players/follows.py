"""Whom a player follows."""

from contextlib import suppress

from sqlalchemy import ColumnElement, delete, func, insert, select

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.schema import follows, players
from mahjong_server.players.service import Player, player_named

MOST_FOLLOWED = 200


def followed_by(player_id: int) -> ColumnElement[bool]:
    return players.c.id.in_(select(follows.c.followed_id).where(follows.c.follower_id == player_id))


class FollowService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, player: Player) -> list[str]:
        query = select(players.c.name).where(followed_by(player.id)).order_by(players.c.name_key)
        async with self._database.read() as connection:
            return list(await connection.scalars(query))

    async def follow(self, player: Player, name: str) -> None:
        with suppress(AlreadyWritten):
            async with self._database.write() as connection:
                other = await player_named(connection, name)
                if other.id == player.id:
                    raise Problem(Code.INVALID_REQUEST, "You cannot follow yourself.")
                await connection.execute(
                    insert(follows).values(follower_id=player.id, followed_id=other.id)
                )
                count = select(func.count()).where(follows.c.follower_id == player.id)
                if (await connection.execute(count)).scalar_one() > MOST_FOLLOWED:
                    raise Problem(Code.TOO_MANY, f"You can follow at most {MOST_FOLLOWED} players.")

    async def unfollow(self, player: Player, name: str) -> None:
        async with self._database.write() as connection:
            other = await player_named(connection, name)
            await connection.execute(
                delete(follows).filter_by(follower_id=player.id, followed_id=other.id)
            )
