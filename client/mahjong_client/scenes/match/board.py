"""A board that can be played: the state, the player's hands and the tiles' motion, in step."""

from collections.abc import Callable, Collection

from mahjong_client.render.canvas import Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.scenes.match.hands import Hands, cell_under
from mahjong_client.scenes.match.motion import Callout, Motion
from mahjong_client.scenes.match.painter import on_board, paint_board
from mahjong_client.ui.events import Input, Key, Pointer
from mahjong_client.ui.stage import Stage
from mahjong_engine import MoveError
from mahjong_engine.match import MatchState
from mahjong_engine.match.grid import Cell
from mahjong_engine.match.swaps import swap_text


class PlayableBoard:
    def __init__(
        self, stage: Stage, state: MatchState, play: Callable[[str], MatchState], now: int
    ) -> None:
        self.state = state
        self.claims: list[Callout] = []
        self.hands = Hands(lambda cell: self.state.board[cell] is not None, self._swap)
        self.motion = Motion(state.board, stage.preferences.current.reduced_motion)
        self.motion.deal(now)
        self._stage = stage
        self._play = play
        self._now = now
        self._refused: tuple[Cell, Cell] | None = None

    @property
    def claims_seen(self) -> list[Callout]:
        """Those that the tiles have caught up with."""
        return [callout for callout in self.claims if callout.at <= self._now]

    def show(self, state: MatchState, now: int) -> None:
        self._now = now
        if state != self.state:
            self.state = state
            self.motion = Motion(state.board, self.motion.is_reduced)
            self.hands.let_go()
        for cue in self.motion.advance(now):
            self._stage.sounds.play(cue)

    def handle(self, event: Input, now: int) -> None:
        self._now = now
        before = self.state, self.hands.selected
        match event:
            case Pointer("press", at):
                self.motion.hurry(now)
                self._refused = None
                self.hands.press(on_board(at))
            case Pointer("move", at):
                self.hands.drag(on_board(at))
            case Pointer("release", at):
                self.hands.release(on_board(at))
            case Key():
                self._refused = None
                self.hands.key(event)
        if self.state is before[0] and self.hands.selected not in (None, before[1]):
            self._stage.sounds.play(Cue.SELECT)

    def draw(self, canvas: Canvas, now: int, marked: Collection[Cell] = ()) -> None:
        hands = self.hands
        hovered = cell_under(on_board(self._stage.pointer)) if hands.cursor is None else None
        paint_board(canvas, self.motion, now, hands.selected, hands.cursor, hovered, marked)

    def _swap(self, first: Cell, second: Cell) -> Cell | None:
        move = swap_text(first, second)
        try:
            state = self._play(move)
        except MoveError:
            if self._refused != (first, second):  # Once, not for each twitch of a drag.
                self._stage.sounds.play(Cue.DENIED)
            self._refused = first, second
            return first
        if state != self.state.play(move):  # The server replaced the board in this very instant.
            self.show(state, self._now)
            return None
        self.state = state
        self.claims += self.motion.act_out(first, second, state.rounds, self._now)
        is_disturbed = any(
            settling.claims or second in dict(settling.falls) for settling in state.rounds
        )
        return None if is_disturbed else second
