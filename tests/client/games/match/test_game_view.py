import random

import pygame
import pytest

from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.games.match.animation import CATCH_UP_MS, place_of
from mahjong_client.games.match.painter import TRAY, on_page
from mahjong_client.render.sound import Cue
from mahjong_engine.match.format import STANDARD


@pytest.fixture
def game(game_on_shared_server):
    return game_on_shared_server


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
