"""Each certified deal is found once, by the real solver, and shared by all tests."""

import asyncio
import os
import pickle
import shutil
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from itertools import count
from types import SimpleNamespace

import pytest
from filelock import FileLock

from mahjong_engine.registry import SOLO_GAMES
from mahjong_server.infra.storage.schema import prepared_deals
from mahjong_server.play.dailies.days import engine_day
from tests.harness.databases import execute

USUAL_DAY = date(2026, 3, 2)


@pytest.fixture(scope="session")
def _shelf(tmp_path_factory):
    folder = tmp_path_factory.getbasetemp()
    return folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder


@pytest.fixture(autouse=True)
def _repeatable_deals(monkeypatch, _shelf):
    """Servers in this process draw the same seeds in every test.

    A few real decks in a hundred end within thirty moves, which would fail tests by chance.
    """
    numbers, races = count(), count()

    async def draw_certified(_, certify, *arguments):
        label = arguments or next(races)
        return await asyncio.to_thread(_certified, _shelf, label, certify, arguments)

    def token_hex(size):
        return sha256(f"test {next(numbers)}".encode()).hexdigest()[: 2 * size]

    monkeypatch.setattr("mahjong_server.play.games.secrets", SimpleNamespace(token_hex=token_hex))
    monkeypatch.setattr("mahjong_server.play.games.draw_certified", draw_certified)
    # Or a test that happened to be slow would go on to search for six more deals.
    monkeypatch.setattr("mahjong_server.play.dailies.service._FIRST_REFILL_S", 3_600)


@pytest.fixture
def stock_deals(_shelf):
    """Prepare a database's next few dailies, so that a server process need search for none."""

    def stock(url):
        today, arguments = datetime.now(UTC).date(), (engine_day(USUAL_DAY), True)
        rows = [
            {"game": game.name, "rules_version": game.rules_version, "day": today + timedelta(days)}
            | _certified(_shelf, arguments, game.certify, arguments)._asdict()
            for game in SOLO_GAMES.values()
            for days in range(-1, 5)  # In any time zone.
        ]
        execute(url, prepared_deals.insert().values(rows))

    return stock


@pytest.fixture
def stock_private_server(_migrated_sqlite, stock_deals):
    def stock(folder):
        folder.mkdir(exist_ok=True)
        stock_deals(f"sqlite:///{shutil.copy(_migrated_sqlite, folder / 'private.db')}")

    return stock


def _certified(shelf, label, certify, arguments):
    file = shelf / f"{type(certify.__self__).__name__}.{certify.__name__} {label}"
    with FileLock(f"{file}.lock"):
        if not file.exists():
            seeds = (sha256(f"{file.name} {n}".encode()).hexdigest()[:32] for n in count())
            found = next(deal for seed in seeds if (deal := certify(seed, *arguments)))
            file.write_bytes(pickle.dumps(found))
        return pickle.loads(file.read_bytes())
