"""A short tutorial, played on the real board."""

import pygame
from pygame import FRect

from mahjong_art.match_guide import LESSONS
from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.games.match.board import MatchBoard
from mahjong_client.games.match.hints import HINT_KEY, MatchHints
from mahjong_client.games.match.painter import TRAY
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.replay_cards import BACK
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input, KeyPress, PointerEvent, is_key
from mahjong_client.ui.screen import Screen
from mahjong_engine.match import MatchState

_TEXT = FRect(TRAY.left + 40, TRAY.top + 36, TRAY.width - 80, 330)


class TutorialScreen(Screen):
    board: MatchBoard
    _index = 0

    def enter(self) -> None:
        self._lesson = LESSONS[self._index]
        state = self._lesson.start()
        self.board = MatchBoard(self.context, state, self._play, monotonic_ms())
        self.focus = None
        self.hints = MatchHints(self.context.tasks)
        self._next_step: dict[MatchState, str] = {}
        for move in self._lesson.solution:
            self._next_step[state] = move
            state = state.play(move)

    def update(self, now: int) -> None:
        self.board.show(self.board.state, now)

    def ms_until_redraw(self, now: int) -> int:
        return 0 if self.board.animation.is_moving(now) else 1_000

    def controls(self) -> list[Button]:
        area = FRect(_TEXT.centerx - 110, _TEXT.top + 244, 220, 54)
        leave = Button(BACK, "← Back", self.back)
        if self._is_solved():
            is_last = self._index == len(LESSONS) - 1
            label, onwards = ("Done", self._finish) if is_last else ("Next", self._advance)
            return [Button(area, label, onwards, "primary"), leave]
        if self.board.claims:
            return [Button(area, "Start this again", self.enter, "primary"), leave]
        if self.board.state not in self._next_step:
            hint, again = side_by_side(area.inflate(area.width, 0), 2)
            return [
                Button(hint, "Hint (H)", self._ask_for_hint),
                Button(again, "Start this again", self.enter),
                leave,
            ]
        return [leave]

    def handle(self, event: Input, now: int) -> None:
        is_playing = not self.board.claims and self.focus is None
        is_for_page = isinstance(event, KeyPress) and event.code in (pygame.K_TAB, pygame.K_ESCAPE)
        if is_key(event, HINT_KEY) and not self.board.claims:
            self._ask_for_hint()
        elif is_playing and not is_for_page:
            self.board.handle(event, now)
        if not is_playing or is_for_page or isinstance(event, PointerEvent):
            super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        lesson, x, top = self._lesson, _TEXT.centerx, _TEXT.top
        state = self.board.state
        step = self._next_step.get(state)
        marked = state.grid.parse_swap(step) if step else self.hints.marked(state)
        self.board.draw(canvas, now, marked)
        canvas.text("How to play", (x, 46), 24, style=Style.DISPLAY, align="centre")
        for index in range(len(LESSONS)):
            colour = theme.GOLD if index <= self._index else theme.FAINT
            canvas.dot((x + 22 * (index - (len(LESSONS) - 1) / 2), top + 8), 5, colour)
        canvas.text(lesson.title, (x, top + 62), 40, style=Style.DISPLAY, align="centre")
        text, colour = lesson.text, theme.IVORY
        if self._is_solved():
            text, colour = lesson.praise, theme.JADE
        elif self.board.claims:
            text, colour = lesson.missed, theme.GOLD
        canvas.paragraph(text, (x, top + 128), _TEXT.width, 20, colour, "centre")

    def _play(self, move: str) -> MatchState:
        return self.board.state.play(move)

    def _ask_for_hint(self) -> None:
        self.hints.ask(self.board.state)

    def _is_solved(self) -> bool:
        return any(label.claim.name == self._lesson.claim for label in self.board.claims)

    def _finish(self) -> None:
        with self.context.preferences.edit() as stored:
            stored.has_done_tutorial = True
        self.back()

    def _advance(self) -> None:
        self._index += 1
        self.enter()
