"""Melds that took many more swaps than they needed."""

from collections.abc import Iterator

from mahjong_engine.game import Lesson
from mahjong_engine.match.coach.history import History, Stretch
from mahjong_engine.match.coach.wording import listed, meld_name
from mahjong_engine.match.solver import replayed
from mahjong_engine.match.solver.position import Position
from mahjong_engine.match.solver.routes import claims_towards
from mahjong_engine.match.solver.solving import moves_of
from mahjong_engine.match.solver.targets import places_on, targets_among
from mahjong_engine.match.stranding import tiles_in

_LEAST_WASTED = 3
_PATIENCE = 100
_TARGETS = 4
_MOST_SPELT_OUT = 4


def detours(history: History) -> Iterator[Lesson]:
    for stretch in history.stretches:
        swaps = stretch.last - stretch.first + 1
        if swaps <= _LEAST_WASTED or not (short := _short_cut(stretch)):
            continue
        wasted = swaps - len(short)
        cost_ms = min(stretch.took_ms, round(wasted * history.usual_ms))
        if wasted >= _LEAST_WASTED and cost_ms:
            made = listed([meld_name(meld) for meld in stretch.waves[0]])
            how = f": {' '.join(short)}" if len(short) <= _MOST_SPELT_OUT else ""
            text = f"Swaps {stretch.first} to {stretch.last} took {swaps} moves to make {made}."
            yield Lesson(stretch.first, cost_ms, f"{text} It can be done in {len(short)}{how}.")


def _short_cut(stretch: Stretch) -> tuple[str, ...] | None:
    """The fewest swaps found that claim the very same tiles."""
    start, goal = Position.of(stretch.start), Position.of(stretch.after).stock
    targets = [
        target
        for target in sorted(targets_among(places_on(start.board)))
        if all(start.stock[code] - target[1].count(code) >= goal[code] for code in target[1])
    ]
    routes = [
        route
        for target in targets[:_TARGETS]
        for route, reached in claims_towards(start, target, _PATIENCE)
        if reached.stock == goal
    ]
    line = moves_of(min(routes, key=len, default=()))
    return line if tiles_in(replayed(stretch.start, line)) == tiles_in(stretch.after) else None
