"""Choosing a table: from Home, by its number, and from a file."""

import json

import pygame
import pytest

from mahjong_client.screens.account.sign_in import JoinScreen
from mahjong_client.ui import clipboard
from mahjong_engine.solitaire.catalogue import LAYOUTS, deal_seed

PAIR, THREE = [[0, [[0, [0, 4]]]]], [[0, [[0, [0, 4, 8]]]]]


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def game(game_on_shared_server):
    return game_on_shared_server


def drop(game, path, **boards):
    path.write_text(json.dumps([{"name": name, "map": tiles} for name, tiles in boards.items()]))
    game.send(pygame.DROPFILE, file=str(path))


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
    game.reach(JoinScreen)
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
