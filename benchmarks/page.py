"""Match in the browser, on a slow phone with a cold cache: its weight, and how it answers a finger.

Chromium runs at a quarter of its speed, on 1.6 Mbit/s with 150 ms of latency. `--bytes` measures
the weight alone, which needs no quiet machine.
"""

import argparse
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.fingers import PHONE, Fingers
from benchmarks.servers import our_server
from mahjong_client.api import Client
from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.registry import SOLO_GAMES
from mahjong_protocol import API_PREFIX

_OPENINGS = 5
_SEEDS = ("game-0", "game-1", "game-2")
_MOVES_PER_SECOND = 6
_SLOWDOWN = 4
_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 // 8,
    "uploadThroughput": 750_000 // 8,
}
_FLICK = 0.45
"""Of the way to the neighbour. The move is then made at `pointerup`, which Event Timing reports."""
_UNREPORTED_MS = 16

_WHEN_PLAYABLE = """async () => {
    const mark = () => performance.getEntriesByName("playable")[0]?.startTime;
    while (!mark()) await new Promise(wake => setTimeout(wake, 50));
    await document.fonts.ready;
    const asked = performance.getEntriesByType("resource").filter(e => e.startTime < mark());
    return [mark(), asked.map(entry => entry.name)];
}"""
_TIME_TOUCHES = """() => {
    window.paints = [];
    const note = ({name, duration}) => name === "pointerup" && paints.push(duration);
    new PerformanceObserver(list => list.getEntries().forEach(note))
        .observe({type: "event", durationThreshold: 16});
}"""


class TouchedGame(NamedTuple):
    paints_ms: list[float]
    """From each move's touch to the next paint."""
    made_at: list[float]
    recorded_ms: int


class Opening(NamedTuple):
    ms: float
    all_bytes: int
    script_bytes: int


@contextmanager
def slow_phone(browser: Browser, client: Client) -> Iterator[tuple[Page, dict[str, int]]]:
    """A new browser, signed in if the client is, and the bytes on the wire for each address."""
    with browser.new_context(**PHONE, device_scale_factor=2) as context:
        if client.token:
            headers = {"Authorization": f"Bearer {client.token}"}
            context.request.put(f"{client.url}{API_PREFIX}/me/cookie", headers=headers)
        devtools = context.new_cdp_session(page := context.new_page())
        addresses: dict[str, str] = {}
        sizes: dict[str, int] = {}

        def note_request(event: dict[str, Any]) -> None:
            addresses[event["requestId"]] = event["request"]["url"]

        def note_size(event: dict[str, Any]) -> None:
            address = addresses[event["requestId"]]
            sizes[address] = sizes.get(address, 0) + event["encodedDataLength"]

        devtools.on("Network.requestWillBeSent", note_request)
        devtools.on("Network.loadingFinished", note_size)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", _NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
        yield page, sizes


def open_the_link(browser: Browser, client: Client, seed: str) -> Opening:
    """Counts the page, all that it asks for before it takes a move, and every font and picture."""
    with slow_phone(browser, client) as (page, sizes):
        page.goto(link := f"{client.url}/play/match?seed={seed}", wait_until="commit")
        ms, needed = page.evaluate(_WHEN_PLAYABLE)
        page.wait_for_load_state("networkidle")
        counted = {
            address: size
            for address, size in sizes.items()
            if address in (link, *needed) or address.endswith((".woff2", ".otf", ".ttf", ".svg"))
        }
        scripts = sum(size for address, size in counted.items() if address.endswith(".js"))
        return Opening(ms, sum(counted.values()), scripts)


def at_pace(
    moves: Sequence[str], due: Sequence[float], prepare: Callable[[str], Callable[[], object]]
) -> list[float]:
    """Makes each move when it is due, in seconds from the first, and returns when each was made.

    `prepare` does what a finger does before that instant.
    """
    first_at, made = time.perf_counter() + 0.5, []
    for move, offset in zip(moves, due, strict=True):
        make = prepare(move)
        time.sleep(max(0.0, first_at + offset - time.perf_counter()))
        made.append(time.perf_counter() - first_at)
        make()
    return made


