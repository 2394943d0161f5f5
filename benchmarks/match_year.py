"""A year of Match dailies: each line is replayed, and each deck is played carelessly afresh."""

import argparse
import secrets
import time
from calendar import day_name
from itertools import count, islice, pairwise
from math import sqrt
from multiprocessing import Pool
from random import Random
from statistics import mean, median, quantiles, stdev
from typing import NamedTuple

from mahjong_engine.game import Certified
from mahjong_engine.match.difficulty import careless_results
from mahjong_engine.match.game import Match
from mahjong_engine.match.solver import replayed

GAME = Match()
FRESH_GAMES = 32


class Dealt(NamedTuple):
    cpu_s: float
    par: int
    difficulty: float


def draw(prefix: str, day: int, mode: str) -> Certified:
    """As a server does it."""
    seeds = (f"{prefix}-{day}-{attempt}" for attempt in count())
    if mode == "race":
        return next(filter(None, map(GAME.certify_race, seeds)))
    return next(filter(None, (GAME.certify(seed, day, mode == "hurried") for seed in seeds)))


def deal(prefix: str, day: int, mode: str) -> Dealt:
    started = time.process_time()
    certified = draw(prefix, day, mode)
    cpu_s = time.process_time() - started
    state = GAME.start(GAME.deal(certified.seed))
    end = replayed(state, certified.line)
    assert not any(end.board + end.pile), f"The line for {certified.seed} leaves tiles."
    games = careless_results(state, Random(f"not the games that chose {certified.seed}"))
    return Dealt(cpu_s, len(certified.line), mean(islice(games, FRESH_GAMES)))


def report(title: str, days: list[Dealt]) -> float:
    """Prints one row, and returns its difficulty."""
    cpu_s, pars, difficulties = zip(*days, strict=True)
    margin = 1.96 * stdev(difficulties) / sqrt(len(days))
    p95 = quantiles(cpu_s, n=20, method="inclusive")[-1]
    print(f"{title:<10} strands {mean(difficulties):.1f} ± {margin:.1f}", end="")
    print(f"   median par {median(pars):3.0f}", end="")
    print(f"   CPU median {median(cpu_s):.2f} s, p95 {p95:.2f} s, worst {max(cpu_s):.2f} s")
    return float(mean(difficulties))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=("prepared", "hurried", "race"), default="prepared")
    parser.add_argument("--weeks", type=int, default=52)
    parser.add_argument("--prefix", default=secrets.token_hex(4), help="of every seed")
    arguments = parser.parse_args()
    if arguments.weeks < 2:
        parser.error("It takes at least two weeks to show a spread.")
    jobs = [(arguments.prefix, day, arguments.mode) for day in range(7 * arguments.weeks)]
    # A process for each day, so that its caches are as cold as a new server's.
    with Pool(1, maxtasksperchild=1) as pool:
        year = pool.starmap(deal, jobs, chunksize=1)
    print(f"{len(year)} deals from seeds {arguments.prefix}-…, each replayed to an empty board")
    report("All", year)
    if arguments.mode != "race":
        week = [report(day_name[weekday], year[weekday::7]) for weekday in range(7)]
        if arguments.mode == "prepared" and any(a >= b for a, b in pairwise(week)):
            raise SystemExit("Difficulty does not rise on every day of the week.")


if __name__ == "__main__":
    main()
