"""Finds the swaps that bring a meld's tiles into line."""

from collections.abc import Iterator
from heapq import heappop, heappush

from mahjong_engine.match.grid import Cell
from mahjong_engine.match.solver.position import SearchPosition, SwapRoute, settled, swap
from mahjong_engine.match.solver.targets import Target, distance_for


def claims_towards(
    position: SearchPosition, target: Target, most_tries: int
) -> Iterator[tuple[SwapRoute, SearchPosition]]:
    """A* over where the target's tiles stand, for at most `most_tries` swaps tried.

    Yields each route that ends in a claim, intended or not, and where it leads. Asking for
    another is how a caller steers round an accident.
    """
    _, group, cells = target
    grid = position.grid
    distance = distance_for(grid, group)
    is_ordered = group[0] != group[1]
    frontier: list[tuple[int, int, int, tuple[Cell, ...], SwapRoute, bytearray]] = []
    board, seen = bytearray(position.board), {cells}
    route: SwapRoute = ()
    pushed = 0
    while True:
        for index, source in enumerate(cells):
            for beside in grid.neighbours[source]:
                moved = list(cells)
                if board[beside]:
                    if beside in cells:
                        moved[cells.index(beside)] = source
                    moved[index] = beside
                elif abs(beside - source) == 1:
                    moved = _after_slide(grid.columns, board, cells, source, beside)
                else:
                    continue
                reached = tuple(moved if is_ordered else sorted(moved))
                if reached not in seen:
                    pushed += 1
                    ahead, longer = distance(*reached), (*route, (source, beside))
                    heappush(frontier, (len(longer) + ahead, ahead, pushed, reached, longer, board))
        while True:
            if not (frontier and most_tries):
                return
            _, _, _, cells, route, before = heappop(frontier)
            if cells in seen:
                continue
            most_tries -= 1
            board = before.copy()
            melds = swap(grid, board, *route[-1])
            if not melds:
                seen.add(cells)
                break
            yield route, settled(position, board, melds)


def _after_slide(
    width: int, board: bytearray, cells: tuple[Cell, ...], source: Cell, gap: Cell
) -> list[Cell]:
    while gap >= width and not board[gap - width]:
        gap -= width
    above = range(source + width, len(board), width)
    return [gap if cell == source else cell - width * (cell in above) for cell in cells]
