"""Runs that stopped with tiles that could still have been claimed."""

from collections.abc import Iterator

from mahjong_engine.game import Lesson
from mahjong_engine.match.coach.history import ReplayedRun
from mahjong_engine.match.coach.wording import counted, leaving, swap_name
from mahjong_engine.match.scoring import TILE_PENALTY_MS
from mahjong_engine.match.solver import Solution, solve
from mahjong_engine.timed import RESIGN

_STEPS = 240
_CLAIMS_BACK = (1, 2, 3, 5, 8)


def endings(history: ReplayedRun) -> Iterator[Lesson]:
    if history.stopped_by:
        yield _stopping(history)
    elif history.end.is_over and history.end.tiles_left:
        yield from _dead_end(history)


def _stopping(history: ReplayedRun) -> Lesson:
    rest = solve(history.end, _STEPS)
    outcome = leaving(rest.tiles_left, history.end.spare_tiles)
    how = "Resigning left" if history.stopped_by == RESIGN else "Time ran out with"
    text = f"{how} {counted(history.end.tiles_left, 'tile')}, and ranks below any finished run."
    better = next(iter(rest.line), None)
    if better:
        text += (
            f" Better: swap {swap_name(better)}. "
            f"Playing on for {counted(len(rest.line), 'swap')} {outcome}."
        )
    cost_ms = max(0, _gain_ms(history, history.swaps, rest))
    return Lesson(history.swaps + 1, cost_ms, text, better)


def _dead_end(history: ReplayedRun) -> Iterator[Lesson]:
    """The last claim before which the solver finishes sooner, penalties included.

    A board that dies before the pile is spent was often jammed some claims earlier.
    """
    end = history.end
    undrawn = max(0, len(end.pile) - end.spare_tiles)
    for back in _CLAIMS_BACK if end.pile else _CLAIMS_BACK[:1]:
        if back > len(history.attempts):
            return
        attempt = history.attempts[-back]
        rest = solve(attempt.before, _STEPS)
        gain_ms = _gain_ms(history, attempt.last - 1, rest)
        if gain_ms > 0 and end.tiles_left - rest.tiles_left > undrawn:
            when = f"{counted(back - 1, 'claim')} after" if back > 1 else "Straight after"
            in_pile = f", {undrawn} of them in the pile" if undrawn else ""
            text = (
                f"{when} this swap, no more melds could be made. The game ended with "
                f"{counted(end.tiles_left, 'tile')} to go{in_pile}. "
                f"Better: swap {swap_name(rest.line[0])}. "
                f"Playing on from there {leaving(rest.tiles_left, end.spare_tiles)}."
            )
            yield Lesson(attempt.last, gain_ms, text, rest.line[0])
            return


def _gain_ms(history: ReplayedRun, swaps_made: int, rest: Solution) -> int:
    """The penalty that `rest` saves, less its extra swaps at the run's own pace."""
    extra_swaps = max(0, swaps_made + len(rest.line) - history.swaps)
    saved_ms = (history.end.tiles_left - rest.tiles_left) * TILE_PENALTY_MS
    return saved_ms - round(extra_swaps * history.mean_ms)
