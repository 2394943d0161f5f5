"""Hints, rewinds and shuffles. They only advise: the move that follows stores the outcome."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby
from typing import Literal, NamedTuple

from mahjong_engine.errors import IllegalMove
from mahjong_engine.game import Setup
from mahjong_engine.solitaire.dealing import redeal
from mahjong_engine.solitaire.layout import Pair
from mahjong_engine.solitaire.moves import rewind_text, shuffle_text, take_text
from mahjong_engine.solitaire.position import Position
from mahjong_engine.solitaire.solver import STEP_BUDGET, SolverOutcome, solve
from mahjong_engine.solitaire.state import SolitaireState

_SHUFFLE_TRIES = 8


class SolitaireHint(NamedTuple):
    kind: Literal["safe", "lost", "unproven"]
    pair: Pair | None = None
    """The tiles to show, unless the table is lost."""
    rewind: int = 0
    """How far to go back from a lost table. It is 0 if the table was never clearable."""
    is_rewind_proved: bool = True
    """Whether that is proved to be the shortest rewind to a clearable position."""


class BudgetedSolver:
    """Solves a game's positions from one budget. A daily table needs a small part of it."""

    def __init__(self, budget: int = STEP_BUDGET) -> None:
        self._steps_left = budget
        self._solutions: dict[Position, SolverOutcome] = {}

    def solve(self, position: Position, share: float = 1) -> SolverOutcome:
        """Spends at most `share` of the steps that are left."""
        if position not in self._solutions:
            if self._steps_left < 0:  # Even setting a search up takes time on a large table.
                return SolverOutcome("undecided", (), 0)
            self._solutions[position] = solve(position, self._steps_left * share)
            self._steps_left -= self._solutions[position].steps
        return self._solutions[position]

    def is_lost(self, position: Position) -> bool:
        """Whether the solver proves that it cannot be cleared."""
        return self.solve(position, share=0.5).verdict == "lost"

    def last_not_lost(self, positions: Sequence[Position]) -> int | None:
        """The index of the latest of a game's positions that is not proved lost."""
        # Between shuffles, all that follows a lost position is lost, so bisection finds the turn.
        stretches = groupby(range(len(positions)), key=lambda index: positions[index].faces)
        for stretch in reversed([list(indices) for _, indices in stretches]):
            low, high = stretch[0], stretch[-1] + 1
            while low < high:
                middle = (low + high) // 2
                low, high = (low, middle) if self.is_lost(positions[middle]) else (middle + 1, high)
            if low > stretch[0]:
                return low - 1
        return None


def hint(state: SolitaireState, budget: int = STEP_BUDGET) -> SolitaireHint:
    """Advice for a table that is not yet cleared."""
    if state.is_cleared:
        raise ValueError("A cleared table needs no hint.")
    solver, open_pairs = BudgetedSolver(budget), state.open_pairs
    if open_pairs:
        solution = solver.solve(state.position)
        if solution.verdict == "clearable":
            first, second = sorted(solution.line[0])
            return SolitaireHint("safe", (first, second))
        if solution.verdict == "undecided":
            return SolitaireHint("unproven", open_pairs[-1])
    index = solver.last_not_lost(state.history)
    if index is None:
        return SolitaireHint("lost")
    is_proved = solver.solve(state.history[index]).verdict == "clearable"
    return SolitaireHint("lost", None, len(state.history) - index, is_proved)


def shuffle(state: SolitaireState, seed: str) -> str | None:
    """A move that makes the table clearable, or `None` if its places admit no such arrangement."""
    if state.is_cleared:
        return None
    for attempt in range(_SHUFFLE_TRIES):
        dealt = redeal(state.position, f"{seed}:{attempt}")
        if dealt is None:
            return None
        faces, _ = dealt
        if faces != state.position.remaining_faces():
            break  # A player who pays for a shuffle should see one.
    return shuffle_text(faces)


def hint_after(setup: Setup, moves: Sequence[str]) -> SolitaireHint:
    """Raises `MoveError`."""
    return hint(_unfinished_after(setup, moves))


def shuffle_after(setup: Setup, moves: Sequence[str], seed: str) -> str | None:
    """Raises `MoveError`."""
    return shuffle(_unfinished_after(setup, moves), seed)


def _unfinished_after(setup: Setup, moves: Sequence[str]) -> SolitaireState:
    state = reduce(SolitaireState.play, moves, SolitaireState.from_setup(setup))
    if state.is_cleared:
        raise IllegalMove("The table is cleared.")
    return state


def clearing_matches(state: SolitaireState) -> list[str] | None:
    """Matches that clear the table as it lies, if the solver finds any."""
    solution = BudgetedSolver().solve(state.position)
    return [take_text(*pair) for pair in solution.line] if solution.verdict == "clearable" else None


def clearing_moves(state: SolitaireState) -> list[str]:
    """Matches alone if the solver finds a way, and otherwise after a shuffle or a rewind."""
    if (matches := clearing_matches(state)) is not None:
        return matches
    if dealt := redeal(state.position, "clearing"):
        faces, line = dealt
        return [shuffle_text(faces), *(take_text(*pair) for pair in line)]
    if not state.history:
        return []
    to_the_start = rewind_text(len(state.history))
    return [to_the_start, *clearing_moves(state.play(to_the_start))]
