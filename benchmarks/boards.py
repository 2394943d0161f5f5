"""Leaderboards over HTTP: a million entries against ten thousand, and a year against a day."""

import asyncio
import statistics
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

import httpx

from benchmarks.databases import NewDatabase, available_databases
from benchmarks.load.history import Filler, fill_history, run_id_of
from benchmarks.servers import server_on
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol import API_PREFIX

_REQUESTS = 300
_BOARDS = f"/leaderboards/{MAIN_GAME}"


@contextmanager
def serving_history(
    new: NewDatabase, players: int, days: int, *more: Filler
) -> Iterator[httpx.Client]:
    with ExitStack() as stack:
        url = stack.enter_context(new())
        asyncio.run(fill_history(url, players, days, *more))
        address = stack.enter_context(server_on(url)).url + API_PREFIX
        yield stack.enter_context(httpx.Client(base_url=address, trust_env=False, timeout=60))


def median_ms(requests: Mapping[str, tuple[httpx.Client, int, str]]) -> dict[str, float]:
    """Each is a client, its count of players and a path. They take turns, for changing players."""
    times: dict[str, list[float]] = {name: [] for name in requests}
    for turn in range(_REQUESTS):
        for name, (client, players, path) in requests.items():
            player = 1 + turn * players // _REQUESTS
            started = time.perf_counter()
            client.get(path.format(name=f"p{player}", run=run_id_of(player))).raise_for_status()
            times[name].append(1000 * (time.perf_counter() - started))
    return {name: statistics.median(each) for name, each in times.items()}


def a_million(new: NewDatabase) -> None:
    # A past day, since anyone may ask for the rank of a run whose day has been revealed.
    with serving_history(new, 10_000, 1) as few, serving_history(new, 1_000_000, 1) as many:
        board = f"{_BOARDS}/daily/{few.get(f'/runs/{run_id_of(1)}').json()['day']}"
        paths = {"top 50": board, "my rank": "/runs/{run}", "around me": board + "?around={name}"}
        for title, path in paths.items():
            small, large = median_ms(
                {"small": (few, 10_000, path), "large": (many, 1_000_000, path)}
            ).values()
            print(f"  {title}: {small:.1f} ms, and {large:.1f} at a million: {large / small:.2f}×")


def searching(new: NewDatabase) -> None:
    with serving_history(new, 100_000, 1) as client:
        board = f"{_BOARDS}/daily/{client.get(f'/runs/{run_id_of(1)}').json()['day']}?search="
        texts = {"one name": "{name}", "hundreds": "777", "thousands": "99", "all": "p"}
        times = median_ms({each: (client, 100_000, board + text) for each, text in texts.items()})
    for title, ms in times.items():
        print(f"  a search of 100,000 names that finds {title}: {ms:.1f} ms")


def a_year(new: NewDatabase) -> None:
    with serving_history(new, 1_000, 365) as client:
        day = client.get(f"/runs/{run_id_of(1)}").json()["day"]
        paths = {
            "daily": f"{_BOARDS}/daily/{day}",
            "weekly": f"{_BOARDS}/weekly/{day}",
            "all-time": f"{_BOARDS}/all-time",
            "profile": f"/profiles/{MAIN_GAME}?name={{name}}",
        }
        times = median_ms({title: (client, 1_000, path) for title, path in paths.items()})
    for title, ms in times.items():
        print(f"  {title}, after a year: {ms:.1f} ms: {ms / times['daily']:.2f}×")


def main() -> None:
    for name, new in available_databases().items():
        print(name, flush=True)
        a_million(new)
        searching(new)
        a_year(new)


if __name__ == "__main__":
    main()
