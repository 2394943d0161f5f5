"""Racing bots: a whole game planned at once, and timed as a person would play it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from mahjong_engine.game import Level
from mahjong_engine.match.solver import solve
from mahjong_engine.match.solver.playouts import playout
from mahjong_engine.match.solver.position import SearchPosition
from mahjong_engine.match.solver.solving import finished
from mahjong_engine.match.state import MatchState

_FIRST_LOOK_MS = 1_500
_STUMPED_SHARE = 0.08
_STUMPED_FACTOR = 3


class _BotStyle(NamedTuple):
    plan: Callable[[MatchState, Random], Sequence[str]]
    look_ms: int
    """About how long it takes to find the next meld."""
    swap_ms: int


def _claim_by_claim(care: float, state: MatchState, chance: Random) -> Sequence[str]:
    route, _ = playout(SearchPosition.of(state), chance, care)
    return finished(state, route).line


def _searched(state: MatchState, chance: Random) -> Sequence[str]:
    # The budget varies so that two experts in one room seldom play the same game.
    return solve(state, int(_around(600, chance))).line


_STYLES: dict[Level, _BotStyle] = {
    "novice": _BotStyle(partial(_claim_by_claim, 0.0), look_ms=3_800, swap_ms=750),
    "steady": _BotStyle(partial(_claim_by_claim, 0.85), look_ms=2_400, swap_ms=480),
    "expert": _BotStyle(_searched, look_ms=1_500, swap_ms=320),
}


def bot_moves(state: MatchState, level: Level, seed: str) -> list[tuple[str, int]]:
    style, chance = _STYLES[level], Random(f"{level}:{seed}")
    return list(_paced(state, style.plan(state, chance), style, chance))


def _paced(
    state: MatchState, line: Sequence[str], style: _BotStyle, chance: Random
) -> Iterator[tuple[str, int]]:
    """Gives each move a time: a pause to look after each claim, and then quick swaps."""
    form = (1 + _around(1, chance)) / 2
    clock, must_look = float(_FIRST_LOOK_MS), True
    for move in line:
        if must_look:
            is_stumped = chance.random() < _STUMPED_SHARE
            clock += form * _around(style.look_ms, chance) * (_STUMPED_FACTOR if is_stumped else 1)
        clock += form * _around(style.swap_ms, chance)
        yield move, round(clock)
        state = state.play(move)
        must_look = bool(state.waves)


def _around(middle: float, chance: Random) -> float:
    """Within 40% of `middle`, and most often close to it."""
    return middle * (0.6 + 0.4 * (chance.random() + chance.random()))
