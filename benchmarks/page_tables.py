"""The four-player games' part of the page benchmark, against bots at their usual pace."""

import statistics
from collections.abc import Callable, Iterator
from typing import Any

from playwright.sync_api import Browser, Page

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

_BUDGET = Budget(all_kb=250, ms=3_000)
_NEWCOMERS = 5
_TOUCHES = 200
_LIFTS_PER_TURN = 7

_TAP_AT_ONCE = """addEventListener("DOMContentLoaded", () => {
    const play = document.querySelector(".quick");
    if (play) sessionStorage.openedAt = performance.timeOrigin;
    play?.click();
})"""
_SINCE_THE_LINK = """() => {
    const [mark] = performance.getEntriesByName("playable");
    return mark && performance.timeOrigin + mark.startTime - sessionStorage.openedAt;
}"""
# The points to touch: a claim or the next hand, or else each tile that can be discarded.
_TARGETS = """() => {
    const open = ".claim, .score-sheet[open] .primary:enabled";
    const buttons = [...document.querySelectorAll(open)].slice(0, 1);
    const tiles = [...document.querySelectorAll(".own-hand [aria-disabled=false]")];
    const centres = (buttons.length ? buttons : tiles).map(target => {
        const box = target.getBoundingClientRect();
        return {x: box.x + box.width / 2, y: box.y + box.height / 2};
    });
    return centres.length && {centres, isButton: buttons.length > 0};
}"""


def _once_true(page: Page, function: str) -> Any:
    """Playwright's own way of waiting needs `eval`, which the site's policy refuses."""
    while not (answer := page.evaluate(function)):
        page.wait_for_timeout(200)
    return answer


def dealt_table(player: Client, game: str) -> str:
    """The path of a new table, at which the player deals. They leave any other."""
    for earlier in player.rooms():
        player.enter_room(earlier.code).leave()
    room = player.open_room(game=game, options={"length": "16-hands"})
    with player.enter_room(room.code) as live:
        live.fill_with_bots("novice")
        live.ready()
        with live.table() as table:
            table.wait_until(lambda: table.table)
    return f"/rooms/{room.code}"


def start_as_newcomer(browser: Browser, visitor: Client, game: str) -> tuple[float, int]:
    """The milliseconds and bytes from the game's link, through its one tap, to a dealt hand."""
    with slow_phone(browser, visitor) as (page, sizes):
        page.add_init_script(_TAP_AT_ONCE)
        page.goto(f"{visitor.url}/play/{game}", wait_until="commit")
        page.wait_for_url("**/rooms/*", wait_until="commit")
        ms = _once_true(page, _SINCE_THE_LINK)
        page.wait_for_load_state("networkidle")
        return ms, sum(sizes.values())


def play_by_touch(page: Page) -> list[float]:
    """On each turn it lifts some tiles and discards the last. It takes every claim."""
    devtools, touches = page.context.new_cdp_session(page), 0

    def press(point: dict[str, float]) -> Callable[[], object]:
        devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        lifted = {"type": "touchEnd", "touchPoints": []}
        return lambda: devtools.send("Input.dispatchTouchEvent", lifted)

    time_touches(page)
    while touches < _TOUCHES:
        targets = _once_true(page, _TARGETS)
        points = targets["centres"][-_LIFTS_PER_TURN:]
        points += [] if targets["isButton"] else points[-1:]
        at_pace(points, [n / TOUCHES_PER_SECOND for n in range(len(points))], press)
        touches += len(points)
        page.wait_for_timeout(300)
    return paint_times(page, touches)


def measure(
    game: str, browser: Browser, visitor: Client, player: Client, is_timed: bool
) -> Iterator[bool]:
    print("From a table's link")
    yield from measure_opening(
        browser, player, "A player", lambda _: dealt_table(player, game), _BUDGET, is_timed
    )
    print("From the game's link, taking a name and opening a table on the way")
    start_as_newcomer(browser, visitor, game)  # The server compresses each file once.
    starts = [
        start_as_newcomer(browser, visitor, game) for _ in range(_NEWCOMERS if is_timed else 1)
    ]
    ms, size = map(statistics.median, zip(*starts, strict=True))
    yield report("A visitor's bytes until the first move", size / 1000, _BUDGET.all_kb, "kB")
    if not is_timed:
        return
    yield report("  from the link until then", ms, _BUDGET.ms, "ms")
    with slow_phone(browser, player) as (page, _):
        page.goto(player.url + dealt_table(player, game), wait_until="networkidle")
        paints = play_by_touch(page)
    print(f"{len(paints)} touches, at {TOUCHES_PER_SECOND} a second within a turn")
    yield report_paints(paints)
