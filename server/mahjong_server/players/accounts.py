"""Creating players and recognising them."""

from typing import Any, NamedTuple

from sqlalchemy import Row, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from mahjong_protocol.names import has_control_characters, name_key
from mahjong_protocol.players import Joined, SignedIn
from mahjong_protocol.problems import Code
from mahjong_server.clock import Clock
from mahjong_server.players import credentials
from mahjong_server.problems import Problem
from mahjong_server.storage.database import AlreadyWritten, Database
from mahjong_server.storage.schema import players, tokens


class Player(NamedTuple):
    id: int
    name: str


async def player_named(connection: AsyncConnection, name: str) -> Row[Any]:
    key = "" if has_control_characters(name.strip()) else name_key(name)
    player = (await connection.execute(select(players).filter_by(name_key=key))).first()
    if player is None:
        raise Problem(Code.NO_SUCH_PLAYER, "No player here has that name.")
    return player


class Accounts:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def join(self, name: str) -> Joined:
        code = credentials.new_recovery_code()
        new_player = insert(players).values(
            name=name,
            name_key=name_key(name),
            recovery_hash=credentials.recovery_hash(code),
            created_at=self._clock(),
        )
        try:
            async with self._database.write() as connection:
                inserted = await connection.execute(new_player.returning(players.c.id))
                token = await self._issue_token(connection, inserted.scalar_one())
        except AlreadyWritten:
            raise Problem(Code.NAME_TAKEN, "That name is taken on this server.") from None
        return Joined(name=name, token=token, recovery_code=code)

    async def sign_in(self, name: str, recovery_code: str) -> SignedIn:
        query = select(players.c.id, players.c.name).where(
            players.c.name_key == name_key(name),
            players.c.recovery_hash == credentials.recovery_hash(recovery_code),
        )
        async with self._database.write() as connection:
            player = (await connection.execute(query)).first()
            if player is None:
                raise Problem(Code.WRONG_RECOVERY_CODE, "That name and code do not go together.")
            return SignedIn(name=player.name, token=await self._issue_token(connection, player.id))

    async def holder_of(self, token: str) -> Player | None:
        query = (
            select(players.c.id, players.c.name)
            .join(tokens)
            .where(tokens.c.hash == credentials.token_hash(token))
        )
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        return Player(*row) if row else None

    async def _issue_token(self, connection: AsyncConnection, player_id: int) -> str:
        token = credentials.new_token()
        await connection.execute(
            insert(tokens).values(
                hash=credentials.token_hash(token), player_id=player_id, created_at=self._clock()
            )
        )
        return token
