"""The coach: finds the matches that made a table unclearable, and the time that they cost."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from mahjong_engine.errors import MalformedMove
from mahjong_engine.game import Lesson, Setup
from mahjong_engine.solitaire.help import BudgetedSolver
from mahjong_engine.solitaire.moves import take_text
from mahjong_engine.solitaire.position import Position
from mahjong_engine.solitaire.state import SolitaireState


class _LoggedStep(NamedTuple):
    """A move, numbered as in the log, and the count of matches once it was made."""

    number: int
    at_ms: int
    matches: int
    before: Position
    after: Position

    @property
    def is_match(self) -> bool:
        return self.before.present != self.after.present


def lessons(setup: Setup, timed_moves: Sequence[tuple[str, int]]) -> list[Lesson]:
    start = SolitaireState.from_setup(setup)
    solver, found = BudgetedSolver(), []
    for match, end, outcome in _abandoned_matches(start, timed_moves):
        if not solver.is_lost(match.after):
            continue
        if (solution := solver.solve(match.before, share=0.5)).verdict == "clearable":
            text, better = _text(outcome, end.matches - match.matches), take_text(*solution.line[0])
            found.append(Lesson(match.number, end.at_ms - match.at_ms, text, better))
    return sorted(found, key=lambda lesson: -lesson.cost_ms)


def _abandoned_matches(
    state: SolitaireState, timed_moves: Sequence[tuple[str, int]]
) -> Iterator[tuple[_LoggedStep, _LoggedStep, str]]:
    """Each match that led to no clear table, the move that gave up on it, and what that did."""
    standing: list[_LoggedStep] = []
    step = None
    for number, (move, at_ms) in enumerate(timed_moves, start=1):
        before = state.position
        with suppress(MalformedMove):  # The run's own moves, such as a pause, leave the table.
            state = state.play(move)
        step = _LoggedStep(number, at_ms, state.matches, before, state.position)
        if len(state.history) > len(standing):
            standing.append(step)
        while len(standing) > len(state.history):
            if (undone := standing.pop()).is_match:
                yield undone, step, "It was taken back"
    end, outcome = None if state.is_cleared else step, "The run ended"
    for step in reversed(standing):
        if not step.is_match:
            end, outcome = step, "The table was shuffled"
        elif end:
            yield step, end, outcome


def _text(outcome: str, wasted: int) -> str:
    later = f" {outcome} {wasted} {'match' if wasted == 1 else 'matches'} later." if wasted else ""
    return (
        f"After this match, the table could no longer be cleared.{later} "
        "Better: take the marked pair first."
    )