def play_by_touch(browser: Browser, client: Client, seed: str, moves: Sequence[str]) -> TouchedGame:
    with slow_phone(browser, client) as (page, _):
        page.goto(f"{client.url}/play/match?seed={seed}", wait_until="networkidle")
        fingers, state = Fingers(page), MatchState.from_seed(seed)
        page.evaluate(_TIME_TOUCHES)

        def pull(move: str) -> Callable[[], None]:
            nonlocal state
            is_filled = state.board[state.grid.parse_swap(move)[0]]
            start, end = fingers.centres[move[:2]], fingers.centres[move[2:]]
            start, end = (start, end) if is_filled else (end, start)
            state = state.play(move)
            fingers.touch("Start", start)
            fingers.touch("Move", {k: start[k] + _FLICK * (end[k] - start[k]) for k in "xy"})
            return lambda: fingers.touch("End")

        made_at = at_pace(moves, [n / _MOVES_PER_SECOND for n in range(len(moves))], pull)
        page.wait_for_selector(".play-note.saved")
        paints: list[float] = page.evaluate("paints")
    result = client.my_runs(limit=1)[0].result
    assert result
    paints += [_UNREPORTED_MS] * (len(moves) - len(paints))
    return TouchedGame(paints, made_at, result.elapsed_ms)


def play_by_sdk(client: Client, seed: str, moves: Sequence[str], due: Sequence[float]) -> int:
    with client.play(client.start_practice(seed)) as live:
        at_pace(moves, due, lambda move: lambda: live.play(move))
        return live.wait().elapsed_ms


def report(what: str, figure: float, target: float, unit: str) -> bool:
    is_met = figure <= target
    print(f"{what}: {figure:,.1f} {unit}, target {target:,} {unit}{'' if is_met else '. MISSED'}")
    return is_met


def measure(browser: Browser, url: str, is_timed: bool) -> Iterator[bool]:
    with Client(url) as visitor, Client(url) as player:
        player.join("Benchmark")
        for game in SOLO_GAMES:  # So that today's deals are not being searched for.
            player.daily(game=game)
        open_the_link(browser, visitor, "warming")  # The server compresses each file once.
        for who, client in ("A visitor", visitor), ("A player", player):
            seeds = (f"opening-{number}" for number in range(_OPENINGS if is_timed else 1))
            openings = [open_the_link(browser, client, seed) for seed in seeds]
            ms, all_bytes, script_bytes = map(statistics.median, zip(*openings, strict=True))
            yield report(f"{who}'s bytes until the first move", all_bytes / 1000, 150, "kB")
            yield report("  of which scripts", script_bytes / 1000, 40, "kB")
            if is_timed:
                yield report("  from the link until then", ms, 2_000, "ms")
        if not is_timed:
            return
        paints, gaps, rates = [], [], []
        for seed in _SEEDS:
            moves = list(careless_moves(MatchState.from_seed(seed)))
            touched = play_by_touch(browser, player, seed, moves)
            paints += touched.paints_ms
            # A touch waits for the page to take the one before, so a busy page slows the pace.
            rates.append((len(moves) - 1) / touched.made_at[-1])
            gaps.append(
                abs(touched.recorded_ms - play_by_sdk(player, seed, moves, touched.made_at))
            )
        print(f"{len(paints)} moves by touch, at {min(rates):.1f} a second or more")
        print(f"  touch to the next paint, median: {statistics.median(paints):.0f} ms")
        yield report("  p99", statistics.quantiles(paints, n=100, method="inclusive")[-1], 50, "ms")
        yield report("Recorded time against the SDK's, at worst", max(gaps), 50, "ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bytes", action="store_true", help="measure the weight alone")
    is_timed = not parser.parse_args().bytes
    if not (chromium := shutil.which("chromium")):
        sys.exit("This benchmark needs chromium on the PATH.")
    with our_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        met = list(measure(browser, server.url, is_timed))
        browser.close()
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
