"""Match's `GameView`: the board, the cards beside it, the claims, and hints in practice."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from pygame import SRCALPHA, FRect, Surface

from mahjong_art import FaceSet
from mahjong_client.games.game_view import SIDEBAR
from mahjong_client.games.match import side_cards
from mahjong_client.games.match.board import MatchBoard
from mahjong_client.games.match.hints import HINT_KEY, MatchHints
from mahjong_client.games.match.painter import CLAIM_COLOURS, tile_width
from mahjong_client.render.blits import rle_encoded
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.render.tiles import tile_surface
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.events import Input, is_key
from mahjong_engine.match import MatchState
from mahjong_engine.match.format import STANDARD
from mahjong_engine.match.grid import Board, Grid
from mahjong_engine.tiles import FACES, Tile
from mahjong_engine.timed import TimedRun

_CLAIM_TILE_WIDTH = 33
_CLAIMS_SHOWN = 9


class MatchView:
    grid = STANDARD.grid
    """For drawing without a state. A variant of another size sets its own."""
    is_practice = False
    controls_hint = (
        "Drag a tile, or click two neighbours.    "
        "Keys: arrows move, Space picks up, Shift + arrow swaps."
    )

    def __init__(
        self, context: AppContext, state: MatchState, play: Callable[[str], MatchState], now: int
    ) -> None:
        self.board = MatchBoard(context, state, play, now)
        self.hints = MatchHints(context.tasks)

    @classmethod
    def prepare(cls, canvas: Canvas) -> None:
        widths = canvas.pixels(tile_width(cls.grid)), canvas.pixels(_CLAIM_TILE_WIDTH)
        _draw_every_face(canvas.faces, *widths)

    def show(self, state: MatchState, now: int) -> None:
        self.board.show(state, now)

    def handle(self, event: Input, now: int) -> None:
        if is_key(event, HINT_KEY) and self.is_practice:
            self._ask_for_hint()
        else:
            self.board.handle(event, now)

    def clear_selection(self) -> None:
        self.board.board_input.clear_selection()

    def buttons(self) -> list[Button]:
        if not self.is_practice:
            return []
        label = "Thinking…" if self.hints.is_thinking else "Hint (H)"
        is_open = not self.board.state.is_over
        return [Button(side_cards.HINT_BUTTON, label, self._ask_for_hint, enabled=is_open)]

    def is_moving(self, now: int) -> bool:
        return self.board.animation.is_moving(now)

    def draw(self, canvas: Canvas, run: TimedRun, now: int) -> None:
        self.prepare(canvas)
        state, hints = self.board.state, self.hints
        side_cards.draw_clock(canvas, run, now)
        side_cards.draw_cost(canvas, run, now)
        if swaps := hints.swaps_from(state):
            side_cards.draw_hint(canvas, len(swaps), hints.verdict(state))
        else:
            side_cards.draw_pile(canvas, len(state.pile), has_hint_button=self.is_practice)
        self.board.draw(canvas, now, hints.marked(state))

    @classmethod
    def prepare_thumbnails(cls, canvas: Canvas, area: FRect) -> None:
        _draw_every_face(canvas.faces, _thumbnail_width(canvas, cls.grid, area))

    @classmethod
    def draw_thumbnail(cls, canvas: Canvas, view: Mapping[str, Any], area: FRect) -> None:
        width = _thumbnail_width(canvas, cls.grid, area)
        canvas.image(_small_board(cls.grid, tuple(view["board"]), width, canvas.faces), area.center)

    def draw_sidebar(self, canvas: Canvas) -> None:
        canvas.card(SIDEBAR)
        left, top = SIDEBAR.left + side_cards.PADDING, SIDEBAR.top
        canvas.caption("Latest claims", (left, top + 32))
        if not (claims := self.board.claims_seen):
            advice = "Line up three of a kind, or a run of three in one suit."
            canvas.paragraph(advice, (left, top + 68), SIDEBAR.width - 2 * side_cards.PADDING, 16)
        for index, label in enumerate(claims[: -_CLAIMS_SHOWN - 1 : -1]):
            y, name = top + 82 + 60 * index, label.claim.name
            meld = _meld_image(label.tiles, canvas.pixels(_CLAIM_TILE_WIDTH), canvas.faces)
            canvas.image(meld, (left + 2 * _CLAIM_TILE_WIDTH, y))
            at = (SIDEBAR.right - 18, y)
            canvas.text(name.capitalize(), at, 16, CLAIM_COLOURS[name], Style.BOLD, "right")

    def _ask_for_hint(self) -> None:
        self.hints.ask(self.board.state)


def _thumbnail_width(canvas: Canvas, grid: Grid, area: FRect) -> int:
    return canvas.pixels(min(area.width / grid.columns, area.height / grid.rows * 3 / 4) - 1)


@lru_cache(maxsize=2)
def _draw_every_face(faces: FaceSet, *widths: int) -> list[Surface]:
    return [tile_surface(face, width, faces) for face in FACES for width in widths]


@lru_cache(maxsize=2 * _CLAIMS_SHOWN)
def _meld_image(tiles: tuple[Tile, ...], width: int, faces: FaceSet) -> Surface:
    """The tiles in a row as wide as four, overlapping if there are more."""
    images = [tile_surface(tile, width, faces) for tile in tiles]
    row = Surface((4 * width + 3, images[0].height), SRCALPHA)
    pitch = min(width + 1, (row.width - width) / (len(images) - 1))
    row.blits((image, (place * pitch, 0)) for place, image in enumerate(images))
    return rle_encoded(row)


@lru_cache(maxsize=64)
def _small_board(grid: Grid, board: Board, width: int, faces: FaceSet) -> Surface:
    across, up = width + 1, round(width * 4 / 3) + 1
    image = Surface((grid.columns * across, grid.rows * up), SRCALPHA)
    image.blits(
        (
            tile_surface(tile, width, faces),
            (grid.column_of(cell) * across, (grid.rows - 1 - grid.row_of(cell)) * up),
        )
        for cell, tile in enumerate(board)
        if tile
    )
    return image
