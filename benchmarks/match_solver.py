"""Match's solver on the study decks and on fresh ones, or its racing bots on the study decks."""

import argparse
import secrets
import time
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import get_args

from mahjong_engine.game import Level
from mahjong_engine.match import MatchState
from mahjong_engine.match.bots import bot_moves
from mahjong_engine.match.scoring import final_ms
from mahjong_engine.match.solver import replayed, solve
from mahjong_engine.match.solver.solving import DEFAULT_STEPS

DECKS = 60
TARGET_CLEARS = 32
TARGET_SWAPS = 150
TARGET_CPU_S = 10


def decks(prefix: str) -> list[MatchState]:
    return [MatchState.from_seed(f"{prefix}-{number}") for number in range(DECKS)]


def measure_solver(prefix: str, steps: int) -> bool:
    """Prints the figures, and returns whether they meet the targets."""
    clears, misses, cpu_s = [], [], []
    for state in decks(prefix):
        started = time.process_time()
        line = solve(state, steps).line
        cpu_s.append(time.process_time() - started)
        if tiles_left := replayed(state, line).tiles_left:
            misses.append(tiles_left)
        else:
            clears.append(len(line))
    swaps = median(clears or [0])
    print(f"{prefix}-0 to {prefix}-{DECKS - 1}: {len(clears)} cleared, in a median {swaps:g} swaps")
    print(f"  tiles left on the others: {sorted(misses)}")
    print(f"  CPU a deck: median {median(cpu_s):.1f} s, worst {max(cpu_s):.1f} s", flush=True)
    return len(clears) >= TARGET_CLEARS and swaps <= TARGET_SWAPS and max(cpu_s) <= TARGET_CPU_S


def measure_bot(level: Level, weaker: Sequence[int]) -> list[int]:
    """Prints the medians, and returns each deck's final time."""
    finals, swaps, left, gaps, cpu_s = [], [], [], [], []
    for number, state in enumerate(decks("study")):
        started = time.process_time()
        line, times = zip(*bot_moves(state, level, f"bot-{number}"), strict=True)
        cpu_s.append(time.process_time() - started)
        swaps.append(len(line))
        left.append(replayed(state, line).tiles_left)
        finals.append(final_ms(times[-1], left[-1]))
        gaps.append(min(later - ms for ms, later in pairwise(times)))
    print(
        f"{level}: {median(finals) / 1000:.0f} s with penalties, {median(swaps):g} swaps,", end=""
    )
    print(f" {median(left):g} tiles left, {left.count(0)} clears")
    print(f"  shortest gap {min(gaps)} ms; CPU to plan: worst {max(cpu_s):.2f} s")
    if weaker:
        wins = sum(own < other for own, other in zip(finals, weaker, strict=True))
        print(f"  beat the level below on {wins} of {DECKS} decks")
    return finals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=DEFAULT_STEPS)
    parser.add_argument("--fresh", default=secrets.token_hex(4), help="the fresh seeds' prefix")
    parser.add_argument("--bots", action="store_true", help="measure the bots instead")
    arguments = parser.parse_args()
    if arguments.bots:
        finals: list[int] = []
        for level in get_args(Level):
            finals = measure_bot(level, finals)
        return
    met = [measure_solver(prefix, arguments.steps) for prefix in ("study", arguments.fresh)]
    if not all(met):
        raise SystemExit(
            f"Missed a target: {TARGET_CLEARS} clears, {TARGET_SWAPS} swaps, {TARGET_CPU_S} s."
        )


if __name__ == "__main__":
    main()
