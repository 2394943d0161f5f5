"""Solitaire's part of the page benchmark: the daily's largest table, and the 144-tile Turtle."""

from collections.abc import Callable, Iterator
from urllib.parse import quote

from playwright.sync_api import Browser

from benchmarks.slow_phone import (
    TOUCHES_PER_SECOND,
    Budget,
    at_pace,
    measure_opening,
    paint_times,
    report_paints,
    slow_phone,
    time_touches,
)
from benchmarks.solitaire_fingers import SolitaireFingers
from mahjong_client.api import Client
from mahjong_engine.solitaire.catalogue import seed_for
from mahjong_engine.solitaire.classics import TURTLE
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.moves import pair_taken_by
from mahjong_engine.solitaire.shapes import SHAPES

_BUDGET = Budget(all_kb=250, ms=3_000)
_LAYOUTS = (max(SHAPES, key=lambda shape: len(shape.places)), TURTLE)
_TOUCHES = 288
_FIRST_NUMBER = 100  # Past those that the openings leave open.


def _path(seed: str) -> str:
    return f"/play/solitaire?seed={quote(seed)}"


def play_by_touch(browser: Browser, client: Client, seed: str) -> tuple[list[float], float]:
    """Clears a table. Answers each touch's wait for a paint, and the touches made in a second."""
    game = Solitaire()
    line = game.clearing_line(game.deal(seed))
    assert line
    places = [place for move in line for place in pair_taken_by(move) or ()]
    with slow_phone(browser, client) as (page, _):
        page.goto(client.url + _path(seed), wait_until="networkidle")
        fingers = SolitaireFingers(page)
        centres = {place: fingers.centre(place) for place in places}
        time_touches(page)

        def press(place: int) -> Callable[[], None]:
            fingers.touch("Start", centres[place])
            return lambda: fingers.touch("End")

        made_at = at_pace(places, [n / TOUCHES_PER_SECOND for n in range(len(places))], press)
        page.wait_for_selector(".play-note.saved")
        return paint_times(page, len(places)), (len(places) - 1) / made_at[-1]


def measure(browser: Browser, visitor: Client, player: Client, is_timed: bool) -> Iterator[bool]:
    for layout in _LAYOUTS:
        print(f"{layout.name}, {len(layout.places)} tiles")
        path_for = f"{_path(layout.slug)}+{{}}".format
        for who, client in ("A visitor", visitor), ("A player", player):
            yield from measure_opening(browser, client, who, path_for, _BUDGET, is_timed)
        if is_timed:
            numbers = range(_FIRST_NUMBER, _FIRST_NUMBER + _TOUCHES // len(layout.places))
            games = [play_by_touch(browser, player, seed_for(layout, n)) for n in numbers]
            paints = [ms for paints, _ in games for ms in paints]
            print(
                f"{len(paints)} touches, at {min(rate for _, rate in games):.1f} a second or more"
            )
            yield report_paints(paints)
