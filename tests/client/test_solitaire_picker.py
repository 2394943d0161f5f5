"""Choosing a table: from Home, by its number, and from a file."""

import json

import pygame

from mahjong_client.screens.account.settings import SettingsScreen
from mahjong_client.screens.home.routes import GAME_ROUTES, SMALL_ROUTES
from mahjong_client.screens.layout_picker.screen import LayoutPickerScreen
from mahjong_client.screens.play.practice import PracticeScreen
from mahjong_client.screens.races.finder import RaceFinderScreen
from mahjong_client.screens.tables.finder import TableFinderScreen
from mahjong_client.screens.tutorial import TutorialScreen
from mahjong_client.ui import clipboard
from mahjong_engine.solitaire.catalogue import LAYOUTS, deal_seed

PAIR, THREE = [[0, [[0, [0, 4]]]]], [[0, [[0, [0, 4, 8]]]]]


def drop(game, path, **boards):
    path.write_text(json.dumps([{"name": name, "map": tiles} for name, tiles in boards.items()]))
    game.send(pygame.DROPFILE, file=str(path))


def test_a_refused_first_stop_leads_home_where_every_route_opens_in_one_click(server, open_game):
    game = open_game(server.url, lambda go: go.start_run(lambda c: c.retry("none", 1)))
    game.see("What shall we call you?")
    game.type("East")
    game.see("That cannot be played")
    game.click("Home")
    screens = [
        RaceFinderScreen,
        PracticeScreen,
        LayoutPickerScreen,
        TableFinderScreen,
        TutorialScreen,
        SettingsScreen,
    ]
    for route, screen in zip([*GAME_ROUTES, *SMALL_ROUTES], screens, strict=True):
        game.click(route.label)
        assert type(game.screen) is screen
        game.navigator.go_home()


def test_a_numbered_deal_can_be_copied_typed_in_left_and_carried_on(game):
    game.click("Classic tables")
    shown = game.text()
    game.click("Daily shapes")
    shown += game.text()
    assert [layout.name for layout in LAYOUTS if layout.name not in shown] == []
    game.click("Kite")
    game.click("Copy")
    name, number = clipboard.paste().split()
    assert (name, number.isdigit()) == ("Kite", True)

    for typed, expected in ("no such 7", "Type a deal’s number"), ("Moon Gate 7", "deal 7"):
        game.click("Deal number")
        game.press(pygame.K_a, mod=pygame.KMOD_CTRL)
        game.type(typed)
        game.see(expected)
    assert game.screen.live.run.deal == deal_seed("moon-gate 7")
    game.touch(*game.board.state.open_pairs[0])
    state = game.board.state
    game.click("Leave")
    game.click("Leave")
    game.click("Carry on")
    game.click("Moon Gate · deal 7")
    game.see("OPEN PAIRS")
    assert game.stack.screens[2].live.state == state


def test_a_dropped_file_is_played_offered_as_a_choice_or_refused_with_its_cause(
    server, open_game, tmp_path
):
    game = open_game(server.url)
    game.see("What shall we call you?")
    drop(game, tmp_path / "one.mah", Pair=PAIR)
    game.type("East")
    game.see("Pair · your own layout")
    game.touch(0, 1)
    game.click("Play again")
    game.see("TILES LEFT 2")

    drop(game, tmp_path / "odd.mah", Three=THREE)
    assert "odd number of tiles (3)" in game.see("This file cannot be opened")
    drop(game, tmp_path / "many.mah", First=PAIR, Three=THREE, Last=PAIR)
    game.see('"Three" is refused')
    game.click("Last")
    game.click("Deal")
    game.see("Last · your own layout")
