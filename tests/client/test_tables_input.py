from dataclasses import replace

import pygame
import pytest

from mahjong_client.render.sound import Cue
from mahjong_client.scenes.tables.choosing import Chooser
from mahjong_client.scenes.tables.motion import SLIDE_MS, Motion
from mahjong_client.scenes.tables.pieces import layers_of, pieces_in
from mahjong_client.scenes.tables.places import PONDS, RACKS, Side, tile_area
from mahjong_client.ui.events import Key, Pointer
from mahjong_engine.table import FUJIAN, HONG_KONG
from mahjong_engine.table.groups import Group, in_order
from mahjong_engine.table.state import Player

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
    return replace(state.with_player(0, Player(tiles(hand), melds)), **changes)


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


class Hands:
    """A player with a mouse and a keyboard."""

    def __init__(self, game, state):
        self.motion = Motion(game.view(state, 0), is_reduced=False)
        self.played, self.refused = [], []
        self.chooser = Chooser(self.motion, self.played.append, self.refused.append)
        self.chooser.offer(game.legal_moves(state, 0))

    def place_of(self, tile):
        pieces = self.motion.pieces.values()
        return next(p.at for p in pieces if p.tile == tile and p.part in ("hand", "drawn"))

    def click_tile(self, tile):
        for action in ("press", "release"):
            self.chooser.handle(Pointer(action, self.place_of(tile)))

    def by_mouse(self, move):
        verb, _, tile = move.partition(" ")
        if verb == "discard":
            self.click_tile(tile)
        for label in (verb.capitalize(), move.capitalize()):
            if not self.played:
                next(b for b in self.chooser.buttons() if b.label == label and b.enabled).activate()

    def by_keyboard(self, move):
        verb, _, tile = move.partition(" ")
        if verb == "discard":
            for _ in range(17):
                if not (self.chooser.picked and self.chooser.picked[2] == tile):
                    self.chooser.handle(Key(pygame.K_LEFT))
        self.chooser.handle(Key(KEYS.get(verb, pygame.K_RETURN), shift=verb == "pass"))
        if not self.played:
            number = next(b.number for b in self.chooser.buttons() if b.label == move.capitalize())
            self.chooser.handle(Key(pygame.K_0 + number))


@pytest.mark.parametrize("by", [Hands.by_mouse, Hands.by_keyboard])
@pytest.mark.parametrize("name", POSITIONS)
def test_every_legal_move_is_reached_by_mouse_and_by_keyboard(name, by):
    game, state, count = POSITIONS[name]
    moves = game.legal_moves(state, 0)
    assert len(moves) == count
    for move in moves:
        hands = Hands(game, state)
        by(hands, move)
        assert hands.played == [move]


def test_impossible_claims_are_greyed_and_their_keys_do_nothing():
    hands = Hands(*POSITIONS["only a pass"][:2])
    enabled = {button.label: button.enabled for button in hands.chooser.buttons()}
    assert enabled == {"Chow": False, "Pung": False, "Kong": False, "Win": False, "Pass": True}
    for code in (pygame.K_c, pygame.K_p, pygame.K_k, pygame.K_w, pygame.K_1, pygame.K_RETURN):
        hands.chooser.handle(Key(code))
    hands.click_tile("1m")
    assert hands.played == []


def test_clicking_a_gold_says_why_it_stays():
    hands = Hands(*POSITIONS["a win that may be declined, and a Gold"][:2])
    hands.click_tile("9s")
    assert (hands.played, hands.refused) == ([], ["A Gold cannot be discarded."])


def test_enter_takes_a_win_and_does_not_throw_the_winning_tile():
    hands = Hands(FUJIAN, position(FUJIAN, "111222333m 444555p 11s", gold="9s", drawn="1s"))
    hands.chooser.handle(Key(pygame.K_RETURN))
    assert hands.played == ["win"]


def test_enter_throws_no_tile_while_a_choice_of_kongs_is_open():
    hands = Hands(*POSITIONS["three kongs"][:2])
    for code in (pygame.K_k, pygame.K_RETURN):
        hands.chooser.handle(Key(code))
    assert hands.played == []
    for code in (pygame.K_ESCAPE, pygame.K_RETURN):
        hands.chooser.handle(Key(code))
    assert hands.played == ["discard 9s"]


def test_space_alone_never_passes_up_a_win():
    hands = Hands(*POSITIONS["a kong to rob"][:2])
    hands.chooser.handle(Key(pygame.K_SPACE))
    assert hands.played == []
    assert "Shift + Space" in hands.refused[0]


def test_a_click_begun_in_the_last_hand_does_not_land_in_this_one():
    game, state, _ = POSITIONS["three kongs"]
    hands = Hands(game, state)
    hands.chooser.handle(Pointer("press", hands.place_of("1m")))
    hands.motion.show(game.view(replace(state, hand_number=2), 0), now=0)
    hands.chooser.offer(game.legal_moves(state, 0))
    hands.chooser.handle(Pointer("release", hands.place_of("1m")))
    assert hands.played == []


def test_a_discard_flies_from_the_hand_to_the_tray_and_then_all_is_still():
    game, state, _ = POSITIONS["three kongs"]
    hands, name = Hands(game, state), (Side.NEAR, "discard", "9s", 0)
    start, motion = hands.place_of("9s"), hands.motion
    assert motion.show(game.view(game.play(state, 0, "discard 9s"), 0), now=0) == [Cue.DISCARD]
    assert motion.place(name, 0) == start
    assert PONDS[Side.NEAR].collidepoint(motion.place(name, SLIDE_MS))
    assert not motion.is_moving(SLIDE_MS)


@pytest.mark.parametrize("show", [FUJIAN.view, FUJIAN.revealed_view])
@pytest.mark.parametrize("kongs", range(6))
def test_the_fullest_racks_show_every_tile_inside_their_bounds(kongs, show):
    melds = (Group("kong", ("1p",) * 4),) * kongs
    player = Player(("1m",) * (17 - 3 * kongs), melds, ("1z",) * 20, ("2s",) * 30)
    state = replace(FUJIAN.start(FUJIAN.deal("input")), players=(player,) * 4, drawn="1m")
    pieces = pieces_in(layers_of(show(state, 0))).values()
    assert len({piece.at for piece in pieces}) == 4 * (17 + kongs + 20 + 30)
    for piece in pieces:
        bounds = (PONDS if piece.part == "discard" else RACKS)[piece.side]
        assert bounds.inflate(1, 1).contains(tile_area(piece.at, piece.width))
