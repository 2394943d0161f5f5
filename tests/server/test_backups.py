import asyncio
import errno
import gzip
import io
import os
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

import pytest
from sqlalchemy import delete, insert, select, text

from mahjong_server import cli
from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage import migrate as migrations
from mahjong_server.infra.storage.schema import dailies, metadata, players, results
from mahjong_server.ops.backups import backup, restore, tables
from tests.harness.databases import execute, in_database, new_postgres_database
from tests.harness.servers import ThreadServer

GIVING_UP = ["a1b1", "resign"]
AWKWARD = {
    bool: [True, False, True],
    date: [date(2024, 2, 29), date(1, 1, 1), date(2026, 12, 31)],
    dict: [{"z": [1, 2.0, None], "a": "李雷\n"}, "text", None],
    float: [0.1 + 0.2, -1e-300, 25.0],
    str: ['李雷 "🀄"\\\n\u2028', "007", ""],
}


def awkward_rows(table):
    """Whatever the schema, since the first row of a table refers to the first of another."""

    def value(column, row):
        if column.nullable and row == 2:
            return None
        if column.type.python_type is int:
            is_big = str(column.type) == "BIGINT" and not column.foreign_keys
            return 2**53 + row if is_big and not column.primary_key else row + 1
        return AWKWARD[dict if str(column.type) == "JSON" else column.type.python_type][row]

    return [{column.name: value(column, row) for column in table.columns} for row in range(3)]


def fill(url):
    async def work(connection):
        for table in metadata.sorted_tables:
            await connection.execute(insert(table), awkward_rows(table))

    in_database(url, work)


def contents(url):
    """As text, so that 1, 1.0 and True all differ."""

    async def work(connection):
        return {
            table.name: sorted(map(repr, await connection.execute(select(table))))
            for table in metadata.sorted_tables
        }

    return in_database(url, work)


def resealed(archive, old, new):
    """Changed, with a digest that agrees."""
    lines = gzip.decompress(archive).replace(old, new, 1).splitlines(keepends=True)
    body = b"".join(lines[:-1])
    return gzip.compress(body + b'{"sha256":"%s"}\n' % sha256(body).hexdigest().encode())


