"""The scripts that the compose services run."""

import os
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from deploy import nightly_backup

DEPLOY = Path(__file__).parents[2] / "deploy"

posix_only = pytest.mark.skipif(os.name != "posix", reason="it runs in a Linux container")


def start_with_password(folder):
    """What the command that it starts finds as the password."""
    folder.mkdir(exist_ok=True)
    script = ["sh", DEPLOY / "with-password.sh", folder, str(os.getuid())]
    return subprocess.check_output([*script, "cat", folder / "password"], text=True)


@posix_only
def test_each_host_gets_a_password_of_its_own_and_keeps_it(tmp_path):
    password = start_with_password(tmp_path / "one")
    assert re.fullmatch("[0-9a-f]{48}", password)
    assert start_with_password(tmp_path / "one") == password
    assert start_with_password(tmp_path / "other") != password


@posix_only
def test_the_servers_get_the_password_in_a_file_that_nobody_else_can_read(tmp_path):
    password = start_with_password(tmp_path / "secrets")
    assert (tmp_path / "secrets/pgpass").read_text() == f"*:*:*:*:{password}\n"
    assert {file.stat().st_mode & 0o777 for file in (tmp_path / "secrets").iterdir()} == {0o600}


@pytest.mark.parametrize(
    ("taken", "now", "due"),
    [
        ("2026-03-01 04:05", "2026-03-02 03:59", False),
        ("2026-03-01 04:05", "2026-03-02 04:00", True),
        ("2026-03-02 04:05", "2026-03-02 23:00", False),
        ("2026-02-27 04:05", "2026-03-02 01:00", True),
        ("2026-03-28 04:05", "2026-03-29 04:00", True),  # The clocks went forward.
        ("2026-10-24 04:05", "2026-10-25 03:30", False),  # The clocks went back.
    ],
)
def test_a_backup_is_due_once_a_night_by_the_local_clock(taken, now, due):
    taken, now = (
        datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Berlin"))
        for text in (taken, now)
    )
    assert nightly_backup.is_due(taken.astimezone(UTC), now) is due


def is_healthy(folder):
    check = [sys.executable, DEPLOY / "nightly_backup.py", folder, "--check"]
    return subprocess.run(check, capture_output=True).returncode == 0


def test_a_night_adds_one_backup_and_the_oldest_goes(tmp_path, sqlite_url, monkeypatch):
    monkeypatch.setenv("MAHJONG_DATABASE_URL", sqlite_url)
    folder = tmp_path / "backups"
    folder.mkdir()
    oldest, older = (folder / f"mahjong-race-2001010{day}T040000.000000Z.jsonl.gz" for day in "12")
    oldest.touch()
    older.touch()
    tonight = datetime.now(UTC)

    nightly_backup.back_up_if_due(folder, 2, tonight)
    nightly_backup.back_up_if_due(folder, 2, tonight)  # As after a restart.

    kept, new = sorted(folder.glob("*.gz"))
    assert kept == older
    assert new.stat().st_size
    assert is_healthy(folder)


@posix_only
def test_a_failed_backup_stays_due_and_shows_as_unhealthy(tmp_path, monkeypatch):
    now = datetime.now(UTC)
    with monkeypatch.context() as broken:
        broken.setattr(sys, "executable", "false")
        nightly_backup.back_up_if_due(tmp_path, 7, now)
    assert nightly_backup.is_due(nightly_backup.last_taken(tmp_path), now)
    assert not is_healthy(tmp_path)
