import pytest

from mahjong_server.infra.clock import system_clock
from tests.harness.relay import Relay
from tests.harness.servers import ThreadServer


@pytest.fixture
def server(sqlite_url, running):
    return running(ThreadServer(system_clock, database_url=sqlite_url, review_rate=0))


@pytest.fixture
def relay(server, running):
    return running(Relay(server.port))


@pytest.fixture
def game(server, open_game):
    """The window at Home, signed in as East."""
    return open_game(server.url).join("East")
