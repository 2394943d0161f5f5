"""Records at a million tries, against the daily board: spread over many players, and over few."""

import argparse
from functools import partial

from benchmarks.boards import median_ms, serving_history
from benchmarks.databases import NewDatabase, available_databases
from benchmarks.load.history import run_id_of
from benchmarks.load.many_tries import GAME, fill_tries
from benchmarks.progress import fill_progress, measure_progress
from mahjong_engine.registry import MAIN_GAME

_TRIES_EACH = (10, 5_000)


def measure(new: NewDatabase, players: int, each: int) -> None:
    print(f"  {players:,} players with {each:,} tries each", flush=True)
    with serving_history(
        new, players, 1, partial(fill_tries, players, each), fill_progress
    ) as client:
        day = client.get(f"/runs/{run_id_of(1)}").json()["day"]
        boards = {
            f"best {kind}, {period}": f"/leaderboards/{GAME.name}/records/{kind}/{period}"
            for kind in ("single", "average")
            for period in ("today", "all-time")
        }
        daily = f"/leaderboards/{MAIN_GAME}/daily/{day}"
        own = {
            "a player's records": f"/records/{GAME.name}?name={{name}}",
            "a try's report": f"/runs/{run_id_of(players + 1)}/records",
        }
        around = {
            f"{title}, around me": f"{path}?around={{name}}" for title, path in boards.items()
        }
        for baseline, paths in (daily, boards | own), (f"{daily}?around={{name}}", around):
            asked = {"daily": baseline, **paths}
            times = median_ms({title: (client, players, path) for title, path in asked.items()})
            for title in paths:
                ratio = times[title] / times["daily"]
                print(f"    {title}: {times[title]:.1f} ms: {ratio:.2f}× the daily board's")
        measure_progress(client, day)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=1_000_000)
    tries = parser.parse_args().tries
    for name, new in available_databases().items():
        print(name, flush=True)
        for each in _TRIES_EACH:
            measure(new, max(1, tries // each), each)


if __name__ == "__main__":
    main()
