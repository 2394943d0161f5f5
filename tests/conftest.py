import gc
import os

import pytest
from hypothesis import settings

pytest_plugins = [
    "tests.harness.admin",
    "tests.harness.databases",
    "tests.harness.deals",
    "tests.harness.servers",
    "tests.harness.outages",
    "tests.harness.direct_rooms",
    "tests.harness.tournaments",
    "tests.harness.webhooks",
    "tests.harness.route_analysis",
    "tests.harness.driver",
]

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test's Postgres twin is left to the slow run, unless it is about the database itself."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        is_twin = parameters.get("database_url") == "postgres"
        if is_twin and not item.get_closest_marker("both_databases"):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    # Servers run inside the tests' process, and would keep walking all that has been imported.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """Keep every test away from the developer's own settings and data."""
    for name in list(os.environ):
        if name.startswith("MAHJONG_") and not name.startswith("MAHJONG_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("MAHJONG_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"
