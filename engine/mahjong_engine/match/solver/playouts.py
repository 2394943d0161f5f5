"""Careless games, played quickly: always the nearest meld, whatever it strands."""

from random import Random

from mahjong_engine.match.solver.position import Position, Route
from mahjong_engine.match.solver.routes import claims_towards
from mahjong_engine.match.solver.targets import places_on, targets_among

_PATIENCE = 200


def careless_claim(position: Position, chance: Random) -> tuple[Route, Position] | None:
    """The next claim, or `None` at the end. Chance picks among melds that are equally near."""
    targets = targets_among(places_on(position.board))
    if not targets:
        return None
    least = min(targets)[0]
    nearest = [target for target in targets if target[0] == least]
    # Of `Random`'s methods, only `random` gives the same numbers in every Python.
    target = nearest[int(chance.random() * len(nearest))]
    return next(claims_towards(position, target, _PATIENCE), None)


def stranded_carelessly(position: Position, chance: Random) -> int:
    while claim := careless_claim(position, chance):
        _, position = claim
    return position.tiles_left
