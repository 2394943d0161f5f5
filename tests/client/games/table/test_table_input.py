from dataclasses import replace

import pygame
import pytest

from mahjong_client.games.table.animation import SLIDE_MS, TableAnimation
from mahjong_client.games.table.areas import DISCARD_AREAS, RACKS, TableSide, tile_area
from mahjong_client.games.table.marks import fed_tiles
from mahjong_client.games.table.table_input import TableInput
from mahjong_client.games.table.tile_positions import groups_of, tiles_in
from mahjong_client.render.sound import Cue
from mahjong_client.ui.events import KeyPress, PointerEvent
from mahjong_engine.table import FUJIAN, HONG_KONG
from mahjong_engine.table.groups import Group, in_order
from mahjong_engine.table.state import SeatTiles
from tests.engine.table_hands import settle

KEYS = {
    "chow": pygame.K_c,
    "pung": pygame.K_p,
    "kong": pygame.K_k,
    "win": pygame.K_w,
    "pass": pygame.K_SPACE,
}


def tiles(text):
    return in_order(rank + part[-1] for part in text.split() for rank in part[:-1])


def position(game, hand, melds=(), **changes):
    state = game.start(game.deal("input"))
    return replace(state.with_player(0, SeatTiles(tiles(hand), melds)), **changes)


def offered(game, hand, tile, **changes):
    state = position(game, hand, **changes)
    giver = state.players[3]._replace(hand=(tile, *state.players[3].hand))
    return game.play(replace(state.with_player(3, giver), turn=3), 3, f"discard {tile}")


PUNG = Group("pung", ("9s",) * 3, is_concealed=False)
POSITIONS = {
    "every claim at once": (FUJIAN, offered(FUJIAN, "3455567m 123456789p", "5m", gold="9s"), 7),
    "only a pass": (FUJIAN, offered(FUJIAN, "1234567m 123456789p", "5s", gold="9s"), 1),
    "three kongs": (
        HONG_KONG,
        position(HONG_KONG, "1111m 2222p 9s 55z", (PUNG,), drawn="9s"),
        7,
    ),
    "a win that may be declined, and a Gold": (
        FUJIAN,
        position(FUJIAN, "111222333m 444555p 19s", gold="9s", drawn="9s"),
        7,
    ),
    "a kong to rob": (
        HONG_KONG,
        position(HONG_KONG, "123456789m 11p 78s", turn=2, phase="robbing", offer="9s"),
        2,
    ),
}


class MouseAndKeyboard:
    """A player with a mouse and a keyboard."""

    def __init__(self, game, state):
        self.animation = TableAnimation(game.view(state, 0), is_reduced=False)
        self.played, self.refused = [], []
        self.table_input = TableInput(self.animation, self.played.append, self.refused.append)
        self.table_input.offer(game.legal_moves(state, 0))

    def place_of(self, tile):
        placed_tiles = self.animation.placed_tiles.values()
        return next(p.at for p in placed_tiles if p.tile == tile and p.part in ("hand", "drawn"))

    def click_tile(self, tile):
        for action in ("press", "release"):
            self.table_input.handle(PointerEvent(action, self.place_of(tile)))

    def by_mouse(self, move):
        verb, _, tile = move.partition(" ")
        if verb == "discard":
            self.click_tile(tile)
        for label in (verb.capitalize(), move.capitalize()):
            if not self.played:
                next(
                    b for b in self.table_input.buttons() if b.label == label and b.enabled
                ).activate()

    def by_keyboard(self, move):
        verb, _, tile = move.partition(" ")
        if verb == "discard":
            for _ in range(17):
                if not (self.table_input.picked and self.table_input.picked[2] == tile):
                    self.table_input.handle(KeyPress(pygame.K_LEFT))
        self.table_input.handle(KeyPress(KEYS.get(verb, pygame.K_RETURN), shift=verb == "pass"))
        if not self.played:
            number = next(
                b.number for b in self.table_input.buttons() if b.label == move.capitalize()
            )
            self.table_input.handle(KeyPress(pygame.K_0 + number))


@pytest.mark.parametrize("by", [MouseAndKeyboard.by_mouse, MouseAndKeyboard.by_keyboard])
@pytest.mark.parametrize("name", POSITIONS)
def test_every_legal_move_is_reached_by_mouse_and_by_keyboard(name, by):
    game, state, count = POSITIONS[name]
    moves = game.legal_moves(state, 0)
    assert len(moves) == count
    for move in moves:
        player = MouseAndKeyboard(game, state)
        by(player, move)
        assert player.played == [move]


