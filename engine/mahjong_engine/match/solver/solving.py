"""Searching from a real position, and replaying what is found through the real rules."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.grid import Grid
from mahjong_engine.match.solver.beam import search
from mahjong_engine.match.solver.position import SearchPosition, SwapRoute
from mahjong_engine.match.state import MatchState
from mahjong_engine.match.stranding import certain_shortfall

DEFAULT_STEPS = 4_500


class Solution(NamedTuple):
    line: tuple[str, ...]
    """Moves to the end of the game, already replayed."""
    tiles_left: int
    stranded: int
    """How many of those every line must leave. The rest may be avoidable."""


def solve(state: MatchState, steps: int = DEFAULT_STEPS) -> Solution:
    """A full clear, or else the fewest tiles left that it finds, in few swaps.

    A step explores the claims open in one position. However small the budget, the search takes
    the one step for each claim that it needs to reach the end.
    """
    return finished(state, search(SearchPosition.of(state), _width(state, steps)).route)


def finished(state: MatchState, route: SwapRoute) -> Solution:
    """`route`, replayed and played out to the end of the game."""
    line = moves_of(state.grid, route)
    end = replayed(state, line)
    rest = tuple(careless_moves(end))  # Nothing, unless the search could route no meld at all.
    return Solution(line + rest, replayed(end, rest).tiles_left, certain_shortfall(state))


def find_clear(state: MatchState, steps: int = DEFAULT_STEPS) -> tuple[str, ...] | None:
    """A replayed line that reaches the goal. It gives up sooner than `solve`."""
    found = search(SearchPosition.of(state), _width(state, steps), must_clear=True)
    line = moves_of(state.grid, found.route)
    return None if found.position.tiles_left or replayed(state, line).tiles_left else line


def moves_of(grid: Grid, route: SwapRoute) -> tuple[str, ...]:
    return tuple(grid.swap_text(*swap) for swap in route)


def replayed(state: MatchState, line: Iterable[str]) -> MatchState:
    return reduce(MatchState.play, line, state)


def _width(state: MatchState, steps: int) -> int:
    most_claims = max(1, state.tiles_left // 3)
    return max(1, steps // most_claims)
