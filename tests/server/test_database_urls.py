import asyncio
import socket
import ssl
import struct
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
import trustme
from sqlalchemy import text

from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage import engines
from mahjong_server.infra.storage.database import Database, DatabaseUnavailable
from mahjong_server.infra.storage.migrate import maintain, migrate
from tests.harness.databases import execute
from tests.harness.relay import Relay
from tests.harness.waiting import eventually


def hear_login(listener):
    """As a hosted Postgres would: TLS, then a password, which it refuses."""
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    plain, _ = listener.accept()
    assert plain.recv(8) == struct.pack("!ii", 8, 80877103), "the client asks for TLS"
    plain.sendall(b"S")
    with tls.wrap_socket(plain, server_side=True) as client:
        words = client.recv(4096)[8:-2].decode().split("\0")
        client.sendall(b"R" + struct.pack("!ii", 8, 3))
        password = client.recv(4096)[5:-1].decode()
        refusal = b"SFATAL\0C28P01\0Mpassword authentication failed\0\0"
        client.sendall(b"E" + struct.pack("!i", len(refusal) + 4) + refusal)
    return dict(zip(words[::2], words[1::2], strict=True)) | {"password": password}


@pytest.mark.parametrize(
    ("typed", "password"),
    [("p%40ss%2Fw%25rd", "p@ss/w%rd"), ("p@ss:w+rd", "p@ss:w+rd")],
)
def test_a_hosted_url_logs_in_over_tls_with_its_password_and_never_prints_it(typed, password):
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(20)
        heard = pool.submit(hear_login, listener)
        url = (
            f"postgres://east:{typed}@127.0.0.1:{listener.getsockname()[1]}/mahjong"
            "?sslmode=require&channel_binding=require&options=endpoint%3Dep-1"
        )
        with pytest.raises(StartupError, match="authentication failed") as refused:
            asyncio.run(migrate(url))
    login = {"user": "east", "password": password, "database": "mahjong"}
    assert heard.result().items() >= (login | {"options": "endpoint=ep-1"}).items()
    assert typed not in str(refused.value)
    assert password not in str(refused.value)


@pytest.mark.parametrize(
    "option",
    [
        "sslmode=require",
        "channel_binding=require",
        "ssl=true",
        "sslrootcert=system",
        "requiressl=1",
        "ssl=1",
        "sslmode=no-verify",
    ],
)
def test_a_url_that_asks_for_tls_never_falls_back_to_plain_text(option):
    def decline_tls(listener):
        with listener.accept()[0] as client:
            client.recv(8)
            client.sendall(b"N")
            return client.recv(4096)

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(20)
        sent_in_plain = pool.submit(decline_tls, listener)
        with pytest.raises(StartupError, match="rejected SSL"):
            asyncio.run(migrate(f"postgres://127.0.0.1:{listener.getsockname()[1]}/db?{option}"))
    assert sent_in_plain.result() == b""


def test_libpqs_own_options_are_accepted_and_the_rest_reach_postgres(postgres_url):
    options = (
        "channel_binding=prefer&connect_timeout=15&keepalives=1&keepalives_idle=30"
        "&gssencmode=disable&options=-c%20work_mem%3D7MB&"
    )
    url = urlsplit(postgres_url)._replace(query=options).geturl()
    assert execute(url, text("SHOW work_mem")) == [("7MB",)]


@pytest.mark.parametrize(
    "options",
    [
        "pgbouncer=true&connection_limit=1&pool_timeout=20&schema=public",
        "pgbouncer=false&statement_cache_size=0&pool_max_conns=5&prepareThreshold=0",
        "min_protocol_version=3.0&sslkeylogfile=keys&ApplicationName=race&currentSchema=public",
    ],
)
def test_options_meant_for_other_drivers_do_not_stop_the_start(postgres_url, options):
    url = urlsplit(postgres_url)._replace(query=options).geturl()
    assert execute(url, text("SHOW statement_timeout")) == [("15s",)]


