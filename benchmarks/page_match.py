"""Match's part of the page benchmark."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from playwright.sync_api import Browser

from benchmarks.fingers import Fingers
from benchmarks.slow_phone import (
    TOUCHES_PER_SECOND,
    Budget,
    at_pace,
    measure_opening,
    paint_times,
    report,
    report_paints,
    slow_phone,
    time_touches,
)
from mahjong_client.api import Client
from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves

_BUDGET = Budget(all_kb=150, ms=2_000, script_kb=40)
_SEEDS = ("game-0", "game-1", "game-2")
_FLICK = 0.45
"""Of the way to the neighbour. The move is then made at `pointerup`, which Event Timing reports."""


class TouchedGame(NamedTuple):
    paints_ms: list[float]
    """From each move's touch to the next paint."""
    made_at: list[float]
    recorded_ms: int


def play_by_touch(browser: Browser, client: Client, seed: str, moves: Sequence[str]) -> TouchedGame:
    with slow_phone(browser, client) as (page, _):
        page.goto(f"{client.url}/play/match?seed={seed}", wait_until="networkidle")
        fingers, state = Fingers(page), MatchState.from_seed(seed)
        time_touches(page)

        def pull(move: str) -> Callable[[], None]:
            nonlocal state
            is_filled = state.board[state.grid.parse_swap(move)[0]]
            start, end = fingers.centres[move[:2]], fingers.centres[move[2:]]
            start, end = (start, end) if is_filled else (end, start)
            state = state.play(move)
            fingers.touch("Start", start)
            fingers.touch("Move", {k: start[k] + _FLICK * (end[k] - start[k]) for k in "xy"})
            return lambda: fingers.touch("End")

        made_at = at_pace(moves, [n / TOUCHES_PER_SECOND for n in range(len(moves))], pull)
        page.wait_for_selector(".play-note.saved")
        paints = paint_times(page, len(moves))
    result = client.my_runs(limit=1)[0].result
    assert result
    return TouchedGame(paints, made_at, result.elapsed_ms)


def play_by_sdk(client: Client, seed: str, moves: Sequence[str], due: Sequence[float]) -> int:
    with client.play(client.start_practice(seed)) as live:
        at_pace(moves, due, lambda move: lambda: live.play(move))
        return live.wait().elapsed_ms


def measure(browser: Browser, visitor: Client, player: Client, is_timed: bool) -> Iterator[bool]:
    path_for = "/play/match?seed=opening-{}".format
    for who, client in ("A visitor", visitor), ("A player", player):
        yield from measure_opening(browser, client, who, path_for, _BUDGET, is_timed)
    if not is_timed:
        return
    paints, gaps, rates = [], [], []
    for seed in _SEEDS:
        moves = list(careless_moves(MatchState.from_seed(seed)))
        touched = play_by_touch(browser, player, seed, moves)
        paints += touched.paints_ms
        # A touch waits for the page to take the one before, so a busy page slows the pace.
        rates.append((len(moves) - 1) / touched.made_at[-1])
        gaps.append(abs(touched.recorded_ms - play_by_sdk(player, seed, moves, touched.made_at)))
    print(f"{len(paints)} moves by touch, at {min(rates):.1f} a second or more")
    yield report_paints(paints)
    yield report("Recorded time against the SDK's, at worst", max(gaps), 50, "ms")
