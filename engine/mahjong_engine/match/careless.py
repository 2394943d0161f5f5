"""A player who always joins the nearest meld, with no thought for what that strands."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import permutations, product

from mahjong_engine.match.grid import Board, Cell, Grid, Line
from mahjong_engine.match.state import MatchState
from mahjong_engine.tiles import CHOWS, Tile


def careless_moves(state: MatchState) -> Iterator[str]:
    """Moves from `state` to the end of the game."""
    grid = state.grid
    while not state.is_over:
        board = state.board
        for move in _route_to_nearest_meld(grid, board) or [_gathering_slide(grid, board)]:
            state = state.play(move)
            yield move
            if state.rounds:
                break  # Tiles fell, perhaps by accident, so the route is stale.


def _route_to_nearest_meld(grid: Grid, board: Board) -> list[str] | None:
    """A* over where three tiles stand, starting from every three that would meld."""
    frontier: list[tuple[int, Line, list[str]]] = [
        (_spread(grid, trio), trio, []) for trio in _trios(board)
    ]
    heapify(frontier)
    in_line = {*grid.lines, *(line[::-1] for line in grid.lines)}
    seen = {trio for _, trio, _ in frontier}
    while frontier:
        _, trio, route = heappop(frontier)
        if trio in in_line:
            return route
        for cell in trio:
            for neighbour in grid.neighbours[cell]:
                exchange = {cell: neighbour, neighbour: cell}
                first, middle, last = (exchange.get(place, place) for place in trio)
                moved = (first, middle, last)
                if board[neighbour] and moved not in seen:
                    seen.add(moved)
                    longer = [*route, grid.swap_text(cell, neighbour)]
                    heappush(frontier, (len(longer) + _spread(grid, moved), moved, longer))
    return None


def _trios(board: Board) -> Iterator[Line]:
    places: defaultdict[Tile, list[Cell]] = defaultdict(list)
    for cell, tile in enumerate(board):
        if tile:
            places[tile].append(cell)
    for copies in list(places.values()):
        yield from permutations(copies, 3)
    for low, middle, high in CHOWS:
        yield from product(places[low], places[middle], places[high])


def _spread(grid: Grid, trio: Line) -> int:
    """At least how many swaps it takes to put three tiles in a line."""
    columns = [cell % grid.columns for cell in trio]
    rows = [cell // grid.columns for cell in trio]
    width, height = max(columns) - min(columns), max(rows) - min(rows)
    return min(abs(width - 2) + height, abs(height - 2) + width)


def _gathering_slide(grid: Grid, board: Board) -> str:
    """A slide towards an unbroken bottom row, for when swaps alone cannot join a meld."""
    bottom_row = range(grid.columns)
    for cell in bottom_row:
        for beside in (cell - 1, cell + 1):
            if beside in bottom_row and board[cell + grid.columns] and not board[beside]:
                return grid.swap_text(cell, beside)
    for cell in bottom_row[1:]:
        if board[cell] and not board[cell - 1]:
            return grid.swap_text(cell, cell - 1)
    # Only an L in the corner is left. Tip its top tile over, and the first rule lays it flat.
    return grid.swap_text(grid.columns, grid.columns + 1)
