"""Draws and animates the solitaire board. The state changes at once, and the animation follows."""

import math
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from pygame import FRect

from mahjong_client.games.solitaire.painter import TileLook, TileStackPainter
from mahjong_client.games.solitaire.tile_images import BACK, block, depth_of, glow
from mahjong_client.games.solitaire.tile_positions import DEPTH, TilePositions
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas, Point
from mahjong_client.render.sound import Cue
from mahjong_client.render.tiles import seal_surface
from mahjong_client.ui.context import AppContext
from mahjong_engine.solitaire.faces import GROUP_OF
from mahjong_engine.solitaire.layout import indices_in
from mahjong_engine.solitaire.state import SolitaireState

TRAY = FRect(288, 84, 704, 662)
WIDE_TRAY = FRect(288, 84, 960, 662)

_STAMP_MS, _FADE_MS = 110, 480
_SHAKE_MS = 260
_TURN_MS = 260
_CLEARED_MS = 1_300
_LARGE_SEAL = 280
_JADE_GLOW, _GOLD_GLOW, _CURSOR_GLOW = (40, 226, 150), (255, 190, 30), (90, 200, 255)

_look = cache(TileLook)  # Each move asks for one a tile.


class _FadingTile(NamedTuple):
    place: int
    face: str
    since: int


class SolitaireBoard:
    def __init__(self, context: AppContext, state: SolitaireState, tray: FRect, now: int) -> None:
        self.tray = tray
        self.positions = TilePositions(state.layout, tray.inflate(-36, -36))
        self._context = context
        self._painter = TileStackPainter(self.positions)
        self._set_state(state)
        self._is_reduced = context.preferences.current.reduced_motion
        self._fading: list[_FadingTile] = []
        self._shaking: int | None = None
        self._shaken_at = self._cleared_at = self._turned_at = now - _CLEARED_MS

    def tile_at(self, point: Point) -> int | None:
        return self.positions.tile_at(point, self.state.position.present)

    def show(self, state: SolitaireState) -> None:
        if state is not self.state:
            self._set_state(state)
            present = state.position.present
            self._fading = [tile for tile in self._fading if not present >> tile.place & 1]

    def animate_move(self, state: SolitaireState, now: int) -> None:
        """Show the state that follows the present one."""
        before, sounds = self.state, self._context.sounds
        self.show(state)
        if state.matches > before.matches:
            sounds.play(Cue.MATCH)
            taken = indices_in(before.position.present & ~state.position.present)
            self._fading = [tile for tile in self._fading if now < tile.since + _FADE_MS]
            if not self._is_reduced:
                self._fading += [_FadingTile(i, state.position.faces[i], now) for i in taken]
            if state.is_cleared and not self._is_reduced:
                self._cleared_at = now
        elif state.shuffles > before.shuffles:
            sounds.play(Cue.SHUFFLE)
            self.turn_over(now)
        elif len(state.history) < len(before.history):
            sounds.play(Cue.LAND)

    def turn_over(self, now: int) -> None:
        if not self._is_reduced:
            self._turned_at = now

    def shake(self, place: int, now: int) -> None:
        self._context.sounds.play(Cue.DENIED)
        if not self._is_reduced:
            self._shaking, self._shaken_at = place, now

    def is_moving(self, now: int) -> bool:
        ends = [tile.since + _FADE_MS for tile in self._fading]
        ends += self._shaken_at + _SHAKE_MS, self._turned_at + _TURN_MS
        return now < max(self._cleared_at + _CLEARED_MS, *ends)

    def draw_covered(self, canvas: Canvas) -> None:
        self._draw_tiles(canvas, [look and TileLook(BACK) for look in self._looks])

    def draw(
        self,
        canvas: Canvas,
        now: int,
        marked: Collection[int] = (),
        selected: int | None = None,
        cursor: int | None = None,
        hovered: int | None = None,
    ) -> None:
        faces, width = self.positions.faces, canvas.pixels(self.positions.width)
        looks, lift = self._looks_at(now, depth_of(width)), round(0.7 * depth_of(width))
        if selected is not None:
            looks[selected] = TileLook(self.state.position.faces[selected], shift=(0, -lift))
        self._draw_tiles(canvas, looks)
        if hovered is not None and hovered != selected:
            canvas.box(faces[hovered], (255, 255, 255, 40), (255, 255, 255, 255), width / 12, 2)
        for place in {*marked} - {selected}:
            canvas.image(glow(width, _GOLD_GLOW), faces[place].center)
        if selected is not None:
            raised = faces[selected].move(0, -lift / canvas.scale)
            canvas.image(glow(width, _JADE_GLOW), raised.center)
        if cursor is not None and cursor != selected:
            canvas.ring(faces[cursor].inflate(8, 8), _CURSOR_GLOW, self.positions.width / 7, 4)
        for tile in self._fading:
            if now < tile.since + _FADE_MS:
                self._draw_fading(canvas, tile, now - tile.since)
        if self.state.is_cleared:
            age = now - self._cleared_at - _FADE_MS / 2
            _stamp(canvas, self.tray.center, _LARGE_SEAL, age / (2 * _STAMP_MS))

    def _set_state(self, state: SolitaireState) -> None:
        """Cache the free tiles and each tile's look, which every frame needs."""
        self.state, self.free = state, set(state.free)
        groups = [GROUP_OF[state.position.faces[place]] for place in self.free]
        self.open_pairs = sum(math.comb(groups.count(group), 2) for group in set(groups))
        self._looks = [
            _look(face, place not in self.free) if face else None
            for place, face in enumerate(state.faces)
        ]

    def _draw_tiles(self, canvas: Canvas, looks: list[TileLook | None]) -> None:
        canvas.card(self.tray, theme.tint(theme.BAIZE), theme.tint(theme.GOLD, 110))
        self._painter.draw(canvas, looks)

    def _looks_at(self, now: int, depth: int) -> list[TileLook | None]:
        looks, layout = list(self._looks), self.state.layout
        if (turned := (now - self._turned_at) / _TURN_MS) < 1:  # Face up, from left to right.
            edge = turned * layout.width
            for index, place in enumerate(layout.places):
                if looks[index] and place.x >= edge:
                    looks[index] = _look(BACK)
        done = (now - self._shaken_at) / _SHAKE_MS
        if self._shaking is not None and done < 1 and (look := looks[self._shaking]):
            shift = 0.8 * depth * (1 - done) * math.sin(3 * math.tau * done)
            looks[self._shaking] = look._replace(shift=(round(shift), 0))
        return looks

    def _draw_fading(self, canvas: Canvas, tile: _FadingTile, age: int) -> None:
        fade = max(0.0, 2 * age / _FADE_MS - 1)
        at = self.positions.faces[tile.place].move(0, -14 * fade)
        image, depth = (
            block(tile.face, canvas.pixels(at.width), canvas.faces, False),
            DEPTH * at.width,
        )
        canvas.image(image, at.move(-depth / 2, depth / 2).center, fade=fade)
        _stamp(canvas, at.center, 0.82 * at.width, age / _STAMP_MS, fade)


def _stamp(canvas: Canvas, centre: Point, size: float, pressed: float, fade: float = 0) -> None:
    """The seal comes down as `pressed` goes from 0 to 1."""
    if pressed > 0:
        height = max(0.0, 1 - pressed)
        canvas.image(seal_surface(canvas.pixels(size)), centre, 1 + 0.7 * height, max(height, fade))
