"""Routes in which the server speaks of itself."""

from importlib.metadata import version
from zoneinfo import ZoneInfo

from fastapi import APIRouter
from sqlalchemy import select

from mahjong_protocol import API_PREFIX
from mahjong_protocol.server_info import ServerInfo
from mahjong_server.clock import Clock, to_datetime
from mahjong_server.storage.database import Database
from mahjong_server.storage.schema import dailies

VERSION = version("mahjong-race")


def status_routes(database: Database, clock: Clock, zone: ZoneInfo) -> APIRouter:
    router = APIRouter(tags=["Server"])

    @router.get("/healthz")
    async def health() -> dict[str, str]:
        """200 when the database answers."""
        async with database.read() as connection:
            await connection.execute(select(dailies.c.id).limit(1))
        return {"status": "ok"}

    @router.get(f"{API_PREFIX}/server")
    async def server_info() -> ServerInfo:
        """The server's version, time zone and time."""
        return ServerInfo(version=VERSION, timezone=zone.key, now=to_datetime(clock()))

    return router