@pytest.fixture
def command(monkeypatch):
    def run(url, *arguments):
        monkeypatch.setenv("MAHJONG_DATABASE_URL", url)
        cli.main([str(argument) for argument in arguments])

    return run


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A folder with a full database and its backup, made once."""
    folder = tmp_path_factory.mktemp("source")
    asyncio.run(migrations.migrate(url := f"sqlite:///{folder}/source.db"))
    fill(url)
    asyncio.run(backup.back_up(url, folder / "backup.jsonl.gz"))
    return folder


@pytest.fixture
def archive(source, tmp_path):
    return Path(shutil.copy(source / "backup.jsonl.gz", tmp_path))


@pytest.fixture
def release_next_schema(tmp_path, monkeypatch):
    def release():
        statement = "ALTER TABLE players RENAME COLUMN name TO nickname"
        scripts = shutil.copytree(str(files("mahjong_migrations")), tmp_path / "scripts")
        (scripts / "versions" / "next.py").write_text(
            "from alembic import op\n"
            f"revision, down_revision = 'next', {migrations.known_revisions()[0]!r}\n"
            f"def upgrade(): op.execute({statement!r})\n"
        )
        monkeypatch.setattr(migrations, "_SCRIPTS", str(scripts))

    return release


def test_every_value_survives_a_move_to_postgres_and_back(
    command, sqlite_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(tables, "BATCH_ROWS", 2)
    monkeypatch.setattr("mahjong_server.ops.backups.restore.BATCH_ROWS", 2)
    fill(sqlite_url)
    before, file, back = contents(sqlite_url), tmp_path / "move", f"sqlite:///{tmp_path}/back.db"
    with new_postgres_database() as postgres:
        for source, target in [(sqlite_url, postgres), (postgres, back)]:
            command(source, "backup", file)
            command(target, "restore", file)
            # Announcing begins afresh, and this backup is now the last on both sides.
            changed = {"announcer": [], "last_backup": contents(source)["last_backup"]}
            assert contents(target) == before | changed


def test_a_restored_server_keeps_its_deal_and_players_and_takes_new_ones(
    command, sqlite_url, postgres_url, clock, running, tmp_path
):
    old = running(ThreadServer(clock, database_url=sqlite_url))
    east = old.join("East")
    east.play(east.daily(), clock, 1_000, GIVING_UP)
    command(sqlite_url, "backup", tmp_path / "move")
    command(postgres_url, "restore", tmp_path / "move")
    east.server = new = running(ThreadServer(clock, database_url=postgres_url))
    assert new.today() == old.today()
    assert not east.daily()["ranked"]
    south = new.join("South")
    south.play(south.daily(), clock, 2_000, GIVING_UP)
    assert sorted(new.standing()) == ["East", "South"]


@pytest.mark.parametrize(("database", "crowd"), [("sqlite_url", 200), ("postgres_url", 4)])
@pytest.mark.slow
def test_finishes_during_a_backup_all_land_and_stay_out_of_its_snapshot(
    request, command, clock, running, tmp_path, monkeypatch, database, crowd
):
    url = request.getfixturevalue(database)
    server = running(ThreadServer(clock, database_url=url, signups_per_hour=0))

    def start(number):
        return (player := server.join(f"Player {number}")), player.daily()

    def finish(racer):
        player, run = racer
        with player.stream(run) as stream:
            stream.burst(GIVING_UP)
            return stream.until("result")["status"]

    def interrupted_batches(connection, table):
        for batch in tables.batches_of(connection, table):
            if table.name == "players" and batch.rows:
                assert list(pool.map(finish, racers)) == ["ranked"] * crowd
            yield batch

    monkeypatch.setattr(backup, "batches_of", interrupted_batches)
    with ThreadPoolExecutor(16) as pool:
        racers = list(pool.map(start, range(crowd)))
        command(url, "backup", tmp_path / "busy")
    assert server.board()["total"] == crowd
    command(copy := f"sqlite:///{tmp_path}/copy.db", "restore", tmp_path / "busy")
    counts = {name: len(rows) for name, rows in contents(copy).items()}
    assert (counts["runs"], counts["moves"], counts["results"]) == (crowd, 0, 0)


def test_data_is_replaced_only_when_asked(command, archive, database_url):
    command(database_url, "restore", archive)
    whole = contents(database_url)
    execute(database_url, delete(results))
    changed = contents(database_url)
    with pytest.raises(SystemExit, match=r"already holds data.*--overwrite"):
        command(database_url, "restore", archive)
    assert contents(database_url) == changed
    command(database_url, "restore", archive, "--overwrite")
    assert contents(database_url) == whole != changed


def test_a_server_that_only_dealt_a_day_is_restored_over_once_it_has_stopped(
    command, archive, database_url, start_server
):
    server = start_server()
    with pytest.raises(SystemExit, match="Stop the server"):
        command(database_url, "restore", archive, "--overwrite")
    server.stop()
    assert set(execute(database_url, select(dailies.c.day))) == {(date(2026, 3, 2),)}
    command(database_url, "restore", archive)
    assert {day for (day,) in execute(database_url, select(dailies.c.day))} == set(AWKWARD[date])


def test_another_programs_table_is_neither_saved_nor_dropped(command, sqlite_url, tmp_path):
    execute(sqlite_url, text("CREATE TABLE wiki AS SELECT 'a page' AS page"))
    command(sqlite_url, "backup", tmp_path / "ours")
    command(sqlite_url, "restore", tmp_path / "ours", "--overwrite")
    assert b"wiki" not in gzip.decompress((tmp_path / "ours").read_bytes())
    assert execute(sqlite_url, text("SELECT page FROM wiki")) == [("a page",)]


def test_a_bad_archive_says_why_and_makes_no_database(command, source, archive, tmp_path):
    good = archive.read_bytes()
    plain = gzip.decompress(good)
    for content, cause in [
        (good[: len(good) // 2], "cut off"),
        (good[:-1], "cut off"),
        (gzip.compress(plain[: plain.rindex(b"{")]), "cut off"),
        (good[:-8] + bytes(8), "damaged"),
        (gzip.compress(plain.replace(b"007", b"008")), "altered"),
        (good + good, "altered"),
        (resealed(good, b'"version":1', b'"version":2'), r"newer release \(format 2"),
        (resealed(good, b'"revision":"', b'"revision":"9'), r"newer release \(schema 9"),
        (b"", "not a file made by"),
        ((source / "source.db").read_bytes(), "not a file made by"),
    ]:
        archive.write_bytes(content)
        with pytest.raises(SystemExit, match=f"{cause}.*Nothing was changed"):
            command(f"sqlite:///{tmp_path}/new.db", "restore", archive)
    assert not list(tmp_path.glob("new.db*"))


def test_a_restore_that_fails_part_way_leaves_the_old_data(command, archive, database_url):
    execute(database_url, insert(players).values(awkward_rows(players)[1]))
    before = contents(database_url)
    archive.write_bytes(resealed(archive.read_bytes(), b'"table":"results"', b'"table":"other"'))
    with pytest.raises(SystemExit, match='"other" does not fit'):
        command(database_url, "restore", archive, "--overwrite")
    assert contents(database_url) == before


def test_an_archive_that_was_unpacked_still_restores(command, archive, sqlite_url):
    archive.write_bytes(gzip.decompress(archive.read_bytes()))
    command(sqlite_url, "restore", archive)
    assert len(execute(sqlite_url, select(players))) == 3


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_later_release_loads_an_archive_then_migrates_it(
    command, archive, release_next_schema, tmp_path, kind
):
    def restored_names(url):
        command(url, "restore", archive)
        return [name for (name,) in execute(url, text("SELECT nickname FROM players ORDER BY id"))]

    release_next_schema()
    if kind == "sqlite":
        assert restored_names(f"sqlite:///{tmp_path}/later.db") == AWKWARD[str]
    else:
        with new_postgres_database() as url:
            assert restored_names(url) == AWKWARD[str]


def test_a_folder_keeps_its_newest_backups_and_all_other_files(command, sqlite_url, tmp_path):
    folder, made = tmp_path / "nightly", []
    folder.mkdir()
    (notes := folder / "mahjong-race-before-the-move.jsonl.gz").touch()
    (abandoned := folder / ".mahjong-race-1.jsonl.gz.x.partial").touch()
    os.utime(abandoned, (0, 0))
    for _ in range(3):
        command(sqlite_url, "backup", folder, "--keep", 2)
        made += set(folder.iterdir()) - {notes, *made}
    assert set(folder.iterdir()) == {notes, made[1], made[2]}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_a_backup(source):
    assert (source / "backup.jsonl.gz").stat().st_mode & 0o777 == 0o600


def test_a_backup_that_fails_leaves_the_last_one_and_no_draft(
    command, archive, sqlite_url, tmp_path, monkeypatch
):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = archive.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(SystemExit, match=r"Cannot write.*No space left"):
        command(sqlite_url, "backup", archive)
    assert archive.read_bytes() == before
    assert not list(tmp_path.glob(".*"))


def test_a_backup_needs_a_database_and_overwrites_nothing_else(command, sqlite_url, tmp_path):
    with pytest.raises(SystemExit, match="no database at"):
        command(f"sqlite:///{tmp_path}/mistyped.db", "backup", tmp_path / "backup")
    with pytest.raises(SystemExit, match="is not a backup"):
        command(sqlite_url, "backup", tmp_path / "test.db")
    with pytest.raises(SystemExit, match="Name a folder"):
        command(sqlite_url, "backup", tmp_path / "test.db", "--keep", 1)


def test_progress_is_drawn_only_on_a_terminal(command, archive, tmp_path, monkeypatch):
    url = f"sqlite:///{tmp_path}/new.db"
    monkeypatch.setattr(sys, "stderr", screen := io.StringIO())
    screen.isatty = lambda: True
    command(url, "restore", archive)
    command(url, "backup", archive)
    for doing in ["Checking", "Restoring", "Backing up"]:
        assert f"{doing}: 100%" in screen.getvalue()
    monkeypatch.setattr(sys, "stderr", log := io.StringIO())
    command(url, "backup", archive)
    assert log.getvalue() == ""


def test_sqlite_is_copied_before_a_migration_and_only_then(
    sqlite_url, release_next_schema, tmp_path
):
    asyncio.run(migrations.migrate(sqlite_url))
    assert not list(tmp_path.glob("*.schema-*"))
    copy = tmp_path / f"test.db.schema-{migrations.known_revisions()[0]}"
    release_next_schema()
    with closing(sqlite3.connect(tmp_path / "test.db")) as bystander:
        bystander.execute("SELECT * FROM players")  # So that new rows stay in the write-ahead log.
        fill(sqlite_url)
        before = contents(sqlite_url)
        asyncio.run(migrations.migrate(sqlite_url))
    assert len(execute(sqlite_url, text("SELECT nickname FROM players"))) == 3
    assert contents(f"sqlite:///{copy}") == before


def test_sqlite_is_not_migrated_if_it_cannot_be_copied(sqlite_url, release_next_schema, tmp_path):
    (tmp_path / f"test.db.schema-{migrations.known_revisions()[0]}").mkdir()
    release_next_schema()
    with pytest.raises(StartupError, match="was not migrated"):
        asyncio.run(migrations.migrate(sqlite_url))
    assert execute(sqlite_url, text("SELECT name FROM players")) == []


def test_postgres_is_not_told_that_a_restored_table_is_empty(sqlite_url, tmp_path):
    execute(
        sqlite_url, insert(players).values(name="A", name_key="a", recovery_hash="", created_at=0)
    )
    asyncio.run(backup.back_up(sqlite_url, file := tmp_path / "backup.jsonl.gz"))
    sizes = text(
        "SELECT relname, reltuples FROM pg_class WHERE relname IN ('players', 'instances')"
    )
    with new_postgres_database() as url:
        asyncio.run(restore.restore(url, file))
        assert dict(execute(url, sizes)) == {"players": 1, "instances": -1}  # -1 is unknown.
