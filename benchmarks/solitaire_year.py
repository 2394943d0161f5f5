"""A year of daily tables, each solved and measured afresh by code that the engine does not use."""

import argparse
import statistics
import time
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import count, islice, pairwise
from random import Random
from typing import NamedTuple

from benchmarks.solitaire_reference import PlainTable
from mahjong_engine.game import Certified, Day
from mahjong_engine.solitaire.daily import certify
from mahjong_engine.solitaire.solver import solve
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_engine.solitaire.traps import traps_in

A_MONDAY: Day = date(2027, 1, 4).toordinal() - 1
NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
TARGET_PERCENTS = (0, 15, 30, 45, 60, 75, 89)
TARGET_POINTS = 5
WEEKEND_TRAPS = 3


class Audit(NamedTuple):
    day: Day
    deal: Certified
    dealing_s: float
    is_clearable: bool
    stuck_percent: float
    traps: int


def draw(day: Day, seed: str) -> Certified:
    """As a server does: fresh seeds until one is accepted."""
    return next(filter(None, (certify(f"{seed}-{day}-{attempt}", day) for attempt in count())))


def confirmed_traps(deal: Certified, plain: PlainTable) -> int:
    """Of the first few that the engine claims."""
    table, confirmed = SolitaireState.from_setup(deal.setup).position, 0
    for approach, pair in islice(traps_in(table, solve(table).line), WEEKEND_TRAPS):
        before, after = plain.after(approach), plain.after([*approach, pair])
        confirmed += plain.can_clear(before) and not plain.can_clear(after)
    return confirmed


def audit(day: Day, seed: str, games: int) -> Audit:
    started = time.process_time()
    deal = draw(day, seed)
    dealing_s = time.process_time() - started
    plain = PlainTable(deal.setup["places"], deal.setup["faces"])
    stuck_percent = plain.stuck_percent(games, Random(deal.seed))
    traps = confirmed_traps(deal, plain) if day % 7 >= 5 else 0
    return Audit(day, deal, dealing_s, plain.can_clear(plain.tiles), stuck_percent, traps)


def faults_in(audits: Sequence[Audit]) -> Iterator[str]:
    """Of consecutive days from a Monday."""
    if len({tuple(each.deal.setup["faces"]) for each in audits}) < len(audits):
        yield "Two days have the same table."
    for earlier, later in pairwise(audits):
        if earlier.deal.setup["places"] == later.deal.setup["places"]:
            yield f"Day {later.day} has the shape of the day before."
    for each in audits:
        if not each.is_clearable:
            yield f"Day {each.day} cannot be cleared."
        if each.day % 7 >= 5 and each.traps < WEEKEND_TRAPS:
            yield f"Day {each.day} has only {each.traps} traps."
    for weekday, target in enumerate(TARGET_PERCENTS):
        mean = statistics.fmean(each.stuck_percent for each in audits[weekday::7])
        if abs(mean - target) > TARGET_POINTS:
            yield f"{NAMES[weekday]}s get {mean:.1f}% stuck, not {target}%."


def report(audits: Sequence[Audit]) -> None:
    print(f"{len(audits)} days, {sum(each.is_clearable for each in audits)} solved again")
    for weekday, target in enumerate(TARGET_PERCENTS):
        rates = [each.stuck_percent for each in audits[weekday::7]]
        times = [each.dealing_s for each in audits[weekday::7]]
        print(
            f"  {NAMES[weekday]:<9} {statistics.fmean(rates):4.1f}% stuck (target {target}%, "
            f"from {min(rates):.0f}% to {max(rates):.0f}%); "
            f"dealt in {statistics.median(times):.2f} s of CPU, worst {max(times):.2f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=52)
    parser.add_argument("--games", type=int, default=300, help="random games on each table")
    parser.add_argument("--seed", default="year")
    arguments = parser.parse_args()
    if min(arguments.weeks, arguments.games) < 1:
        parser.error("--weeks and --games must be at least 1.")
    days = range(A_MONDAY, A_MONDAY + 7 * arguments.weeks)
    audits = [audit(day, arguments.seed, arguments.games) for day in days]
    report(audits)
    if faults := list(faults_in(audits)):
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
