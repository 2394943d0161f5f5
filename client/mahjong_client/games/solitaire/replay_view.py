"""Solitaire's `ReplayView`, which takes no input."""

from contextlib import suppress

from mahjong_client.games.solitaire.board import TRAY, SolitaireBoard
from mahjong_client.games.solitaire.side_cards import HELP, draw_figures
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_engine import MalformedMove
from mahjong_engine.solitaire.moves import pair_taken_by
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_engine.timed import TimedRun


class SolitaireReplayView:
    def __init__(self, context: AppContext, state: SolitaireState, now: int) -> None:
        self.board = SolitaireBoard(context, state, TRAY, now)
        faces = self.board.positions.faces
        self.board_area = faces[0].unionall(faces).inflate(32, 32).clip(TRAY.inflate(-8, -8))

    def animate_move(self, move: str, state: SolitaireState, now: int) -> None:
        self.board.animate_move(state, now)

    def show(self, state: SolitaireState, now: int) -> None:
        self.board.show(state)

    def is_moving(self, now: int) -> bool:
        return self.board.is_moving(now)

    def draw(self, canvas: Canvas, run: TimedRun, now: int, coming: str | None) -> None:
        state, pair = self.board.state, None
        with suppress(MalformedMove):  # Pausing and resigning are the run's moves, not the game's.
            pair = pair_taken_by(coming or "")
        draw_figures(canvas, self.board, run.elapsed_ms(now))
        self.board.draw(canvas, now, pair or ())
        left, room = HELP.left + 22, HELP.width - 44
        canvas.card(HELP)
        canvas.caption(state.difficulty or "Layout", (left, HELP.top + 32))
        canvas.text(state.layout.name, (left, HELP.top + 70), 26, style=Style.DISPLAY, fit=room)
        if coming:
            verb = "the marked pair" if pair else coming.split()[0]
            canvas.text(f"Next: {verb}", (left, HELP.top + 120), 15, theme.GOLD, fit=room)
