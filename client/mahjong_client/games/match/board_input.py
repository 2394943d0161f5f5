"""Turning drags, clicks and keys into swaps. Places are in cells, from `a1`'s centre."""

from collections.abc import Callable

import pygame

from mahjong_client.render.canvas import Point
from mahjong_client.ui.events import KeyPress
from mahjong_engine.match.grid import Cell, Grid

_DRAG_REACH = 0.58  # A little past the cell's edge, so that a trembling hand does not swap back.
_FLICK_REACH = 0.3
_DIRECTIONS = {
    **dict.fromkeys([pygame.K_LEFT, pygame.K_a], (-1, 0)),
    **dict.fromkeys([pygame.K_RIGHT, pygame.K_d], (1, 0)),
    **dict.fromkeys([pygame.K_UP, pygame.K_w], (0, 1)),
    **dict.fromkeys([pygame.K_DOWN, pygame.K_s], (0, -1)),
}


def cell_under(grid: Grid, place: Point) -> Cell | None:
    return grid.cell_at(round(place[0]), round(place[1]))


class MatchBoardInput:
    def __init__(
        self,
        grid: Grid,
        has_tile: Callable[[Cell], bool],
        swap: Callable[[Cell, Cell], Cell | None],
    ) -> None:
        """`swap` returns where the first tile now rests, or `None` if it was claimed or fell."""
        self.selected: Cell | None = None
        self.cursor: Cell | None = None
        self._grid = grid
        self._has_tile = has_tile
        self._swap = swap
        self._pressed_at: Point | None = None
        self._has_dragged = False
        self._was_selected = False

    def clear_selection(self) -> None:
        self.selected = self._pressed_at = None

    def press(self, place: Point) -> None:
        cell, earlier = cell_under(self._grid, place), self.selected
        self.clear_selection()
        self.cursor = None
        if cell is None:
            return
        if earlier is not None and cell in self._grid.neighbours[earlier]:
            self._swap(earlier, cell)
        elif self._has_tile(cell):
            self.selected, self._pressed_at = cell, place
            self._has_dragged, self._was_selected = False, cell == earlier

    def drag(self, place: Point) -> None:
        """Carry the tile after the pointer, a swap for each cell, until it melds or falls."""
        while self._pressed_at and (cell := self.selected) is not None:
            right, up = place[0] - self._grid.column_of(cell), place[1] - self._grid.row_of(cell)
            target = _towards(self._grid, cell, right, up, _DRAG_REACH)
            if target is None:
                return
            self._has_dragged = True
            self.selected = self._swap(cell, target)
            if self.selected == cell:
                return

    def release(self, place: Point) -> None:
        self.drag(place)
        start, cell = self._pressed_at, self.selected
        self._pressed_at = None
        if start is None or cell is None:
            return
        target = _towards(self._grid, cell, place[0] - start[0], place[1] - start[1], _FLICK_REACH)
        if target is not None and not self._has_dragged:
            self._swap(cell, target)
        if target is not None or self._has_dragged or self._was_selected:
            self.selected = None

    def key(self, key: KeyPress) -> None:
        is_grab = key.code in (pygame.K_SPACE, pygame.K_RETURN)
        pointing = key.on_qwerty or key.code
        if not is_grab and pointing not in _DIRECTIONS:
            return
        self._pressed_at = None
        cursor = next((c for c in (self.selected, self.cursor) if c is not None), None)
        if cursor is None:
            self.cursor = self._grid.columns // 2  # The first key only shows where the cursor is.
        elif is_grab:
            self.cursor = cursor
            self.selected = cursor if self.selected is None and self._has_tile(cursor) else None
        elif (target := self._grid.step(cursor, *_DIRECTIONS[pointing])) is not None:
            self._go(cursor, target, key.shift)

    def _go(self, cursor: Cell, target: Cell, is_swapping: bool) -> None:
        self.cursor = target
        if self.selected is not None or (is_swapping and self._has_tile(cursor)):
            rests_at = self._swap(cursor, target)
            self.cursor = target if rests_at is None else rests_at
            if self.selected is not None:
                self.selected = rests_at


def _towards(grid: Grid, cell: Cell, right: float, up: float, reach: float) -> Cell | None:
    """The neighbour in the direction pulled hardest, of those pulled further than `reach`."""
    pulls = [(right, 1, 0), (-right, -1, 0), (up, 0, 1), (-up, 0, -1)]
    for pull, *direction in sorted(pulls, reverse=True):
        if pull >= reach and (neighbour := grid.step(cell, *map(int, direction))) is not None:
            return neighbour
    return None
