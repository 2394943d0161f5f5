"""Games played quickly, one claim at a time, with no looking ahead."""

from random import Random

from mahjong_engine.match.solver.estimates import SWAP, work_saved
from mahjong_engine.match.solver.position import SearchPosition, SwapRoute
from mahjong_engine.match.solver.routes import claims_towards
from mahjong_engine.match.solver.targets import places_on, targets_among

_MOST_TRIES = 200


def playout(
    position: SearchPosition, chance: Random, care: float = 0
) -> tuple[SwapRoute, SearchPosition]:
    """A careless claim joins the nearest meld. A share `care` of them weigh what it strands too."""
    route: SwapRoute = ()
    # Of `Random`'s methods, only `random` gives the same numbers in every Python.
    while claim := _next_claim(position, chance.random() < care, chance.random()):
        swaps, position = claim
        route += swaps
    return route, position


def _next_claim(
    position: SearchPosition, is_careful: bool, luck: float
) -> tuple[SwapRoute, SearchPosition] | None:
    targets = targets_among(position.grid, places_on(position.board))
    if not (targets and position.tiles_left):
        return None
    costs = [
        SWAP * distance - (work_saved(position.stock, group) if is_careful else 0)
        for distance, group, _ in targets
    ]
    least = min(costs)
    best = [target for target, cost in zip(targets, costs, strict=True) if cost == least]
    return next(claims_towards(position, best[int(luck * len(best))], _MOST_TRIES), None)
