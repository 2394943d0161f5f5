import pygame
import pytest

from mahjong_client.screens.account.sign_in import JoinScreen
from mahjong_client.screens.play.daily_intro import DailyIntroScreen
from mahjong_client.ui.window import fitting_size


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def game(game_on_shared_server):
    return game_on_shared_server


def test_an_input_method_shows_what_it_has_so_far(server, open_game):
    game = open_game(server.url)
    game.reach(JoinScreen)
    game.send(pygame.TEXTEDITING, text="xiaolong")
    game.see("xiaolong")
    game.type("小龍")
    assert "xiaolong" not in game.see("Race today’s deck")
    assert server.get("/profiles/match", name="小龍").is_success


def test_a_held_enter_does_not_run_through_the_ready_screen(game):
    for _ in range(3):
        game.hold(pygame.K_RETURN)
        game.reach(DailyIntroScreen)
    assert not game.screen.is_busy
    assert game.context.session.client.my_runs() == []


@pytest.mark.parametrize("size", [(640, 400), (900, 1000), (2400, 1100)])
def test_clicks_land_at_any_window_size(game, size):
    game.app.window.native.size = size
    game.start_practice("game-0")
    assert game.app.window.canvas().size == size
    for move in ["a1b1", "g5f5"]:
        game.swap(move, by="click")
    assert game.screen.live.moves == ["a1b1", "g5f5"]


@pytest.mark.parametrize("desktop", [(960, 540), (1280, 720), (1366, 768), (3840, 2160)])
def test_the_window_opens_within_the_screen(desktop):
    width, height = fitting_size(desktop)
    assert width <= 0.9 * desktop[0]
    assert 0.7 * desktop[1] <= height <= 0.91 * desktop[1]


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_a_still_window_is_painted_only_when_the_system_has_lost_it(game):
    game.click("Settings")
    surface = game.app.window.native.get_surface()
    picture = pixels(surface)
    surface.fill("black")
    game.app.frame()
    assert not any(pixels(surface))
    game.send(pygame.WINDOWEXPOSED)
    game.app.frame()
    assert pixels(surface) == picture
