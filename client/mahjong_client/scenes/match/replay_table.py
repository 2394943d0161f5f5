"""The Match table with nobody's hands on it."""

from collections.abc import Collection

from mahjong_client.render.canvas import Canvas
from mahjong_client.scenes.match.board import PlayableBoard
from mahjong_client.scenes.match.painter import TRAY, paint_board, paint_cell_names
from mahjong_client.scenes.match.table import MatchTable
from mahjong_client.ui.stage import Stage
from mahjong_engine.match import MatchState
from mahjong_engine.match.grid import Cell
from mahjong_engine.match.swaps import parse_swap
from mahjong_engine.timed import EXPIRE, RESIGN, TimedRun


class _WatchedBoard(PlayableBoard):
    coming: Collection[Cell] = ()

    def draw(self, canvas: Canvas, now: int, marked: Collection[Cell] = ()) -> None:
        paint_cell_names(canvas)
        paint_board(canvas, self.motion, now, marked=self.coming)


class MatchReplayTable:
    board_area = TRAY

    def __init__(self, stage: Stage, state: MatchState, now: int) -> None:
        self._table = MatchTable(stage, state, state.play, now)
        self._table.board = self.board = _WatchedBoard(stage, state, state.play, now)

    def act_out(self, move: str, state: MatchState, now: int) -> None:
        if cells := _cells_of(move):
            self.board.state = state
            self.board.motion.act_out(*cells, state.rounds, now)

    def show(self, state: MatchState, now: int) -> None:
        self.board.show(state, now)

    def is_moving(self, now: int) -> bool:
        return self._table.is_moving(now)

    def draw(self, canvas: Canvas, run: TimedRun, now: int, coming: str | None) -> None:
        self.board.coming = () if self.is_moving(now) else _cells_of(coming) or ()
        self._table.draw(canvas, run, now)


def _cells_of(move: str | None) -> tuple[Cell, Cell] | None:
    return None if move is None or move in (RESIGN, EXPIRE) else parse_swap(move)
