"""A bot's estimate of how far a hand is from a win that the rules would allow."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf

from mahjong_engine.table.distance import distance, useful_tiles
from mahjong_engine.table.groups import CHOW_PARTNERS
from mahjong_engine.table.knowledge import wait_on
from mahjong_engine.table.ruleset import HeldTiles, RuleSet, TargetHand
from mahjong_engine.tiles import FACES, Tile

# What the discards that may be claimed add to the one chance of drawing a tile.
_FOR_A_CHOW = 0.6
_FOR_A_PUNG = 2.5
_FOR_A_WIN = 3
_OUTER_TILES = frozenset(face for face in FACES if len(CHOW_PARTNERS[face]) < 2)
_OUTER_ODDS = 1.7
"""Terminals and honours are discarded more readily than other tiles."""
_EVEN_CHANCES = 16
"""The chances at which the next step counts as half a tile."""


def estimated_distance(
    rules: RuleSet, holding: HeldTiles, unseen: Mapping[Tile, int], bound: float = inf
) -> float:
    """The tiles that a waiting hand lacks, plus a fraction that shrinks as its chances grow.

    Aims that cannot come under `bound` are not looked into.
    """
    sets = rules.sets - len(holding.melds)
    ranked = [(_distance(aim, holding, sets), aim) for aim in rules.aims(holding)]
    ranked.sort(key=lambda pair: pair[0] + pair[1].handicap)
    best = inf
    for steps, aim in ranked:
        if steps + aim.handicap >= min(best, bound):
            break
        useful = _useful(aim, holding, sets)
        if steps == 1:
            chances = sum(_winning_chances(rules, holding, tile, unseen[tile]) for tile in useful)
        else:
            chances = sum(unseen[tile] * _sources(aim, holding, tile) for tile in useful)
        if chances:
            chances += unseen[holding.gold] if holding.gold else 0
        # A ready hand's waits have been scored exactly, so its aim needs no guess.
        handicap = 0 if steps == 1 and chances else aim.handicap
        fraction = _EVEN_CHANCES / (_EVEN_CHANCES + chances) if chances else 2
        best = min(best, steps + handicap + fraction)
    return best


def _winning_chances(rules: RuleSet, holding: HeldTiles, tile: Tile, unseen: int) -> float:
    wait = wait_on(rules, holding, tile, unseen) if unseen else None
    if wait is None:
        return 0
    return unseen * (wait["wins_self_drawn"] + wait["wins_on_discard"] * _FOR_A_WIN * _odds(tile))


def _sources(aim: TargetHand, holding: HeldTiles, tile: Tile) -> float:
    if aim.stays_concealed:
        return 1
    if holding.hand.count(tile) == 2:
        return 1 + _FOR_A_PUNG * _odds(tile)
    if not aim.pungs_only and _makes_a_chow(holding, tile):
        return 1 + _FOR_A_CHOW * _odds(tile)
    return 1


def _odds(tile: Tile) -> float:
    return _OUTER_ODDS if tile in _OUTER_TILES else 1


def _makes_a_chow(holding: HeldTiles, tile: Tile) -> bool:
    hand, gold = holding.hand, holding.gold
    return any(
        one in hand and other in hand and gold not in (one, other)
        for one, other in CHOW_PARTNERS[tile]
    )


def _kept(aim: TargetHand, holding: HeldTiles) -> Sequence[Tile]:
    if aim.faces is None and aim.pung_of is None:
        return holding.hand
    return [t for t in holding.hand if t != aim.pung_of and (not aim.faces or t in aim.faces)]


def _distance(aim: TargetHand, holding: HeldTiles, sets: int) -> int:
    tiles = _kept(aim, holding)
    if aim.pungs_only:
        return _distance_by_pungs(tiles, sets)
    if aim.pung_of:
        lacking = max(0, 3 - holding.hand.count(aim.pung_of))
        return lacking + distance(tiles, sets - 1, holding.gold) if sets else 99
    return distance(tiles, sets, holding.gold)


def _useful(aim: TargetHand, holding: HeldTiles, sets: int) -> list[Tile]:
    tiles = _kept(aim, holding)
    if aim.pungs_only:
        now = _distance_by_pungs(tiles, sets)
        return [t for t in dict.fromkeys(tiles) if _distance_by_pungs([*tiles, t], sets) < now]
    faces = useful_tiles(tiles, sets - bool(aim.pung_of), holding.gold)
    faces = [face for face in faces if face != aim.pung_of and (not aim.faces or face in aim.faces)]
    return [*faces, aim.pung_of] if aim.pung_of and holding.hand.count(aim.pung_of) < 3 else faces


def _distance_by_pungs(tiles: Sequence[Tile], sets: int) -> int:
    counts = sorted(Counter(tiles).values(), reverse=True)
    return 3 * sets + 2 - sum(map(min, counts, [3] * sets + [2]))
