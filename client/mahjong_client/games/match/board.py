"""The playable Match board, which keeps the state, the input and the animation in step."""

from collections.abc import Callable, Collection

from mahjong_client.games.match.animation import ClaimLabel, MatchAnimation
from mahjong_client.games.match.board_input import MatchBoardInput, cell_under
from mahjong_client.games.match.painter import on_board, paint_board
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.events import Input, KeyPress, PointerEvent
from mahjong_engine import MoveError
from mahjong_engine.match import MatchState
from mahjong_engine.match.grid import Cell


class MatchBoard:
    def __init__(
        self, context: AppContext, state: MatchState, play: Callable[[str], MatchState], now: int
    ) -> None:
        self.state = state
        self.claims: list[ClaimLabel] = []
        self.board_input = MatchBoardInput(
            state.grid, lambda cell: self.state.board[cell] is not None, self._swap
        )
        self.animation = MatchAnimation(state, context.preferences.current.reduced_motion)
        self.animation.deal(now)
        self._context = context
        self._play = play
        self._now = now
        self._refused: tuple[Cell, Cell] | None = None

    @property
    def claims_seen(self) -> list[ClaimLabel]:
        """The claims that the animation has reached."""
        return [label for label in self.claims if label.at <= self._now]

    def show(self, state: MatchState, now: int) -> None:
        self._now = now
        if state != self.state:
            self.state = state
            self.animation = MatchAnimation(state, self.animation.is_reduced)
            self.board_input.clear_selection()
        for cue in self.animation.advance(now):
            self._context.sounds.play(cue)

    def handle(self, event: Input, now: int) -> None:
        self._now = now
        before = self.state, self.board_input.selected
        match event:
            case PointerEvent("press", at):
                self.animation.catch_up(now)
                self._refused = None
                self.board_input.press(on_board(self.state.grid, at))
            case PointerEvent("move", at):
                self.board_input.drag(on_board(self.state.grid, at))
            case PointerEvent("release", at):
                self.board_input.release(on_board(self.state.grid, at))
            case KeyPress():
                self._refused = None
                self.board_input.key(event)
        if self.state is before[0] and self.board_input.selected not in (None, before[1]):
            self._context.sounds.play(Cue.SELECT)

    def draw(self, canvas: Canvas, now: int, marked: Collection[Cell] = ()) -> None:
        board_input, grid = self.board_input, self.state.grid
        pointer = on_board(grid, self._context.pointer)
        hovered = cell_under(grid, pointer) if board_input.cursor is None else None
        paint_board(
            canvas, self.animation, now, board_input.selected, board_input.cursor, hovered, marked
        )

    def _swap(self, first: Cell, second: Cell) -> Cell | None:
        move = self.state.grid.swap_text(first, second)
        try:
            state = self._play(move)
        except MoveError:
            if self._refused != (first, second):  # Once, not for each twitch of a drag.
                self._context.sounds.play(Cue.DENIED)
            self._refused = first, second
            return first
        if state != self.state.play(move):  # The server replaced the board in this very instant.
            self.show(state, self._now)
            return None
        self.state = state
        self.claims += self.animation.animate_move(first, second, state.rounds, self._now)
        is_disturbed = any(
            settling.claims or second in dict(settling.falls) for settling in state.rounds
        )
        return None if is_disturbed else second
