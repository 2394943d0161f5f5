import asyncio
import os
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from mahjong_server import cli
from mahjong_server.infra.settings import read_settings
from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.infra.storage.schema import metadata
from mahjong_server.ops.serving.process import listen
from tests.harness.databases import execute, in_database, new_postgres_database


def test_the_migrations_build_the_schema_that_the_code_uses(database_url):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), metadata)

    assert in_database(database_url, lambda connection: connection.run_sync(differences)) == []


@pytest.fixture(params=["sqlite", "postgres"])
def blank_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'a new folder' / 'blank.db'}"
    else:
        with new_postgres_database() as url:
            yield url


@pytest.mark.slow
def test_processes_that_start_together_all_migrate(blank_url):
    command = [sys.executable, "-m", "mahjong_server", "migrate"]
    environment = os.environ | {"MAHJONG_DATABASE_URL": blank_url}
    processes = [subprocess.Popen(command, env=environment) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert execute(blank_url, text("SELECT count(*) FROM players")) == [(0,)]


def test_a_database_from_a_newer_release_is_refused(sqlite_url):
    execute(sqlite_url, text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StartupError, match="newer release"):
        asyncio.run(migrate(sqlite_url))


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("MAHJONG_TIMEZONE", "Mars/Olympus", "MAHJONG_TIMEZONE.*IANA"),
        ("MAHJONG_REVIEW_RATE", "-1", "MAHJONG_REVIEW_RATE"),
        ("MAHJONG_DATABASE_URL", "mysql://db", "must look like"),
        ("MAHJONG_DATABASE_URL", f"sqlite:///{__file__}/x.db", "Cannot write to"),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_cause(monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=cause):
        cli.main(["serve", "--port", "0"])


def test_a_time_zone_may_be_typed_loosely(monkeypatch):
    monkeypatch.setenv("MAHJONG_TIMEZONE", " america/new york ")
    assert read_settings().timezone.key == "America/New_York"


def test_a_port_in_use_stops_the_start_with_the_fix():
    with listen("127.0.0.1", 0) as holder, pytest.raises(SystemExit, match=r"in use.*--port"):
        cli.main(["serve", "--port", str(holder.getsockname()[1])])
