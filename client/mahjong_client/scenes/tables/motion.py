"""Tiles on their way to where the latest view puts them, and the calls and sounds of play."""

from typing import NamedTuple

from mahjong_client.render.canvas import Point
from mahjong_client.render.sound import Cue
from mahjong_client.scenes.tables.pieces import Layer, Name, Piece, layers_of, pieces_in
from mahjong_client.scenes.tables.places import RACKS, WALL, Side, near_seat, side_of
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


class Call(NamedTuple):
    word: str
    side: Side
    at: int


class Motion:
    def __init__(self, view: TableView, is_reduced: bool) -> None:
        self.view = view
        self.layers = layers_of(view)
        self.pieces = pieces_in(self.layers)
        self.is_reduced = is_reduced
        self.calls: list[Call] = []
        self._slides: dict[Name, tuple[Point, int]] = {}
        self._still_at = 0

    def show(self, view: TableView, now: int) -> list[Cue]:
        """Set off for a new view. Returns the sounds of what has happened since the last."""
        self.calls = [call for call in self.calls if now < call.at + CALL_MS]
        if view is self.view:
            return []
        before, layers = self.view, layers_of(view)
        is_same_hand = (view["hand_number"], near_seat(view)) == (
            before["hand_number"],
            near_seat(before),
        ) and view["prompt"] >= before["prompt"]
        self._slides = self._slides_to(layers, now) if is_same_hand and not self.is_reduced else {}
        self._still_at = max((start + SLIDE_MS for _, start in self._slides.values()), default=0)
        self.view, self.layers, self.pieces = view, layers, pieces_in(layers)
        if not is_same_hand:
            self.calls = []
            return [Cue.SHUFFLE] if view["hand_number"] != before["hand_number"] else []
        heard = max((event["number"] for event in before["events"]), default=0)
        events = [event for event in view["events"] if event["number"] > heard]
        self.calls += [
            Call(_CALLS[event["kind"]][0], side_of(view, _caller(view, event)), now)
            for event in events
            if event["kind"] in _CALLS
        ]
        cues = [_CUES[event["kind"]] for event in events if event["kind"] in _CUES]
        if view["prompt"] != before["prompt"] and _has_a_choice(view):
            cues.append(Cue.TURN)
        return list(dict.fromkeys(cues))

    def is_moving(self, now: int) -> bool:
        return now < self._still_at or bool(self.calls)

    def sliding(self, now: int) -> list[Name]:
        return [name for name, (_, start) in self._slides.items() if now < start + SLIDE_MS]

    def place(self, name: Name, now: int) -> Point:
        to = self.pieces[name].at
        if not self._is_sliding(name, now):
            return to
        (x, y), start = self._slides[name]
        eased = 1 - (1 - max(0, now - start) / SLIDE_MS) ** 3
        return x + (to[0] - x) * eased, y + (to[1] - y) * eased

    def _is_sliding(self, name: Name, now: int) -> bool:
        return name in self._slides and now < self._slides[name][1] + SLIDE_MS

    def _slides_to(self, layers: list[Layer], now: int) -> dict[Name, tuple[Point, int]]:
        old = pieces_in(layer for layer in self.layers if layer not in layers)
        new = pieces_in(layer for layer in layers if layer not in self.layers)
        gone = [piece for name, piece in old.items() if name not in new]
        slides = {
            name: self._slides[name] for name in self.sliding(now) if name in new or name not in old
        }
        for name, piece in new.items():
            if name not in old:
                slides[name] = _origin(piece, gone), now
            elif piece.at != old[name].at:
                slides[name] = self.place(name, now), now
        return slides


def _origin(piece: Piece, gone: list[Piece]) -> Point:
    """Where a new piece has come from. If that was one of `gone`, it is taken off the list."""
    reachable = [old for old in gone if old.side is piece.side or old.part == "discard"]
    same = [old for old in reachable if old.tile == piece.tile]
    hidden = [old for old in reachable if old.tile is None]
    if sources := same or hidden:
        gone.remove(sources[-1])
        return sources[-1].at
    return RACKS[piece.side].center if piece.part in ("discard", "meld") else WALL


def _caller(view: TableView, event: EventView) -> Seat:
    return view["turn"] if event["seat"] is None else event["seat"]


def _has_a_choice(view: TableView) -> bool:
    return "you" in view and any(move != "pass" for move in view["you"]["moves"])
