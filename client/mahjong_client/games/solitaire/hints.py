"""Hints, rewinds and shuffles for the position on the table. The solver runs on another thread."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Literal, TypeVar

from mahjong_client.ui.background_tasks import BackgroundTasks
from mahjong_engine.solitaire.help import SolitaireHint, hint, shuffle
from mahjong_engine.solitaire.moves import HINT, rewind_text
from mahjong_engine.solitaire.state import SolitaireState

Answer = TypeVar("Answer")
Task = Literal["hint", "shuffle"]


class SolitaireHints:
    """Made anew for each position, so that a hint is never shown for a later one."""

    def __init__(
        self, state: SolitaireState, tasks: BackgroundTasks, play: Callable[[str], bool]
    ) -> None:
        self.hint: SolitaireHint | None = None
        self.working_on: Task | None = None
        self.is_shuffle_armed = False
        self.has_no_shuffle = False
        self.is_banner_closed = False
        self._state = state
        self._tasks = tasks
        self._play = play

    def drop_work(self) -> None:
        """An answer that is still to come will be ignored, and cost nothing."""
        self.working_on, self.is_shuffle_armed = None, False

    def ask_for_hint(self) -> None:
        self.is_banner_closed = self.is_shuffle_armed = False
        if self.hint is None:
            self._run_solver("hint", partial(hint, self._state), self._show_hint)

    def rewind(self) -> None:
        if self.hint and self.hint.rewind:
            self._play(rewind_text(self.hint.rewind))

    def ask_for_shuffle(self) -> None:
        """It takes two calls, as it costs points."""
        if self.has_no_shuffle:
            self.is_banner_closed = False
        elif not self.working_on:
            self.is_shuffle_armed = not self.is_shuffle_armed
            if not self.is_shuffle_armed:
                work = partial(shuffle, self._state, secrets.token_hex(8))
                self._run_solver("shuffle", work, self._shuffle)

    def _run_solver(
        self, task: Task, work: Callable[[], Answer], then: Callable[[Answer], None]
    ) -> None:
        def deliver(answer: Answer) -> None:
            if self.working_on == task:
                self.working_on = None
                then(answer)

        if not self.working_on:
            self.working_on = task
            self._tasks.start(work, deliver, lambda _: self.drop_work())

    def _show_hint(self, advice: SolitaireHint) -> None:
        # A table that is reopened just after a hint shows it again for nothing.
        if self._state.is_rewind_paid or self._play(HINT):
            self.hint = advice

    def _shuffle(self, move: str | None) -> None:
        if move:
            self._play(move)
        else:
            self.has_no_shuffle, self.is_banner_closed = True, False
