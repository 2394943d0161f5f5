"""Carrying a few tiles into line."""

from collections.abc import Iterator
from heapq import heappop, heappush

from mahjong_engine.match.grid import COLUMNS, NEIGHBOURS, Cell
from mahjong_engine.match.solver.position import Position, Route, settled, swap
from mahjong_engine.match.solver.targets import Target, distance_for


def claims_towards(
    position: Position, target: Target, patience: int
) -> Iterator[tuple[Route, Position]]:
    """A* over where the target's tiles stand, for at most `patience` swaps tried.

    Yields each route that ends in a claim, intended or not, and where it leads. Asking for
    another is how a caller steers round an accident.
    """
    _, group, cells = target
    distance = distance_for(group)
    is_ordered = group[0] != group[1]
    frontier: list[tuple[int, int, int, tuple[Cell, ...], Route, bytearray]] = []
    board, seen = bytearray(position.board), {cells}
    route: Route = ()
    pushed = 0
    while True:
        for index, source in enumerate(cells):
            for beside in NEIGHBOURS[source]:
                moved = list(cells)
                if board[beside]:
                    if beside in cells:
                        moved[cells.index(beside)] = source
                    moved[index] = beside
                elif abs(beside - source) == 1:
                    moved = _after_slide(board, cells, source, beside)
                else:
                    continue
                reached = tuple(moved if is_ordered else sorted(moved))
                if reached not in seen:
                    pushed += 1
                    ahead, longer = distance(*reached), (*route, (source, beside))
                    heappush(frontier, (len(longer) + ahead, ahead, pushed, reached, longer, board))
        while True:
            if not (frontier and patience):
                return
            _, _, _, cells, route, before = heappop(frontier)
            if cells in seen:
                continue
            patience -= 1
            board = before.copy()
            melds = swap(board, *route[-1])
            if not melds:
                seen.add(cells)
                break
            yield route, settled(position, board, melds)


def _after_slide(board: bytearray, cells: tuple[Cell, ...], source: Cell, gap: Cell) -> list[Cell]:
    while gap >= COLUMNS and not board[gap - COLUMNS]:
        gap -= COLUMNS
    above = range(source + COLUMNS, len(board), COLUMNS)
    return [gap if cell == source else cell - COLUMNS * (cell in above) for cell in cells]
