"""Hints: asking the solver off the window's thread, and leading the player to the next claim."""

from collections.abc import Collection

import pygame

from mahjong_client.ui.background_tasks import BackgroundTasks
from mahjong_engine.match import MatchState
from mahjong_engine.match.grid import Cell
from mahjong_engine.match.hints import MatchHint, hint_for

HINT_KEY = pygame.K_h


class MatchHints:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self.is_thinking = False
        self._tasks = tasks
        self._hint: MatchHint | None = None
        self._ahead: dict[MatchState, tuple[str, ...]] = {}
        """For each board on the way to the hinted claim, the swaps that remain."""

    def ask(self, state: MatchState) -> None:
        if not self.is_thinking:
            self.is_thinking, earlier = True, self._hint
            self._tasks.start(
                lambda: hint_for(state, earlier), self._set_hint, lambda _: self._set_hint(None)
            )

    def swaps_from(self, state: MatchState) -> tuple[str, ...]:
        """Empty once the claim is made, or the player has gone another way."""
        return self._ahead.get(state, ())

    def marked(self, state: MatchState) -> Collection[Cell]:
        swaps = self.swaps_from(state)
        return state.grid.parse_swap(swaps[0]) if swaps else ()

    def verdict(self, state: MatchState) -> str:
        """What is known about clearing this board, while a hint leads on from it."""
        if self._hint is None or not self.swaps_from(state):
            return ""
        return self._hint.verdict(state)

    def _set_hint(self, hint: MatchHint | None) -> None:
        self.is_thinking, self._hint, self._ahead = False, hint, {}
        if hint:
            state, swaps = hint.state, hint.swaps
            for index, swap in enumerate(swaps):
                self._ahead[state] = swaps[index:]
                state = state.play(swap)
