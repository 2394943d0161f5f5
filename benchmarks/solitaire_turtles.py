"""The solver on Turtles dealt wholly at random, and the time that a hint takes on daily tables."""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from math import exp, lgamma, log
from random import Random

from benchmarks.solitaire_reference import PlainTable
from benchmarks.solitaire_year import A_MONDAY, draw
from mahjong_engine.solitaire.classics import TURTLE
from mahjong_engine.solitaire.faces import FOURS
from mahjong_engine.solitaire.help import hint
from mahjong_engine.solitaire.moves import take_text
from mahjong_engine.solitaire.position import Position
from mahjong_engine.solitaire.solver import Verdict, solve
from mahjong_engine.solitaire.state import SolitaireState

PUBLISHED_LOST = 0.0295
TARGET_DECIDED = 0.9
TARGET_SECONDS = 2
TARGET_HINT_P99_MS = 100
GAMES_A_TABLE = 5


def binomial_interval(trials: int, chance: float) -> tuple[int, int]:
    """The counts that leave at most half a percent on either side."""

    def exactly(hits: int) -> float:
        ways = lgamma(trials + 1) - lgamma(hits + 1) - lgamma(trials - hits + 1)
        return exp(ways + hits * log(chance) + (trials - hits) * log(1 - chance))

    at_most = list(accumulate(map(exactly, range(trials + 1))))
    return sum(share <= 0.005 for share in at_most), sum(share < 0.995 for share in at_most)


def random_turtle(seed: str) -> tuple[Verdict, float]:
    """The verdict within the time allowed, and the seconds of CPU that it took."""
    faces = [face for four in FOURS for face in four]
    Random(seed).shuffle(faces)
    started = time.process_time()
    solution = solve(Position(TURTLE, tuple(faces), TURTLE.full))
    seconds = time.process_time() - started
    if solution.verdict == "clearable":
        assert not PlainTable(TURTLE.places, faces).after(solution.line), f"{seed} is not cleared."
    return solution.verdict if seconds <= TARGET_SECONDS else "undecided", seconds


def turtles_meet_targets(deals: int, seed: str) -> bool:
    verdicts, times = zip(*(random_turtle(f"{seed}-{n}") for n in range(deals)), strict=True)
    tally = Counter(verdicts)
    lost, undecided = tally["lost"], tally["undecided"]
    low, high = binomial_interval(deals, PUBLISHED_LOST)
    print(f"{deals:,} Turtles: {tally['clearable']} clearable, {lost} lost, {undecided} undecided")
    print(f"  {PUBLISHED_LOST:.2%} lost would be {low} to {high}, 99 times in 100")
    print(f"  median {1000 * statistics.median(times):.1f} ms of CPU, worst {max(times):.2f} s")
    return deals - undecided >= TARGET_DECIDED * deals and low - undecided <= lost <= high


def careless_states(state: SolitaireState, chance: Random) -> Iterator[SolitaireState]:
    while not state.is_cleared:
        yield state
        if not state.open_pairs:
            return
        state = state.play(take_text(*chance.choice(state.open_pairs)))


def hints_meet_target(days: int, seed: str) -> bool:
    """A hint is asked for at every position of random games, the lost ones included."""
    chance, times = Random(seed), []
    kinds: Counter[str] = Counter()
    for day in range(A_MONDAY, A_MONDAY + days):
        start = SolitaireState.from_setup(draw(day, seed).setup)
        for _ in range(GAMES_A_TABLE):
            for state in careless_states(start, chance):
                started = time.process_time()
                kinds[hint(state).kind] += 1
                times.append(1000 * (time.process_time() - started))
    p99 = statistics.quantiles(times, n=100)[-1]
    print(f"{len(times):,} hints on {days} daily tables: {kinds['safe']:,} safe,", end=" ")
    print(f"{kinds['lost']:,} lost, {kinds['unproven']} unproven")
    print(f"  median {statistics.median(times):.1f} ms of CPU,", end=" ")
    print(f"p99 {p99:.1f} ms, worst {max(times):.1f} ms")
    return p99 < TARGET_HINT_P99_MS and not kinds["unproven"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000)
    parser.add_argument("--days", type=int, default=70)
    parser.add_argument("--seed", default="turtles")
    arguments = parser.parse_args()
    if min(arguments.deals, arguments.days) < 1:
        parser.error("--deals and --days must be at least 1.")
    met = [
        turtles_meet_targets(arguments.deals, arguments.seed),
        hints_meet_target(arguments.days, arguments.seed),
    ]
    if not all(met):
        raise SystemExit("Missed a target.")


if __name__ == "__main__":
    main()
