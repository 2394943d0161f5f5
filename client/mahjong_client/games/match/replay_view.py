"""Match's `ReplayView`, which takes no input."""

from collections.abc import Collection

from mahjong_client.games.match.board import MatchBoard
from mahjong_client.games.match.game_view import MatchView
from mahjong_client.games.match.painter import TRAY, paint_board, paint_cell_names
from mahjong_client.render.canvas import Canvas
from mahjong_client.ui.context import AppContext
from mahjong_engine.match import MatchState
from mahjong_engine.match.grid import Cell, Grid
from mahjong_engine.timed import EXPIRE, RESIGN, TimedRun


class _ReplayBoard(MatchBoard):
    coming: Collection[Cell] = ()

    def draw(self, canvas: Canvas, now: int, marked: Collection[Cell] = ()) -> None:
        paint_cell_names(canvas, self.state.grid)
        paint_board(canvas, self.animation, now, marked=self.coming)


class MatchReplayView:
    board_area = TRAY

    def __init__(self, context: AppContext, state: MatchState, now: int) -> None:
        self._view = MatchView(context, state, state.play, now)
        self._view.board = self.board = _ReplayBoard(context, state, state.play, now)

    def animate_move(self, move: str, state: MatchState, now: int) -> None:
        if cells := _cells_of(state.grid, move):
            self.board.state = state
            self.board.animation.animate_move(*cells, state.rounds, now)

    def show(self, state: MatchState, now: int) -> None:
        self.board.show(state, now)

    def is_moving(self, now: int) -> bool:
        return self._view.is_moving(now)

    def draw(self, canvas: Canvas, run: TimedRun, now: int, coming: str | None) -> None:
        cells = _cells_of(self.board.state.grid, coming)
        self.board.coming = () if self.is_moving(now) else cells or ()
        self._view.draw(canvas, run, now)


def _cells_of(grid: Grid, move: str | None) -> tuple[Cell, Cell] | None:
    return None if move is None or move in (RESIGN, EXPIRE) else grid.parse_swap(move)
