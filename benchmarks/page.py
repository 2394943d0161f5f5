"""Each game in the browser, on a slow phone with a cold cache: its weight, and how it answers.

Chromium runs at a quarter of its speed, on 1.6 Mbit/s with 150 ms of latency. `--bytes` measures
the weight alone, which needs no quiet machine.
"""

import argparse
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from playwright.sync_api import Browser, sync_playwright

from benchmarks import page_match, page_solitaire, page_tables
from benchmarks.servers import our_server
from mahjong_client.api import Client
from mahjong_engine.registry import SOLO_GAMES, TABLE_GAMES

_GAMES: dict[str, Callable[[Browser, Client, Client, bool], Iterator[bool]]] = {
    "match": page_match.measure,
    "solitaire": page_solitaire.measure,
    **{game: partial(page_tables.measure, game) for game in TABLE_GAMES},
}


def measure(browser: Browser, url: str, games: Iterable[str], is_timed: bool) -> Iterator[bool]:
    with Client(url) as visitor, Client(url) as player:
        player.join("Benchmark")
        for game in SOLO_GAMES:  # So that today's deals are not being searched for.
            player.daily(game=game)
        for game in games:
            print(f"== {game}")
            yield from _GAMES[game](browser, visitor, player, is_timed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bytes", action="store_true", help="measure the weight alone")
    parser.add_argument("--game", action="append", choices=_GAMES, help="all, if left out")
    asked = parser.parse_args()
    if not (chromium := shutil.which("chromium")):
        sys.exit("This benchmark needs chromium on the PATH.")
    with our_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        met = list(measure(browser, server.url, asked.game or _GAMES, not asked.bytes))
        browser.close()
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
