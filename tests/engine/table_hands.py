"""Ways to set a table: rigged deals, and lively hands played at random."""

import random
import re
from collections import Counter
from functools import cache

from mahjong_engine.table import FUJIAN
from mahjong_engine.table.groups import Group, in_order
from mahjong_engine.table.ruleset import HeldTiles

GOLD = "9s"


def tiles(text):
    """`123m55z` is five tiles, and `G` is a Gold."""
    runs = re.findall(r"(\d+)([mpszf])", text.replace("G", GOLD))
    return [rank + suit for ranks, suit in runs for rank in ranks]


def meld(text):
    """In brackets, it is a concealed kong."""
    found = tuple(tiles(text))
    kind = "kong" if len(found) == 4 else "pung" if found[0] == found[1] else "chow"
    return Group(kind, found, is_concealed=text.startswith("["))


def holding(game, hand, melds="", bonus="", seat_wind=1, round_wind=0, **options):
    return HeldTiles(
        hand=in_order(tiles(hand)),
        melds=tuple(map(meld, melds.split())),
        bonus=tuple(tiles(bonus)),
        gold=GOLD if game is FUJIAN else None,
        seat_wind=seat_wind,
        round_wind=round_wind,
        options=game.check_options(options),
    )


def rigged(game, hands, draws="", far_end="", **options):
    """The start of a real deal by seat 0, in which `hands` are filled up with spare tiles.

    `draws` come from the front of the wall, and `far_end` from the back. Unless `far_end` places
    it, Fujian's Gold is the first tile there.
    """
    if game is FUJIAN and "G" not in far_end:
        far_end = f"G {far_end}"
    dealt = [tiles(hands.get(seat, "")) for seat in range(4)]
    named = Counter(tiles(" ".join([*hands.values(), draws, far_end])))
    rest = Counter(game.rules.tiles) - named
    unwanted = {GOLD, *game.rules.bonus_faces}
    # One of each face in turn, the unnamed first, so that spare tiles seldom join in.
    spare = [face for copy in range(4) for face in rest if rest[face] > copy]
    spare.sort(key=lambda face: (face in unwanted, face in named))
    wall = []
    for seat, hand in enumerate(dealt):
        lacking = 3 * game.rules.sets + 1 + (seat == 0) - len(hand)
        assert lacking >= 0
        wall += spare[:lacking] + hand
        del spare[:lacking]
    wall += tiles(draws) + spare + tiles(far_end)[::-1]
    setup = {**game.first_setup("", options), "wall": wall}
    game.check(setup)
    return game.start(setup)


def settle(game, state, answers=None):
    """These seats answer the tile on offer, in this order, and the rest pass."""
    prompt = state.prompt
    for seat, move in (answers or {}).items():
        state = game.play(state, seat, move)
    while state.prompt == prompt:
        due = game.server_move(state)
        move = (None, due.move) if due else (min(game.to_act(state)), "pass")
        state = game.play(state, *move)
    return state


def discard(game, state, tile, answers=None):
    return settle(game, game.play(state, state.turn, f"discard {tile}"), answers)


def go_round(game, state, turns):
    """Each seat discards what it drew, and nobody claims it."""
    for _ in range(turns):
        state = discard(game, state, state.drawn)
    return state


def lines(worth):
    """By label, with repeated lines added up."""
    found = Counter()
    for label, value in worth.lines:
        found[label] += value
    return dict(found)


@cache
def lively_hand(game, seed):
    """The setup, log and states of a hand whose wall is barely shuffled, so that kongs abound."""
    chance, setup = random.Random(seed), game.deal(str(seed))
    place = {face: chance.random() for face in dict.fromkeys(setup["wall"])}
    setup["wall"].sort(key=lambda tile: place[tile] + chance.choice([0, 0, chance.uniform(-1, 1)]))
    log, states = [], [game.start(setup)]
    while not (state := states[-1]).is_over:
        moves = [(seat, move) for seat in range(4) for move in game.legal_moves(state, seat)]
        moves += [(None, due.move)] if (due := game.server_move(state)) else []
        weights = [1 if move.startswith(("discard", "pass")) else 8 for _, move in moves]
        log += chance.choices(moves, weights)
        states.append(game.play(state, *log[-1]))
    return setup, log, states


def lively_hands(game):
    return [lively_hand(game, seed) for seed in range(10)]
