"""The two cards of a table's lobby."""

from pygame import FRect

from mahjong_client.api import Room
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.room_screen import MAIN, MEMBERS
from mahjong_client.screens.tables.rules import label_of
from mahjong_client.ui.controls import side_by_side
from mahjong_client.ui.player_rows import draw_name, draw_readiness
from mahjong_engine.table import TableGame
from mahjong_engine.table.options import FIRST_DEALER, Choice, Option, Options, Preset
from mahjong_protocol.rooms import Member

_INNER = MAIN.inflate(-56, 0)
_CHOICE_WIDTH, _MOST_IN_A_ROW = 104, 5
_OPTION_HEIGHT = 48


def seated(room: Room) -> list[Member | None]:
    by_seat = {member.seat: member for member in room.members}
    return [by_seat.get(seat) for seat in range(room.capacity)]


def seat_row(seat: int) -> FRect:
    return FRect(MEMBERS.left + 16, MEMBERS.top + 16 + 128 * seat, MEMBERS.width - 32, 120)


def draw_seats(canvas: Canvas, room: Room, own_name: str) -> None:
    canvas.card(MEMBERS)
    for seat, member in enumerate(seated(room)):
        row = seat_row(seat)
        if member and member.name == own_name:
            canvas.box(row, theme.tint(theme.GOLD, 26), theme.tint(theme.GOLD, 110), 12)
        else:
            canvas.box(row, (255, 255, 255, 8), theme.CLEAR, 12)
        left, y = row.left + 16, row.top + 76
        canvas.caption(f"Seat {seat + 1}", (left, row.top + 28))
        if seat == room.options.get(FIRST_DEALER.key, 0):
            canvas.text("DEALS FIRST", (left + 60, row.top + 28), 13, theme.GOLD, Style.BOLD)
        if member:
            tag = "away" if member.away else "host" if member.name == room.host else ""
            canvas.caption(tag, (row.right - 16, row.top + 28), "right")
            draw_readiness(canvas, (left + 11, y), member.ready)
            colour = theme.FAINT if member.away else theme.IVORY
            fit = 220 if member.level else 258
            draw_name(canvas, member.name, member.bot, (left + 34, y), fit, 20, colour)
        elif room.host != own_name:
            canvas.text("Empty", (left, y), 20, theme.FAINT)


def follows(chosen: Options, preset: Preset) -> bool:
    return all(chosen.get(key) == value for key, value in preset.values.items())


def preset_areas(game: TableGame) -> list[tuple[FRect, Preset]]:
    first = FRect(_INNER.right - 126 * len(game.presets) + 6, MAIN.top + 24, 120, 44)
    return [(first.move(126 * index, 0), preset) for index, preset in enumerate(game.presets)]


def option_rows(game: TableGame) -> list[tuple[FRect, Option]]:
    first = FRect(_INNER.left, MAIN.top + 90, _INNER.width, _OPTION_HEIGHT)
    return [(first.move(0, index * first.height), each) for index, each in enumerate(game.options)]


def choice_areas(row: FRect, option: Option, chosen: Options) -> list[tuple[FRect, Choice]]:
    """Too many choices for a row are stepped through, with an arrow to each neighbour."""
    choices = option.choices
    if len(choices) > _MOST_IN_A_ROW:
        label = label_of(option, chosen)
        place = next((i for i, choice in enumerate(choices) if choice.label == label), 0)
        before, after = choices[place - 1], choices[(place + 1) % len(choices)]
        choices = Choice(before.value, "←"), choices[place], Choice(after.value, "→")
    width = (_CHOICE_WIDTH + 4) * len(choices) - 4
    strip = FRect(row.right - width, row.top + 6, width, row.height - 11)
    return list(zip(side_by_side(strip, len(choices), gap=4), choices, strict=True))


def draw_options(canvas: Canvas, game: TableGame, room: Room, is_host: bool) -> None:
    """The host has buttons in place of the values. Room that is left over tells the rules."""
    canvas.card(MAIN)
    canvas.text(game.title, (_INNER.left, MAIN.top + 46), 28, style=Style.DISPLAY)
    preset = next((each for each in game.presets if follows(room.options, each)), None)
    if preset and not is_host:
        canvas.text(
            preset.label, (_INNER.right, MAIN.top + 48), 20, theme.GOLD, Style.BOLD, "right"
        )
    rows = option_rows(game)
    for row, option in rows:
        canvas.rule(row.left, row.right, row.top)
        canvas.text(option.label, row.midleft, 17)
        if not is_host:
            value = label_of(option, room.options)
            canvas.text(value, row.midright, 17, theme.GOLD, Style.BOLD, "right")
    y = rows[-1][0].bottom
    for heading, lines in game.reference:
        if y + 64 + 28 * len(lines) > MAIN.bottom:
            break
        canvas.caption(heading, (_INNER.left, y + 40))
        y += 70
        for line in lines:
            y = canvas.paragraph(line, (_INNER.left, y), _INNER.width, 16) + 4
        y -= 22
