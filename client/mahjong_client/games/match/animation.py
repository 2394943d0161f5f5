"""Animates swaps, falls and claims. The state changes at once, and the animation follows it."""

from dataclasses import dataclass
from typing import NamedTuple

from mahjong_client.render.canvas import Point
from mahjong_client.render.sound import Cue
from mahjong_engine.match import MatchState
from mahjong_engine.match.grid import Cell, Grid
from mahjong_engine.match.settling import Claim, SettlingRound
from mahjong_engine.tiles import Tile

SWAP_MS = 90
GLOW_MS = 110
FALL_MS = 170
CATCH_UP_MS = 50
VANISH_MS = 300
LABEL_MS = 700

_CUES = {"chow": Cue.CHOW, "pong": Cue.PONG, "kong": Cue.KONG}


def place_of(grid: Grid, cell: Cell) -> Point:
    return grid.column_of(cell), grid.row_of(cell)


class TileSlide(NamedTuple):
    start: int
    end: int
    to: Point
    is_fall: bool = False


class TileSprite:
    def __init__(self, tile: Tile, at: Point) -> None:
        self.tile = tile
        self.claimed_at = 0
        self._from = at
        self._slides: list[TileSlide] = []

    def place(self, now: int) -> Point:
        x, y = self._from
        for start, end, to, is_fall in self._slides:
            if now < end:
                done = max(0, now - start) / max(1, end - start)
                eased = done**2 if is_fall else 1 - (1 - done) ** 2
                return x + (to[0] - x) * eased, y + (to[1] - y) * eased
            x, y = to
        return x, y

    def then(self, slide: TileSlide) -> None:
        self._slides.append(slide)

    def head_for(self, to: Point, now: int, within: int) -> None:
        self._from = self.place(now)
        self._slides = [TileSlide(now, now + within, to)]

    def catch_up(self, now: int, within: int) -> None:
        if self._slides and self._slides[-1].end > now + within:
            self.head_for(self._slides[-1].to, now, within)


@dataclass
class ClaimLabel:
    """The word “Chow”, “Pung” or “Kong”, shown over claimed tiles from the time `at`."""

    claim: Claim
    tiles: tuple[Tile, ...]
    at: int


class MatchAnimation:
    def __init__(self, state: MatchState, is_reduced: bool) -> None:
        self.grid = state.grid
        self.sprites = {
            cell: TileSprite(tile, place_of(self.grid, cell))
            for cell, tile in enumerate(state.board)
            if tile
        }
        self.claimed: list[TileSprite] = []
        self.labels: list[ClaimLabel] = []
        self.is_reduced = is_reduced
        self._cues: list[tuple[int, Cue]] = []
        self._still_at = 0

    def is_moving(self, now: int) -> bool:
        return now < self._still_at or bool(self._cues or self.claimed or self.labels)

    def deal(self, now: int) -> None:
        """Drop the tiles in from above."""
        for cell, sprite in self.sprites.items():
            column, row = place_of(self.grid, cell)
            self.sprites[cell] = falling = TileSprite(
                sprite.tile, (column, row + self.grid.rows + 0.2)
            )
            start = now + self._ms(12 * column + 22 * row)
            falling.then(TileSlide(start, start + self._ms(FALL_MS), (column, row), is_fall=True))
            self._still_at = start + self._ms(FALL_MS)
        self._cues.append((self._still_at, Cue.LAND))

    def catch_up(self, now: int) -> None:
        """Finish every animation quickly, so that new input meets the true board."""
        within = self._ms(CATCH_UP_MS)
        for sprite in [*self.sprites.values(), *self.claimed]:
            sprite.catch_up(now, within)
        for sprite in self.claimed:
            sprite.claimed_at = min(sprite.claimed_at, now - GLOW_MS)
        for label in self.labels:
            label.at = min(label.at, now)
        self._cues = [(now, cue) for _, cue in self._cues if cue is not Cue.LAND]

    def animate_move(
        self, first: Cell, second: Cell, rounds: tuple[SettlingRound, ...], now: int
    ) -> list[ClaimLabel]:
        """Show a swap and how the board settled. Returns its claims."""
        self.catch_up(now)
        swapped = {second: self.sprites.pop(first, None), first: self.sprites.pop(second, None)}
        for cell, sprite in swapped.items():
            if sprite:
                sprite.head_for(place_of(self.grid, cell), now, self._ms(SWAP_MS))
                self.sprites[cell] = sprite
        self._cues.append((now, Cue.SWAP))
        at, earlier = now + self._ms(SWAP_MS), len(self.labels)
        for settling in rounds:
            at = self._claim(settling, self._drop(settling, at))
        self._still_at = at
        return self.labels[earlier:]

    def advance(self, now: int) -> list[Cue]:
        """Drop the finished effects, and return the sounds that are due."""
        self.claimed = [s for s in self.claimed if now < s.claimed_at + GLOW_MS + VANISH_MS]
        self.labels = [c for c in self.labels if now < c.at + LABEL_MS]
        due = [cue for at, cue in self._cues if at <= now]
        self._cues = [(at, cue) for at, cue in self._cues if at > now]
        return list(dict.fromkeys(due))

    def _drop(self, settling: SettlingRound, start: int) -> int:
        if not (settling.falls or settling.draws):
            return start
        end = start + self._ms(FALL_MS)
        for source, target in settling.falls:
            self.sprites[target] = self.sprites.pop(source)
        waiting: dict[int, int] = {}
        for cell, tile in settling.draws:
            column = self.grid.column_of(cell)
            waiting[column] = waiting.get(column, 0) + 1
            self.sprites[cell] = TileSprite(tile, (column, self.grid.rows - 0.8 + waiting[column]))
        for cell in [*(to for _, to in settling.falls), *(cell for cell, _ in settling.draws)]:
            self.sprites[cell].then(TileSlide(start, end, place_of(self.grid, cell), is_fall=True))
        self._cues.append((end, Cue.LAND))
        return end

    def _claim(self, settling: SettlingRound, at: int) -> int:
        for claim in settling.claims:
            self.labels.append(
                ClaimLabel(claim, tuple(self.sprites[c].tile for c in claim.cells), at)
            )
            self._cues.append((at, _CUES[claim.name]))
        for cell in settling.wave:
            sprite = self.sprites.pop(cell)
            sprite.claimed_at = at
            if not self.is_reduced:
                self.claimed.append(sprite)
        return at + self._ms(GLOW_MS) if settling.claims else at

    def _ms(self, duration: float) -> int:
        return 0 if self.is_reduced else round(duration)
