"""Connections that are dropped while idle, and connections through a pooler."""

import asyncio
import os
import shutil
from urllib.parse import urlsplit

import pytest
from sqlalchemy import text

from benchmarks.faults.services import Service, free_port
from mahjong_server.infra.storage import engines
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.ops.backups.backup import back_up
from tests.harness.databases import execute, new_postgres_database
from tests.harness.relay import Relay
from tests.harness.servers import ThreadServer
from tests.harness.waiting import eventually, missing

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'idle'"


def through(address, url, query=""):
    parts = urlsplit(url)
    login, at, _ = parts.netloc.rpartition("@")
    return parts._replace(netloc=f"{login}{at}{address}", query=query).geturl()


async def backend_of(database):
    async with database.write() as connection:
        return await connection.scalar(text("SELECT pg_backend_pid()"))


def test_connections_that_postgres_has_closed_are_replaced_unnoticed(postgres_url, monkeypatch):
    monkeypatch.setattr(engines, "_PING_AFTER_S", 3600)
    database = Database(urlsplit(postgres_url)._replace(query="application_name=idle").geturl())

    def drop_them():
        assert execute(postgres_url, text(f"SELECT pg_terminate_backend(pid) {OTHERS}"))
        eventually(lambda: not execute(postgres_url, text(f"SELECT 1 {OTHERS}")))

    async def ask_around_a_drop():
        before = await asyncio.gather(*(backend_of(database) for _ in range(3)))
        await asyncio.to_thread(drop_them)
        assert {await backend_of(database) for _ in range(4)}.isdisjoint(before)
        await database.close()

    asyncio.run(ask_around_a_drop())


def test_a_connection_that_a_firewall_has_forgotten_is_replaced(postgres_url, running, monkeypatch):
    monkeypatch.setattr(engines, "_PING_AFTER_S", -1)
    monkeypatch.setattr(engines, "_PING_TIMEOUT_S", 0.2)
    relay = running(Relay(urlsplit(postgres_url).port or 5432))
    database = Database(through(relay.address, postgres_url))

    async def ask_around_a_silence():
        before = await backend_of(database)
        relay.forget()
        assert await backend_of(database) != before
        await database.close()

    asyncio.run(ask_around_a_silence())


@pytest.fixture
def pooled_url(tmp_path_factory, running):
    """Through PgBouncer in transaction mode, which changes session as often as it can."""
    program = shutil.which("pgbouncer") or missing("pgbouncer is not installed")
    with new_postgres_database() as url:
        parts, port = urlsplit(url), free_port()
        password = f"password={parts.password}" if parts.password else ""
        settings = tmp_path_factory.mktemp("pooler") / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host={parts.hostname} port={parts.port or 5432} "
            f"user={parts.username} {password}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
            "server_reset_query_always = 1\n",
            encoding="utf-8",
        )
        not_root = ["-u", "nobody"] if os.geteuid() == 0 else []
        running(Service([program, *not_root, str(settings)], port))
        yield through(f"127.0.0.1:{port}", url, "pgbouncer=true&connection_limit=1")


@pytest.mark.slow
def test_a_transaction_pooler_migrates_serves_and_backs_up(
    pooled_url, stock_deals, clock, running, tmp_path
):
    asyncio.run(migrate(pooled_url))
    stock_deals(pooled_url)
    assert execute(pooled_url, text("SHOW statement_timeout")) == [("15s",)]
    server = running(ThreadServer(clock, database_url=pooled_url))
    for name in ["East", "South"]:
        player = server.join(name)
        player.play(player.daily(), clock, 60_000)
    assert server.standing() == ["East", "South"]
    asyncio.run(back_up(pooled_url, tmp_path / "backup.gz"))
    assert (tmp_path / "backup.gz").stat().st_size
