"""A beam search whose steps are whole claims."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mahjong_engine.match.solver.estimates import (
    STRANDED,
    SWAP,
    honours_scatter,
    work_in,
    work_saved,
)
from mahjong_engine.match.solver.jams import Bottleneck, bottlenecks_ahead, crowding
from mahjong_engine.match.solver.position import SearchPosition, SwapRoute
from mahjong_engine.match.solver.routes import claims_towards
from mahjong_engine.match.solver.splits import strays_in
from mahjong_engine.match.solver.targets import Target, places_on, targets_among

_BRANCHES = 4
_ALIKE = 2
_MOST_TRIES = 40
_PROSPECT_WEIGHTS = (7, 5, 3)
_NO_PROSPECT = 40


class BeamNode(NamedTuple):
    estimate: int
    """The work done and the work guessed to be left. Lower is better."""
    position: SearchPosition
    route: SwapRoute
    """From the start of the search."""
    prospects: list[tuple[int, Target]]
    """(what it would waste, meld) for each on offer, the best first."""


def search(start: SearchPosition, width: int, must_clear: bool = False) -> BeamNode:
    """The best end that it reaches: the fewest tiles left, and then the fewest swaps."""
    bottlenecks = bottlenecks_ahead(start)
    best = _node_for(start, (), bottlenecks)
    beam = [best]
    while beam:
        reached: dict[SearchPosition, SwapRoute] = {}
        for node in beam:
            for route, position in _claims_from(node):
                reached[position] = min(reached.get(position, route), route, key=len)
        nodes = sorted(
            _node_for(position, route, bottlenecks) for position, route in reached.items()
        )
        best = min([best, *nodes], key=lambda node: (node.position.tiles_left, len(node.route)))
        if must_clear:
            nodes = [node for node in nodes if strays_in(node.position.stock) <= start.spare_tiles]
        beam = _varied(nodes, width)
    return best


def _varied(nodes: list[BeamNode], width: int) -> list[BeamNode]:
    """The best unfinished nodes. Few with the same tiles are kept, since they fail together."""
    alike: Counter[bytes] = Counter()
    kept = []
    for node in nodes:
        alike[node.position.stock] += 1
        if node.prospects and alike[node.position.stock] <= _ALIKE:
            kept.append(node)
    return kept[:width]


def _claims_from(node: BeamNode) -> Iterator[tuple[SwapRoute, SearchPosition]]:
    """The best few prospects, each by the first route on which no accident strands a tile."""
    stock = node.position.stock
    work = work_in(stock)
    branches = 0
    for waste, target in node.prospects:
        if branches >= _BRANCHES or (branches and waste > STRANDED // 2):
            return
        tolerated = work - min(0, work_saved(stock, target[1])) + STRANDED // 2
        for route, position in claims_towards(node.position, target, _MOST_TRIES):
            if work_in(position.stock) < tolerated:
                yield node.route + route, position
                branches += 1
                break


def _node_for(
    position: SearchPosition, route: SwapRoute, bottlenecks: list[Bottleneck]
) -> BeamNode:
    grid, stock, places = position.grid, position.stock, places_on(position.board)
    targets = targets_among(grid, places) if position.tiles_left else []
    prospects = sorted(
        [(SWAP * target[0] - work_saved(stock, target[1]), target) for target in targets]
    )
    estimate = SWAP * len(route) + work_in(stock) + honours_scatter(grid, stock, places)
    return BeamNode(
        estimate + crowding(position, bottlenecks) + _next_waste(prospects),
        position,
        route,
        prospects,
    )


def _next_waste(prospects: list[tuple[int, Target]]) -> int:
    """What the next few claims look like wasting, counting no tile twice."""
    wastes: list[int] = []
    taken: set[int] = set()
    for waste, (_, _, cells) in prospects:
        if waste >= _NO_PROSPECT or len(wastes) == len(_PROSPECT_WEIGHTS):
            break
        if taken.isdisjoint(cells):
            taken.update(cells)
            wastes.append(waste)
    wastes += [_NO_PROSPECT] * (len(_PROSPECT_WEIGHTS) - len(wastes))
    return sum(map(int.__mul__, wastes, _PROSPECT_WEIGHTS)) // 10