def test_impossible_claims_are_greyed_and_their_keys_do_nothing():
    player = MouseAndKeyboard(*POSITIONS["only a pass"][:2])
    enabled = {button.label: button.enabled for button in player.table_input.buttons()}
    assert enabled == {"Chow": False, "Pung": False, "Kong": False, "Win": False, "Pass": True}
    for code in (pygame.K_c, pygame.K_p, pygame.K_k, pygame.K_w, pygame.K_1, pygame.K_RETURN):
        player.table_input.handle(KeyPress(code))
    player.click_tile("1m")
    assert player.played == []


def test_clicking_a_gold_says_why_it_stays():
    player = MouseAndKeyboard(*POSITIONS["a win that may be declined, and a Gold"][:2])
    player.click_tile("9s")
    assert (player.played, player.refused) == ([], ["A Gold cannot be discarded."])


def test_enter_takes_a_win_and_does_not_throw_the_winning_tile():
    player = MouseAndKeyboard(
        FUJIAN, position(FUJIAN, "111222333m 444555p 11s", gold="9s", drawn="1s")
    )
    player.table_input.handle(KeyPress(pygame.K_RETURN))
    assert player.played == ["win"]


def test_enter_throws_no_tile_while_a_choice_of_kongs_is_open():
    player = MouseAndKeyboard(*POSITIONS["three kongs"][:2])
    for code in (pygame.K_k, pygame.K_RETURN):
        player.table_input.handle(KeyPress(code))
    assert player.played == []
    for code in (pygame.K_ESCAPE, pygame.K_RETURN):
        player.table_input.handle(KeyPress(code))
    assert player.played == ["discard 9s"]


def test_space_alone_never_passes_up_a_win():
    player = MouseAndKeyboard(*POSITIONS["a kong to rob"][:2])
    player.table_input.handle(KeyPress(pygame.K_SPACE))
    assert player.played == []
    assert "Shift + Space" in player.refused[0]


def test_a_click_begun_in_the_last_hand_does_not_land_in_this_one():
    game, state, _ = POSITIONS["three kongs"]
    player = MouseAndKeyboard(game, state)
    player.table_input.handle(PointerEvent("press", player.place_of("1m")))
    player.animation.show(game.view(replace(state, hand_number=2), 0), now=0)
    player.table_input.offer(game.legal_moves(state, 0))
    player.table_input.handle(PointerEvent("release", player.place_of("1m")))
    assert player.played == []


def test_a_discard_flies_from_the_hand_to_the_tray_and_then_all_is_still():
    game, state, _ = POSITIONS["three kongs"]
    player, name = MouseAndKeyboard(game, state), (TableSide.NEAR, "discard", "9s", 0)
    start, animation = player.place_of("9s"), player.animation
    assert animation.show(game.view(game.play(state, 0, "discard 9s"), 0), now=0) == [Cue.DISCARD]
    assert animation.place(name, 0) == start
    assert DISCARD_AREAS[TableSide.NEAR].collidepoint(animation.place(name, SLIDE_MS))
    assert not animation.is_moving(SLIDE_MS)


@pytest.mark.parametrize("show", [FUJIAN.view, FUJIAN.revealed_view])
@pytest.mark.parametrize("kongs", range(6))
def test_the_fullest_racks_show_every_tile_inside_their_bounds(kongs, show):
    melds = (Group("kong", ("1p",) * 4),) * kongs
    player = SeatTiles(("1m",) * (17 - 3 * kongs), melds, ("1z",) * 20, ("2s",) * 30)
    state = replace(FUJIAN.start(FUJIAN.deal("input")), players=(player,) * 4, drawn="1m")
    placed_tiles = tiles_in(groups_of(show(state, 0))).values()
    assert len({placed.at for placed in placed_tiles}) == 4 * (17 + kongs + 20 + 30)
    for placed in placed_tiles:
        bounds = (DISCARD_AREAS if placed.part == "discard" else RACKS)[placed.side]
        assert bounds.inflate(1, 1).contains(tile_area(placed.at, placed.width))


def test_a_chow_marks_the_tiles_that_it_would_use_and_then_the_one_that_was_fed():
    game, state, _ = POSITIONS["every claim at once"]
    player = MouseAndKeyboard(game, state)
    [chow] = [button for button in player.table_input.buttons() if button.label == "Chow 4m"]
    assert [name[2] for name in player.table_input.tiles_to_meld(chow.area.center)] == ["4m", "6m"]
    after = game.view(settle(game, state, {0: "chow 4m"}), 0)
    [(name, feeder)] = fed_tiles(after)
    assert (tiles_in(groups_of(after))[name].tile, feeder) == ("5m", 3)
