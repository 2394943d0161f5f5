"""Outages of a real database, under servers whose clock the test turns."""

import sqlite3
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
from sqlalchemy import func, select

from mahjong_server.infra import outage_monitor
from mahjong_server.infra.storage.database import DatabaseUnavailable
from mahjong_server.infra.storage.move_log import MoveLog
from mahjong_server.infra.storage.schema import outages, processes
from tests.harness.databases import execute
from tests.harness.relay import Relay
from tests.harness.servers import ThreadServer
from tests.harness.waiting import eventually

NEVER_S = 3_600


@pytest.fixture(autouse=True)
def _no_outage_by_chance(monkeypatch):
    """A busy machine must not pass for an outage, which would swallow a turn of the clock."""
    monkeypatch.setattr(outage_monitor, "LATE_S", NEVER_S)
    monkeypatch.setattr(outage_monitor, "STALLED_S", NEVER_S)


@contextmanager
def write_lock(sqlite_url):
    with closing(sqlite3.connect(sqlite_url.removeprefix("sqlite:///"), timeout=20)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def outage_count(url):
    return execute(url, select(func.count()).select_from(outages))[0][0]


def until_all_have_pulsed(url, clock):
    oldest = select(func.min(processes.c.stored_until))
    eventually(lambda: execute(url, oldest) == [(clock(),)])


class FragileServer(ThreadServer):
    """It can lose its database: SQLite to another writer's lock, and Postgres to a cut."""

    def __init__(self, clock, url, monkeypatch):
        self._clock, self._url, self._monkeypatch, self._relay = clock, url, monkeypatch, None
        monkeypatch.setattr(outage_monitor, "PULSE_S", 0.05)
        monkeypatch.setattr("mahjong_server.infra.background._PAUSE_S", 0.05)
        monkeypatch.setattr("mahjong_server.play.rooms.polling.PollingLoop.poll_s", 0.05)
        if url.startswith("postgres"):
            self._relay = Relay(port := urlsplit(url).port)
            url = url.replace(f":{port}/", f":{self._relay.address.split(':')[1]}/")
        super().__init__(clock, database_url=url, review_rate=0)

    @contextmanager
    def without_database(self):
        until_all_have_pulsed(self._url, self._clock)
        before = outage_count(self._url)
        with self._cut() if self._relay else self._locked():
            yield
        eventually(lambda: outage_count(self._url) > before)

    def stop(self):
        super().stop()
        if self._relay:
            self._relay.stop()

    @contextmanager
    def _cut(self):
        share_commit, refused = MoveLog.share_commit, []

        async def noting_refusals(log, work):
            try:
                return await share_commit(log, work)
            except DatabaseUnavailable:
                refused.append(work)
                raise

        self._monkeypatch.setattr(MoveLog, "share_commit", noting_refusals)
        self._relay.cut()
        yield
        eventually(lambda: refused)  # A cut that no pulse has met is no outage.
        self._relay.mend()

    @contextmanager
    def _locked(self):
        def pulses():
            return execute(self._url, select(processes.c.pulses))[0][0]

        with write_lock(self._url):
            self._monkeypatch.setattr(outage_monitor, "LATE_S", 0)
            yield
        first = pulses()
        eventually(lambda: pulses() > first)
        self._monkeypatch.setattr(outage_monitor, "LATE_S", NEVER_S)


@pytest.fixture
def fragile_server(database_url, clock, running, monkeypatch):
    return running(FragileServer(clock, database_url, monkeypatch))
