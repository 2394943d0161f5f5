"""What each game's part of the page benchmark shares: a slow phone, and ways to measure on it."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from playwright.sync_api import Browser, Page

from benchmarks.fingers import PHONE
from mahjong_client.api import Client
from mahjong_protocol import API_PREFIX

Step = TypeVar("Step")

TOUCHES_PER_SECOND = 6

_OPENINGS = 5
_PAINT_TARGET_MS = 50
_SLOWDOWN = 4
_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 // 8,
    "uploadThroughput": 750_000 // 8,
}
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


class Budget(NamedTuple):
    """Until the first move can be made."""

    all_kb: int
    ms: int
    script_kb: int | None = None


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


def open_the_link(browser: Browser, client: Client, path: str) -> Opening:
    """Counts the page, all that it asks for before it takes a move, and every font and picture."""
    with slow_phone(browser, client) as (page, sizes):
        page.goto(link := client.url + path, wait_until="commit")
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
    moves: Sequence[Step], due: Sequence[float], prepare: Callable[[Step], Callable[[], object]]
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


def report(what: str, figure: float, target: float, unit: str) -> bool:
    is_met = figure <= target
    print(f"{what}: {figure:,.1f} {unit}, target {target:,} {unit}{'' if is_met else '. MISSED'}")
    return is_met


def measure_opening(
    browser: Browser,
    client: Client,
    who: str,
    path_for: Callable[[int], str],
    budget: Budget,
    is_timed: bool,
) -> Iterator[bool]:
    """`path_for` gives a new game for each number. The page must mark when it is "playable"."""
    open_the_link(browser, client, path_for(0))  # The server compresses each file once.
    numbers = range(1, 1 + (_OPENINGS if is_timed else 1))
    openings = [open_the_link(browser, client, path_for(number)) for number in numbers]
    ms, all_bytes, script_bytes = map(statistics.median, zip(*openings, strict=True))
    yield report(f"{who}'s bytes until the first move", all_bytes / 1000, budget.all_kb, "kB")
    if budget.script_kb:
        yield report("  of which scripts", script_bytes / 1000, budget.script_kb, "kB")
    if is_timed:
        yield report("  from the link until then", ms, budget.ms, "ms")


def time_touches(page: Page) -> None:
    page.evaluate(_TIME_TOUCHES)


def paint_times(page: Page, touches: int) -> list[float]:
    """From each lifted finger since `time_touches` to the next paint."""
    paints: list[float] = page.evaluate("paints")
    return paints + [_UNREPORTED_MS] * (touches - len(paints))


def report_paints(paints: Sequence[float]) -> bool:
    print(f"  touch to the next paint, median: {statistics.median(paints):.0f} ms")
    slowest = statistics.quantiles(paints, n=100, method="inclusive")[-1]
    return report("  p99", slowest, _PAINT_TARGET_MS, "ms")
