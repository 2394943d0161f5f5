import pytest

from benchmarks.faults.services import MissingProgram, Redis
from tests.harness.waiting import missing


@pytest.fixture
def redis(tmp_path, running):
    try:
        return running(Redis(tmp_path))
    except MissingProgram as absent:
        missing(str(absent))


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url
