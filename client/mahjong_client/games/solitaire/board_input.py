"""Turning clicks and keys into matches."""

from collections.abc import Callable

import pygame

from mahjong_client.games.solitaire.board import SolitaireBoard
from mahjong_client.render.sound import Cue, Sounds
from mahjong_engine.solitaire.faces import faces_match
from mahjong_engine.solitaire.moves import take_text

_DIRECTIONS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_UP: -1j, pygame.K_DOWN: 1j}


class SolitaireBoardInput:
    def __init__(self, board: SolitaireBoard, sounds: Sounds, play: Callable[[str], bool]) -> None:
        self.selected: int | None = None
        self._board = board
        self._sounds = sounds
        self._play = play
        self._cursor_at: complex | None = None

    @property
    def cursor(self) -> int | None:
        """The free tile nearest to where the arrows have led."""
        if (at := self._cursor_at) is None:
            return None
        return min(self._board.free, key=lambda i: abs(self._centre(i) - at), default=None)

    def click(self, place: int | None, now: int) -> None:
        self._cursor_at = None
        if place is not None:
            self._touch(place, now)

    def key(self, code: int, now: int) -> None:
        is_touch = code in (pygame.K_SPACE, pygame.K_RETURN)
        if not is_touch and code not in _DIRECTIONS:
            return
        if (cursor := self.cursor) is None:  # The first key only shows where the cursor is.
            self._cursor_at = complex(*self._board.tray.center)
            return
        self._cursor_at = self._centre(cursor)
        if is_touch:
            self._touch(cursor, now)
            return
        free = self._board.free
        # Turned so that ahead is along the real axis. Straying sideways counts double.
        steps = [(self._centre(i) - self._cursor_at) / _DIRECTIONS[code] for i in free]
        ahead = [step for step in steps if step.real > self._board.positions.width / 3]
        if ahead:
            nearest = min(ahead, key=lambda step: step.real + 2 * abs(step.imag))
            self._cursor_at += nearest * _DIRECTIONS[code]

    def _touch(self, place: int, now: int) -> None:
        faces, held = self._board.state.position.faces, self.selected
        if place not in self._board.free:
            self._board.shake(place, now)
        elif place == held:
            self.selected = None
        elif held is not None and faces_match(faces[held], faces[place]):
            self._play(take_text(held, place))
        else:
            self.selected = place
            self._sounds.play(Cue.SELECT)

    def _centre(self, place: int) -> complex:
        return complex(*self._board.positions.faces[place].center)
