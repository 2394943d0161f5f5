import random

import pygame
import pytest
from sqlalchemy import update

from mahjong_client.api.live_run import monotonic_ms, timed_run_of
from mahjong_client.games.match.animation import CATCH_UP_MS, place_of
from mahjong_client.games.match.lessons import LESSONS
from mahjong_client.games.match.painter import TRAY, on_page
from mahjong_client.render.sound import Cue
from mahjong_client.ui.window import fitting_size
from mahjong_engine.match.format import STANDARD
from mahjong_server.infra.clock import system_clock
from mahjong_server.infra.storage.schema import instances
from tests.harness.databases import execute
from tests.harness.servers import ThreadServer


def tiles_on_screen(game, at):
    return {sprite.place(at): sprite.tile for sprite in game.board.animation.sprites.values()}


def tiles_in_state(game):
    return {
        place_of(STANDARD.grid, cell): tile
        for cell, tile in enumerate(game.screen.live.state.board)
        if tile
    }


def test_a_drag_carries_a_tile_until_it_melds(game):
    game.start_practice("game-0")
    game.mouse(pygame.MOUSEBUTTONDOWN, on_page(STANDARD.grid, (3, 4)))
    for place in [(2.6, 4), (2, 4), (2.5, 4), (2, 3), (2, 1), (0, 1)]:
        game.mouse(pygame.MOUSEMOTION, on_page(STANDARD.grid, place))
    game.mouse(pygame.MOUSEBUTTONUP, on_page(STANDARD.grid, (0, 1)))
    game.see("Chow")
    assert game.screen.live.moves == ["d5c5", "c5c4"]


def test_a_flick_swaps_but_a_second_click_or_a_far_one_does_not(game):
    game.start_practice("game-0")
    for place in [(0, 0), (0, 0), (1, 0), (4, 3)]:
        game.click_at(on_page(STANDARD.grid, place))
    game.mouse(pygame.MOUSEBUTTONDOWN, on_page(STANDARD.grid, (0, 0)))
    game.mouse(pygame.MOUSEBUTTONUP, on_page(STANDARD.grid, (0.4, 0)))
    game.text()
    assert game.screen.live.moves == ["a1b1"]


def test_the_keyboard_alone_plays_and_resigns(game):
    game.start_practice("game-0")
    game.press(pygame.K_UP, pygame.K_LEFT, pygame.K_SPACE, pygame.K_a, pygame.K_SPACE, pygame.K_UP)
    game.press(pygame.K_LEFT, mod=pygame.KMOD_SHIFT)
    live = game.screen.live
    assert live.moves == ["c1b1", "b2a2"]
    game.press(pygame.K_ESCAPE, pygame.K_TAB, pygame.K_TAB, pygame.K_RETURN)
    game.see("Resigned")
    assert live.moves[-1] == "resign"


def test_letter_keys_keep_their_places_on_french_and_russian_keyboards(game):
    game.start_practice("game-0")
    assert game.screen.typing_area() is None
    game.press(pygame.K_UP)
    game.press(pygame.K_q, mod=pygame.KMOD_SHIFT, scancode=pygame.KSCAN_A)
    game.press(ord("ц"), mod=pygame.KMOD_SHIFT, scancode=pygame.KSCAN_W)
    assert game.screen.live.moves == ["d1c1", "c1c2"]


def test_an_input_method_shows_what_it_has_so_far(server, open_game):
    game = open_game(server.url)
    game.see("What shall we call you?")
    game.send(pygame.TEXTEDITING, text="xiaolong")
    game.see("xiaolong")
    game.type("小龍")
    assert "xiaolong" not in game.see("Race today’s deck")
    assert server.get("/profiles/match", name="小龍").is_success


def test_resigning_asks_first(game):
    game.start_daily()
    live = game.screen.live
    game.click("Resign")
    game.see("Resign this run?")
    game.press(pygame.K_RETURN)
    assert "Resign this run?" not in game.text()
    assert live.moves == []


def test_a_run_that_expires_closes_the_question_and_stops_the_clock(game, sqlite_url):
    game.start_daily()
    live = game.screen.live
    game.swap("a1b1")
    game.click("Resign")
    execute(sqlite_url, update(instances).values(deadline=system_clock()))
    game.see("Run expired")
    assert timed_run_of(live).elapsed_ms(monotonic_ms() + 9_000) == live.result.elapsed_ms


def test_a_held_enter_does_not_run_through_the_ready_screen(game):
    for _ in range(3):
        game.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, scancode=0)
        game.see("Ready?")
    assert not game.screen.is_busy
    assert game.context.session.client.my_runs() == []


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_screen_and_state_agree_after_frantic_input(game, reduced_motion):
    game.context.preferences.current.reduced_motion = reduced_motion
    game.start_practice("game-0")
    chance = random.Random(0)
    kinds = [pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP]
    while len(game.board.claims) < 20:
        game.play(3)
        for _ in range(8):
            point = chance.uniform(TRAY.left, TRAY.right), chance.uniform(TRAY.top, TRAY.bottom)
            game.mouse(chance.choice(kinds), point)
        game.click_at(TRAY.topleft)
        game.text()
        assert tiles_on_screen(game, monotonic_ms() + CATCH_UP_MS) == tiles_in_state(game)


def test_with_reduced_motion_tiles_are_in_place_at_once(game):
    game.click("Settings")
    game.click("Reduced motion")
    game.click("← Back")
    game.start_practice("game-0")
    game.swap("c5d5")
    game.swap("c5c4")
    assert tiles_on_screen(game, monotonic_ms()) == tiles_in_state(game)


def test_a_claim_is_heard(game, monkeypatch):
    game.start_practice("game-0")
    heard = []
    monkeypatch.setattr(game.context.sounds, "play", heard.append)
    game.swap("c5d5")
    game.swap("c5c4")
    game.until(lambda _: {Cue.SWAP, Cue.CHOW, Cue.LAND} <= set(heard))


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


def test_the_tutorial_can_be_played_through(game):
    game.click("How to play")
    for lesson in LESSONS:
        game.see(lesson.title)
        assert not lesson.start().rounds
        for move in lesson.solution:
            game.swap(move)
        game.see(lesson.praise.split()[0])
        game.click("Done" if lesson is LESSONS[-1] else "Next")
    game.see("TODAY’S RACE")


def test_a_player_whose_run_is_held_is_told(sqlite_url, running, open_game):
    server = running(ThreadServer(system_clock, database_url=sqlite_url, review_rate=0.001))
    game = open_game(server.url).join("East")
    game.start_daily()
    for _ in range(30):
        game.swap("a1b1")
    game.click("Resign")
    game.click("Resign")
    game.see("held off the board")
    game.click("Home")
    game.see("held for review")
