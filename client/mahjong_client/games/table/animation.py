"""Slides tiles to where the latest view puts them, and chooses the calls and sounds to play."""

from typing import NamedTuple

from mahjong_client.games.table.areas import RACKS, WALL, TableSide, near_seat, side_of
from mahjong_client.games.table.tile_positions import (
    PlacedTile,
    TileGroup,
    TileKey,
    groups_of,
    tiles_in,
)
from mahjong_client.render.canvas import Point
from mahjong_client.render.sound import Cue
from mahjong_engine.game import Seat
from mahjong_engine.table import TableView
from mahjong_engine.table.view_types import EventView

SLIDE_MS = 220
CALL_MS = 1_100

_CALLS = {
    "chow": ("Chow", Cue.CHOW),
    "pung": ("Pung", Cue.PONG),
    "kong": ("Kong", Cue.KONG),
    "concealed-kong": ("Kong", Cue.KONG),
    "win": ("Mahjong", Cue.FINISH),
    "drawn": ("Empty wall", Cue.LAND),
}
CALL_WORDS = {word for word, _ in _CALLS.values()}
_CUES = {kind: cue for kind, (_, cue) in _CALLS.items()} | {
    "discard": Cue.DISCARD,
    "bonus": Cue.MATCH,
}


class CallLabel(NamedTuple):
    """A word such as “Pung”, shown beside the seat that called it from the time `at`."""

    word: str
    side: TableSide
    at: int


class TableAnimation:
    def __init__(self, view: TableView, is_reduced: bool) -> None:
        self.view = view
        self.groups = groups_of(view)
        self.placed_tiles = tiles_in(self.groups)
        self.is_reduced = is_reduced
        self.calls: list[CallLabel] = []
        self._slides: dict[TileKey, tuple[Point, int]] = {}
        self._still_at = 0

    def show(self, view: TableView, now: int) -> list[Cue]:
        """Start animating towards a new view. Returns the sounds for what has happened."""
        self.calls = [call for call in self.calls if now < call.at + CALL_MS]
        if view is self.view:
            return []
        before, groups = self.view, groups_of(view)
        is_same_hand = (view["hand_number"], near_seat(view)) == (
            before["hand_number"],
            near_seat(before),
        ) and view["prompt"] >= before["prompt"]
        self._slides = self._slides_to(groups, now) if is_same_hand and not self.is_reduced else {}
        self._still_at = max((start + SLIDE_MS for _, start in self._slides.values()), default=0)
        self.view, self.groups, self.placed_tiles = view, groups, tiles_in(groups)
        if not is_same_hand:
            self.calls = []
            return [Cue.SHUFFLE] if view["hand_number"] != before["hand_number"] else []
        heard = max((event["number"] for event in before["events"]), default=0)
        events = [event for event in view["events"] if event["number"] > heard]
        self.calls += [
            CallLabel(_CALLS[event["kind"]][0], side_of(view, _caller(view, event)), now)
            for event in events
            if event["kind"] in _CALLS
        ]
        cues = [_CUES[event["kind"]] for event in events if event["kind"] in _CUES]
        if view["prompt"] != before["prompt"] and _has_a_choice(view):
            cues.append(Cue.TURN)
        return list(dict.fromkeys(cues))

    def is_moving(self, now: int) -> bool:
        return now < self._still_at or bool(self.calls)

    def sliding(self, now: int) -> list[TileKey]:
        return [name for name, (_, start) in self._slides.items() if now < start + SLIDE_MS]

    def place(self, name: TileKey, now: int) -> Point:
        to = self.placed_tiles[name].at
        if not self._is_sliding(name, now):
            return to
        (x, y), start = self._slides[name]
        eased = 1 - (1 - max(0, now - start) / SLIDE_MS) ** 3
        return x + (to[0] - x) * eased, y + (to[1] - y) * eased

    def _is_sliding(self, name: TileKey, now: int) -> bool:
        return name in self._slides and now < self._slides[name][1] + SLIDE_MS

    def _slides_to(self, groups: list[TileGroup], now: int) -> dict[TileKey, tuple[Point, int]]:
        old = tiles_in(group for group in self.groups if group not in groups)
        new = tiles_in(group for group in groups if group not in self.groups)
        gone = [placed for name, placed in old.items() if name not in new]
        slides = {
            name: self._slides[name] for name in self.sliding(now) if name in new or name not in old
        }
        for name, placed in new.items():
            if name not in old:
                slides[name] = _origin(placed, gone), now
            elif placed.at != old[name].at:
                slides[name] = self.place(name, now), now
        return slides


def _origin(placed: PlacedTile, gone: list[PlacedTile]) -> Point:
    """Where a new piece has come from. If that was one of `gone`, it is taken off the list."""
    reachable = [old for old in gone if old.side is placed.side or old.part == "discard"]
    same = [old for old in reachable if old.tile == placed.tile]
    hidden = [old for old in reachable if old.tile is None]
    if sources := same or hidden:
        gone.remove(sources[-1])
        return sources[-1].at
    return RACKS[placed.side].center if placed.part in ("discard", "meld") else WALL


def _caller(view: TableView, event: EventView) -> Seat:
    return view["turn"] if event["seat"] is None else event["seat"]


def _has_a_choice(view: TableView) -> bool:
    return "you" in view and any(move != "pass" for move in view["you"]["moves"])
