import asyncio
import shutil
from contextlib import ExitStack
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo

import pytest

from benchmarks.crowd import fill
from mahjong_client.local.preferences import PreferencesFile, SavedSignIn
from mahjong_client.screens.home.screen import HomeScreen
from mahjong_client.ui.screen import Screen
from mahjong_server.infra.clock import system_clock
from tests.harness.relay import Relay
from tests.harness.servers import HandClock, ThreadServer

_PLAYER_NUMBERS = count(1)


@pytest.fixture
def server(sqlite_url, running):
    return running(ThreadServer(system_clock, database_url=sqlite_url, review_rate=0))


@pytest.fixture
def relay(server, running):
    return running(Relay(server.port))


@pytest.fixture(autouse=True)
def _smallest_window(monkeypatch):
    """Painting takes time in proportion to the window's area."""
    monkeypatch.setattr("mahjong_client.ui.window.fitting_size", lambda _: (640, 400))


@pytest.fixture(scope="module")
def _start_once(_migrated_sqlite, tmp_path_factory):
    with ExitStack() as stack:

        @cache
        def start():
            file = shutil.copy(_migrated_sqlite, tmp_path_factory.mktemp("shared"))
            server = ThreadServer(system_clock, database_url=f"sqlite:///{file}", review_rate=0)
            stack.callback(server.stop)
            return server

        yield start


@pytest.fixture
def shared_server(_start_once, _repeatable_deals):
    """One for a whole file, for tests that do not mind other players and their runs."""
    return _start_once()


@pytest.fixture
def new_name():
    return lambda: f"Player {next(_PLAYER_NUMBERS)}"


@pytest.fixture
def open_home(open_game, data_dir):
    """Opens the window at Home, as a new player who signed in on an earlier launch."""

    def open_as(server, name):
        player = server.join(name)
        data_dir.mkdir(exist_ok=True)
        with PreferencesFile(data_dir).edit() as stored:
            sign_ins = stored.sign_ins(server.url)
            sign_ins.last_used = name
            sign_ins.players[name] = SavedSignIn(
                name=name, token=player.token, recovery_code=player.recovery_code
            )
        game = open_game(server.url)
        game.reach(HomeScreen)
        game.until(lambda _: all(card.today for card in game.screen.cards))
        return game

    return open_as


@pytest.fixture
def game(server, open_home):
    """The window at Home, signed in as East on a server of the test's own."""
    return open_home(server, "East")


@pytest.fixture
def game_on_shared_server(shared_server, open_home, new_name):
    return open_home(shared_server, new_name())


@pytest.fixture
def see_refusal(monkeypatch):
    """Waits until the window shows the server's refusal with this code, whatever its words."""
    errors, show_error = [], Screen.show_error

    def remember(screen, error):
        errors.append(error)
        show_error(screen, error)

    def see(game, code):
        found = game.until(lambda _: [e for e in errors if getattr(e, "code", None) == code])
        return game.see(str(found[0]))

    monkeypatch.setattr(Screen, "show_error", remember)
    return see


@pytest.fixture(scope="session")
def _crowded_database(_migrated_sqlite, tmp_path_factory):
    file = shutil.copy(_migrated_sqlite, tmp_path_factory.mktemp("crowd"))
    asyncio.run(fill(f"sqlite:///{file}", 30, 1, HandClock()(), ZoneInfo("UTC")))
    return file


@pytest.fixture
def crowd(sqlite_url, _crowded_database):
    """Thirty players, yesterday and today. Ask for it before the server."""
    shutil.copy(_crowded_database, sqlite_url.removeprefix("sqlite:///"))
