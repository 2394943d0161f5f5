"""The cards to the board's left: the clock, the tiles' cost, the pile and a hint."""

from pygame import FRect

from mahjong_art.formatting import clock_text, counted
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_engine.match.scoring import TILE_PENALTY_MS
from mahjong_engine.timed import TimedRun

PADDING = 22
HINT_BUTTON = FRect(32, 702, 232, 44)

_CLOCK = FRect(32, 84, 232, 176)
_COST = FRect(32, 276, 232, 282)
_PILE = FRect(32, 574, 232, 172)
_ABOVE_HINT_BUTTON = FRect(_PILE.topleft, (_PILE.width, 118))


def draw_clock(canvas: Canvas, run: TimedRun, now: int) -> None:
    canvas.card(_CLOCK)
    left, top, width = _CLOCK.left + PADDING, _CLOCK.top, _CLOCK.width - 2 * PADDING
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
        note = counted(run.moves_played, "move") if is_running else "A move starts the clock"
    canvas.text(note, (left, top + 148), 15, theme.MUTED)


def draw_cost(canvas: Canvas, run: TimedRun, now: int) -> None:
    canvas.card(_COST)
    left, right, top = _COST.left + PADDING, _COST.right - PADDING, _COST.top
    tiles, score = run.state.tiles_left, run.score(now)
    canvas.caption("Tiles left", (left, top + 32))
    canvas.text(str(tiles), (left, top + 82), 50, style=Style.FIGURES)
    share = tiles / run.state.format.tiles_to_claim
    canvas.meter(FRect(left, top + 120, right - left, 6), share, theme.JADE)
    lines = [
        (f"At {TILE_PENALTY_MS // 1000} s each", f"+{clock_text(tiles * TILE_PENALTY_MS, 0)}"),
        ("If it ended now", clock_text(score.details["final_ms"], decimals=0)),
    ]
    canvas.rule(left, right, top + 204)
    for (label, figure), y in zip(lines, (168, 242), strict=True):
        canvas.text(label, (left, top + y), 16, theme.MUTED)
        canvas.text(figure, (right, top + y), 19, style=Style.FIGURES, align="right")


def draw_pile(canvas: Canvas, count: int, has_hint_button: bool) -> None:
    card = _ABOVE_HINT_BUTTON if has_hint_button else _PILE
    canvas.card(card)
    left, size = card.left + PADDING, card.height / _PILE.height
    canvas.caption("In the pile", (left, card.top + 32))
    colour = theme.IVORY if count else theme.FAINT
    canvas.text(str(count), (left, card.centery + 16), 50, colour, Style.FIGURES)
    base = FRect(0, 0, 60 * size, 80 * size)
    base.bottomright = card.right - 24, card.bottom - 20 * size
    canvas.box(base, theme.WELL, radius=8)
    for layer in range(-(-count // 17)):
        canvas.tile(None, (base.centerx, base.centery - 7 * size * layer), base.width)


def draw_hint(canvas: Canvas, swaps: int, verdict: str) -> None:
    """In the pile's place."""
    card = _ABOVE_HINT_BUTTON
    canvas.card(card)
    canvas.ring(card, theme.JADE, 18, 1)
    left, heading = card.left + PADDING, f"{counted(swaps, 'swap')} to a claim"
    canvas.text(heading, (left, card.top + 26), 17, theme.JADE, Style.BOLD)
    canvas.paragraph(verdict, (left, card.top + 53), card.width - 2 * PADDING, 14, theme.IVORY)
