"""The whole Match table: the board, the clock, the tiles' cost, the pile and the claims."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from pygame import SRCALPHA, FRect, Surface

from mahjong_art.figures import clock_text, counted
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.render.tiles import tile_surface
from mahjong_client.scenes.match.board import PlayableBoard
from mahjong_client.scenes.match.painter import CLAIM_COLOURS, TILE_WIDTH
from mahjong_client.scenes.table import SIDEBAR
from mahjong_client.ui.controls import Button
from mahjong_client.ui.events import Input
from mahjong_client.ui.stage import Stage
from mahjong_engine.match import MatchState
from mahjong_engine.match.grid import COLUMNS, ROWS, Board, column_of, row_of
from mahjong_engine.match.scoring import TILE_PENALTY_MS
from mahjong_engine.tiles import FACES, FULL_SET, Tile
from mahjong_engine.timed import TimedRun

REMINDERS = [
    (["7z", "7z", "7z"], "Pong", "Three of a kind in a line. Four is a kong, and takes all four."),
    (
        ["4s", "5s", "6s"],
        "Chow",
        "A run of one suit, rising or falling. Winds and dragons never chow.",
    ),
    (["1z", "9p"], "Leave few", "Any swap stands. Each tile left at the end adds five seconds."),
]

_CLOCK = FRect(32, 84, 232, 176)
_COST = FRect(32, 276, 232, 282)
_PILE = FRect(32, 574, 232, 172)
_PADDING = 22
_CLAIM_TILE_WIDTH = 33
_CLAIMS_SHOWN = 9


class MatchTable:
    is_practice = False
    controls_hint = (
        "Drag a tile, or click two neighbours.    "
        "Keys: arrows move, Space picks up, Shift + arrow swaps."
    )

    def __init__(
        self, stage: Stage, state: MatchState, play: Callable[[str], MatchState], now: int
    ) -> None:
        self.board = PlayableBoard(stage, state, play, now)

    @staticmethod
    def prepare(canvas: Canvas) -> None:
        _draw_every_face(canvas.pixels(TILE_WIDTH), canvas.pixels(_CLAIM_TILE_WIDTH))

    def show(self, state: MatchState, now: int) -> None:
        self.board.show(state, now)

    def handle(self, event: Input, now: int) -> None:
        self.board.handle(event, now)

    def let_go(self) -> None:
        self.board.hands.let_go()

    def buttons(self) -> list[Button]:
        return []

    def is_moving(self, now: int) -> bool:
        return self.board.motion.is_moving(now)

    def draw(self, canvas: Canvas, run: TimedRun, now: int) -> None:
        self.prepare(canvas)
        _draw_clock(canvas, run, now)
        _draw_cost(canvas, run, now)
        _draw_pile(canvas, len(self.board.state.pile))
        self.board.draw(canvas, now)

    @staticmethod
    def prepare_glimpses(canvas: Canvas, area: FRect) -> None:
        _draw_every_face(_glimpse_width(canvas, area))

    @staticmethod
    def draw_glimpse(canvas: Canvas, view: Mapping[str, Any], area: FRect) -> None:
        canvas.image(_small_board(tuple(view["board"]), _glimpse_width(canvas, area)), area.center)

    def draw_sidebar(self, canvas: Canvas) -> None:
        canvas.card(SIDEBAR)
        left, top = SIDEBAR.left + _PADDING, SIDEBAR.top
        canvas.caption("Latest claims", (left, top + 32))
        if not self.board.claims:
            advice = "Line up three of a kind, or a run of three in one suit."
            canvas.paragraph(advice, (left, top + 68), SIDEBAR.width - 2 * _PADDING, 16)
        for index, callout in enumerate(self.board.claims[: -_CLAIMS_SHOWN - 1 : -1]):
            y, name = top + 82 + 60 * index, callout.claim.name
            meld = _meld_image(callout.tiles, canvas.pixels(_CLAIM_TILE_WIDTH))
            canvas.image(meld, (left + 2 * _CLAIM_TILE_WIDTH, y))
            at = (SIDEBAR.right - 18, y)
            canvas.text(name.capitalize(), at, 16, CLAIM_COLOURS[name], Style.BOLD, "right")


def _glimpse_width(canvas: Canvas, area: FRect) -> int:
    return canvas.pixels(min(area.width / COLUMNS, area.height / ROWS * 3 / 4) - 1)


@lru_cache(maxsize=2)
def _draw_every_face(*widths: int) -> list[Surface]:
    return [tile_surface(face, width) for face in FACES for width in widths]


@lru_cache(maxsize=2 * _CLAIMS_SHOWN)
def _meld_image(tiles: tuple[Tile, ...], width: int) -> Surface:
    """The tiles in a row as wide as four, overlapping if there are more."""
    faces = [tile_surface(tile, width) for tile in tiles]
    row = Surface((4 * width + 3, faces[0].height), SRCALPHA)
    pitch = min(width + 1, (row.width - width) / (len(faces) - 1))
    row.blits((face, (place * pitch, 0)) for place, face in enumerate(faces))
    return row


@lru_cache(maxsize=64)
def _small_board(board: Board, width: int) -> Surface:
    across, up = width + 1, round(width * 4 / 3) + 1
    image = Surface((COLUMNS * across, ROWS * up), SRCALPHA)
    image.blits(
        (tile_surface(tile, width), (column_of(cell) * across, (ROWS - 1 - row_of(cell)) * up))
        for cell, tile in enumerate(board)
        if tile
    )
    return image


def _draw_clock(canvas: Canvas, run: TimedRun, now: int) -> None:
    canvas.card(_CLOCK)
    left, top, width = _CLOCK.left + _PADDING, _CLOCK.top, _CLOCK.width - 2 * _PADDING
    if looking_ms := run.looking_ms(now):
        colour = theme.CORAL if looking_ms <= 3_000 else theme.GOLD
        canvas.caption("Time to look", (left, top + 32))
        canvas.text(f"{looking_ms / 1000:.1f}", (left, top + 82), 50, colour, Style.FIGURES)
        canvas.meter(
            FRect(left, top + 120, width, 6), looking_ms / run.game.looking_limit_ms, colour
        )
        note = "A move starts the clock"
    else:
        canvas.caption("Time", (left, top + 32))
        time = clock_text(run.elapsed_ms(now), decimals=1)
        canvas.text(time, (left, top + 82), 50 if len(time) < 8 else 38, style=Style.FIGURES)
        is_running = run.move_count or looking_ms == 0
        note = counted(run.move_count, "move") if is_running else "A move starts the clock"
    canvas.text(note, (left, top + 148), 15, theme.MUTED)


def _draw_cost(canvas: Canvas, run: TimedRun, now: int) -> None:
    canvas.card(_COST)
    left, right, top = _COST.left + _PADDING, _COST.right - _PADDING, _COST.top
    tiles, score = run.state.tiles_left, run.score(now)
    canvas.caption("Tiles left", (left, top + 32))
    canvas.text(str(tiles), (left, top + 82), 50, style=Style.FIGURES)
    canvas.meter(FRect(left, top + 120, right - left, 6), tiles / len(FULL_SET), theme.JADE)
    lines = [
        (f"At {TILE_PENALTY_MS // 1000} s each", f"+{clock_text(tiles * TILE_PENALTY_MS, 0)}"),
        ("Final time", clock_text(score.details["final_ms"], decimals=0)),
        ("Score", f"{score.points // 100 * 100:,}"),  # Its last digits would only flicker.
    ]
    canvas.rule(left, right, top + 184)
    for (label, figure), y in zip(lines, (156, 212, 248), strict=True):
        canvas.text(label, (left, top + y), 16, theme.MUTED)
        canvas.text(figure, (right, top + y), 19, style=Style.FIGURES, align="right")


def _draw_pile(canvas: Canvas, count: int) -> None:
    canvas.card(_PILE)
    left, top = _PILE.left + _PADDING, _PILE.top
    canvas.caption("In the pile", (left, top + 32))
    colour = theme.IVORY if count else theme.FAINT
    canvas.text(str(count), (left, top + 100), 50, colour, Style.FIGURES)
    base = FRect(_PILE.right - 84, top + 72, 60, 80)
    canvas.box(base, theme.WELL, radius=8)
    for layer in range(-(-count // 17)):
        canvas.tile(None, (base.centerx, base.centery - 7 * layer), 60)
