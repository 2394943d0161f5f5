"""The name and the notice that the host has given this server."""

from typing import NamedTuple

from sqlalchemy import select

from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import server_texts
from mahjong_server.infra.storage.transaction import Transaction


class Identity(NamedTuple):
    name: str | None = None
    notice: str | None = None

    @property
    def title(self) -> str:
        return self.name or "Mahjong Race"


async def read_identity(connection: Transaction) -> Identity:
    texts = {row.key: row.text for row in await connection.execute(select(server_texts))}
    return Identity(*map(texts.get, Identity._fields))


class ServerIdentity:
    """Every page shows it, so each process keeps a copy, and refreshes that every second."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.current = Identity()

    async def refresh(self) -> None:
        async with self._database.read() as connection:
            self.current = await read_identity(connection)
