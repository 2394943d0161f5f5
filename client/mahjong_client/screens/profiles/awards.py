"""Drawing a player's achievements in one game."""

from collections.abc import Sequence

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.render.tiles import medal_surface, ticket_surface
from mahjong_client.screens.profiles.cards import BODY, short_day
from mahjong_client.ui.controls import side_by_side
from mahjong_protocol.profiles import Award

_COLUMNS, _GAP = 3, 10
_GRID = BODY.inflate(-32, -32)


def draw_awards(canvas: Canvas, awards: Sequence[Award]) -> None:
    canvas.card(BODY)
    rows = max(4, -(-len(awards) // _COLUMNS))
    pitch = (_GRID.height + _GAP) / rows
    columns = side_by_side(FRect(_GRID.topleft, (_GRID.width, pitch - _GAP)), _COLUMNS, _GAP)
    for index, award in enumerate(awards):
        row, column = divmod(index, _COLUMNS)
        _draw_award(canvas, award, columns[column].move(0, row * pitch))


def _draw_award(canvas: Canvas, award: Award, cell: FRect) -> None:
    left, right, top, is_won = cell.left + 92, cell.right - 16, cell.top + 24, bool(award.won_on)
    medal = medal_surface(award.tier, canvas.pixels(70))
    canvas.image(medal, (cell.left + 46, cell.centery), fade=0 if is_won else 0.75)
    if is_won:
        canvas.card(cell, theme.tint(theme.GOLD, 22), theme.tint(theme.GOLD, 110))
    else:
        canvas.card(cell, (255, 255, 255, 8), theme.CLEAR)
    colour = theme.IVORY if is_won else theme.MUTED
    canvas.text(award.name, (left, top), 17, colour, Style.BOLD, fit=right - left - 64)
    taken = canvas.text(str(award.tickets), (right, top), 15, colour, Style.FIGURES, "right")
    ticket = ticket_surface(canvas.pixels(26))
    canvas.image(ticket, (right - taken - 18, top), fade=0 if is_won else 0.5)
    canvas.paragraph(award.task, (left, top + 23), right - left, 13)
    if award.won_on:
        canvas.text(f"Won {short_day(award.won_on)}", (left, cell.bottom - 15), 13, theme.GOLD)