@pytest.mark.parametrize(
    "place",
    ["db.invalid:{port}{path}?", "{path}?port={port}&", "{path}?host=db.invalid&port={port}&"],
)
def test_hostaddr_is_where_it_connects(postgres_url, place):
    parts = urlsplit(postgres_url)
    login, at, _ = parts.netloc.rpartition("@")
    place = place.format(port=parts.port or 5432, path=parts.path)
    url = f"postgres://{login}{at}{place}hostaddr={socket.gethostbyname(parts.hostname)}"
    assert execute(url, text("SELECT current_database()")) == [(parts.path[1:],)]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("require_auth=scram-sha-256", "require_auth. Remove it"),
        ("requirepeer=postgres", "requirepeer. Remove it"),
        ("hostaddr=localhost", "must be an IP address"),
        ("hostaddr=127.0.0.1&sslmode=verify-full", "Remove hostaddr"),
        ("never_heard_of=1", "never_heard_of.* Remove that option"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_named_with_the_fix(postgres_url, options, advice):
    with pytest.raises(StartupError, match=advice):
        asyncio.run(migrate(urlsplit(postgres_url)._replace(query=options).geturl()))


@pytest.mark.parametrize("password", ["hush/hush", "hush#hush", "hush?hush", "[hush]", "1/hush"])
def test_a_password_that_breaks_the_url_is_refused_with_the_fix_and_not_printed(password):
    with pytest.raises(StartupError, match="write / as %2F") as refused:
        asyncio.run(migrate(f"postgres://localhost:{password}@127.0.0.1/mahjong"))
    assert "hush" not in str(refused.value)


def test_a_host_that_never_answers_is_given_up_on():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgres://127.0.0.1:{silent.getsockname()[1]}/db?connect_timeout=1"
        with pytest.raises(StartupError, match="did not answer in time"):
            asyncio.run(migrate(url))


class FreezingRelay(Relay):
    is_frozen = False

    def _rewrite(self, request):
        return b"" if self.is_frozen else request


def test_a_postgres_that_hangs_fails_the_query_and_is_used_again_when_it_wakes(
    postgres_url, running, monkeypatch
):
    monkeypatch.setattr(engines, "_COMMAND_TIMEOUT_S", 1)
    parts = urlsplit(postgres_url)
    relay = running(FreezingRelay(parts.port or 5432))
    login, at, _ = parts.netloc.rpartition("@")
    database = Database(parts._replace(netloc=f"{login}{at}{relay.address}").geturl())

    async def ask():
        async with database.write() as connection:
            return await connection.scalar(text("SELECT 1"))

    async def hang_and_wake():
        await ask()
        relay.is_frozen = True
        with pytest.raises(DatabaseUnavailable, match="did not answer in time"):
            await ask()
        relay.is_frozen = False
        assert await ask() == 1
        await database.close()

    asyncio.run(hang_and_wake())


def test_a_statement_that_is_given_up_on_stops_in_postgres_too(postgres_url, monkeypatch):
    monkeypatch.setattr(engines, "_COMMAND_TIMEOUT_S", 0.3)
    sleepers = text(
        "SELECT 1 FROM pg_stat_activity "
        "WHERE datname = current_database() AND wait_event = 'PgSleep'"
    )
    with pytest.raises(DatabaseUnavailable):
        execute(postgres_url, text("SELECT pg_sleep(60)"))
    eventually(lambda: not execute(postgres_url, sleepers))


def test_a_sqlite_that_is_too_old_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(engines.sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StartupError, match=r"needs 3\.35"):
        Database(f"sqlite:///{tmp_path}/old.db")


def test_migrations_and_backups_outlast_every_time_limit(postgres_url, monkeypatch):
    def slowly(connection):
        return connection.scalar(text("SELECT 1 FROM pg_sleep(0.6)"))

    monkeypatch.setattr(engines, "_COMMAND_TIMEOUT_S", 0.1)
    url = urlsplit(postgres_url)._replace(query="statement_timeout=500").geturl()
    assert asyncio.run(maintain(url, slowly, writes=False)) == 1
