"""Routes for the server's health, metrics and version."""

from importlib.metadata import version
from secrets import compare_digest
from typing import Annotated

from fastapi import APIRouter, Header, Response
from prometheus_client import CONTENT_TYPE_LATEST
from sqlalchemy import select

from mahjong_protocol import API_PREFIX
from mahjong_protocol.problems import Code
from mahjong_protocol.server_info import ServerInfo
from mahjong_server.infra import metrics
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.identity import ServerIdentity
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import dailies

VERSION = version("mahjong-race")


def status_routes(
    database: Database, identity: ServerIdentity, clock: Clock, settings: Settings
) -> APIRouter:
    router = APIRouter(tags=["Server"])

    @router.get("/healthz")
    async def health() -> dict[str, str]:
        """200 when the database answers."""
        async with database.read() as connection:
            await connection.execute(select(dailies.c.id).limit(1))
        return {"status": "ok"}

    @router.get("/metrics", include_in_schema=False)
    def read_metrics(authorization: Annotated[str, Header()] = "") -> Response:
        expected = f"Bearer {settings.metrics_token}"
        if settings.metrics_token and not compare_digest(authorization.encode(), expected.encode()):
            raise Problem(Code.UNAUTHORIZED, "Send MAHJONG_METRICS_TOKEN as a bearer token.")
        return Response(metrics.exposition(), media_type=CONTENT_TYPE_LATEST)

    @router.get(f"{API_PREFIX}/server")
    async def server_info() -> ServerInfo:
        """The server's version, time zone, time, name and notice."""
        return ServerInfo(
            version=VERSION,
            timezone=settings.timezone.key,
            now=to_datetime(clock()),
            name=identity.current.name,
            notice=identity.current.notice,
        )

    return router
