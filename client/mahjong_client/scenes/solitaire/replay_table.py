"""The solitaire table with nobody's hands on it."""

from contextlib import suppress

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.solitaire.board import TRAY, Board
from mahjong_client.scenes.solitaire.figures import HELP, draw_figures
from mahjong_client.ui.stage import Stage
from mahjong_engine import MalformedMove
from mahjong_engine.solitaire.moves import pair_taken_by
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_engine.timed import TimedRun


class SolitaireReplayTable:
    def __init__(self, stage: Stage, state: SolitaireState, now: int) -> None:
        self.board = Board(stage, state, TRAY, now)
        faces = self.board.placement.faces
        self.board_area = faces[0].unionall(faces).inflate(32, 32).clip(TRAY.inflate(-8, -8))

    def act_out(self, move: str, state: SolitaireState, now: int) -> None:
        self.board.act_out(state, now)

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
