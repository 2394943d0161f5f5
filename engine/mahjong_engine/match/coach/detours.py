"""Melds that took many more swaps than they needed."""

from collections.abc import Iterator, Sequence

from mahjong_engine.game import Lesson
from mahjong_engine.match.coach.history import ClaimAttempt, ReplayedRun
from mahjong_engine.match.coach.wording import listed, meld_name, swap_name
from mahjong_engine.match.solver import replayed
from mahjong_engine.match.solver.position import SearchPosition
from mahjong_engine.match.solver.routes import claims_towards
from mahjong_engine.match.solver.solving import moves_of
from mahjong_engine.match.solver.targets import places_on, targets_among
from mahjong_engine.match.stranding import tiles_in

_LEAST_WASTED = 3
_MOST_TRIES = 100
_TARGETS = 4
_MOST_SPELT_OUT = 3


def detours(history: ReplayedRun) -> Iterator[Lesson]:
    for attempt in history.attempts:
        swaps = attempt.last - attempt.first + 1
        if swaps <= _LEAST_WASTED or not (short := _short_cut(attempt)):
            continue
        wasted = swaps - len(short)
        cost_ms = min(attempt.took_ms, round(wasted * history.usual_ms))
        if wasted >= _LEAST_WASTED and cost_ms:
            made = listed([meld_name(meld) for meld in attempt.waves[0]])
            text = f"Making {made} took {swaps} swaps from here, when {len(short)} would do."
            yield Lesson(attempt.first, cost_ms, f"{text} Better: {_route(short)}.", short[0])


def _route(swaps: Sequence[str]) -> str:
    if len(swaps) > _MOST_SPELT_OUT:
        return f"start by swapping {swap_name(swaps[0])}"
    return f"swap {', then '.join(map(swap_name, swaps))}"


def _short_cut(attempt: ClaimAttempt) -> tuple[str, ...] | None:
    """The fewest swaps found that claim the very same tiles."""
    start, goal = SearchPosition.of(attempt.start), SearchPosition.of(attempt.after).stock
    targets = [
        target
        for target in sorted(targets_among(start.grid, places_on(start.board)))
        if all(start.stock[code] - target[1].count(code) >= goal[code] for code in target[1])
    ]
    routes = [
        route
        for target in targets[:_TARGETS]
        for route, reached in claims_towards(start, target, _MOST_TRIES)
        if reached.stock == goal
    ]
    line = moves_of(start.grid, min(routes, key=len, default=()))
    return line if tiles_in(replayed(attempt.start, line)) == tiles_in(attempt.after) else None
