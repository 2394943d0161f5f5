"""Buttons. Screens make them afresh from their state, so none can go stale."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style

Look: TypeAlias = Literal["primary", "plain", "chosen", "danger", "link"]

RADIUS = 12

_LOOKS = {  # The fill, the fill under the pointer, and the text.
    "primary": (theme.tint(theme.GOLD), (255, 213, 126, 255), theme.INK),
    "plain": ((255, 255, 255, 22), (255, 255, 255, 46), theme.IVORY),
    "chosen": (theme.tint(theme.GOLD, 46), theme.tint(theme.GOLD, 66), theme.GOLD),
    "danger": ((190, 62, 52, 255), (214, 78, 66, 255), theme.IVORY),
    "link": (theme.CLEAR, (255, 255, 255, 20), theme.GOLD),
}


class Control(Protocol):
    area: FRect
    label: str
    enabled: bool

    def activate(self) -> None: ...

    def draw(self, canvas: Canvas, is_hovered: bool, is_focused: bool) -> None: ...


@dataclass
class Button:
    area: FRect
    label: str
    action: Callable[[], object]
    look: Look = "plain"
    enabled: bool = True

    def activate(self) -> None:
        self.action()

    def draw(self, canvas: Canvas, is_hovered: bool, is_focused: bool) -> None:
        fill, hovered_fill, colour = _LOOKS[self.look]
        if not self.enabled:
            fill, colour = (255, 255, 255, 10), theme.FAINT
        border = theme.HAIRLINE if self.look == "plain" else theme.CLEAR
        canvas.box(self.area, hovered_fill if is_hovered else fill, border, RADIUS)
        self.draw_face(canvas, colour)
        if is_focused:
            canvas.ring(self.area.inflate(8, 8), theme.IVORY, RADIUS + 4, 2)

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        size = 22 if self.area.height >= 60 else 17 if self.area.height >= 44 else 15
        fit = self.area.width - 12
        canvas.text(self.label, self.area.center, size, colour, Style.BOLD, "centre", fit)


@dataclass
class RowButton(Button):
    """A line of a list, with a note at its right."""

    note: str = ""

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        left, right, y = self.area.left + 18, self.area.right - 18, self.area.centery
        quieter = theme.MUTED if self.look == "plain" and self.enabled else colour
        taken = canvas.text(self.note, (right, y), 16, quieter, align="right")
        canvas.text(self.label, (left, y), 17, colour, Style.BOLD, fit=right - left - taken - 12)


@dataclass
class TileButton(Button):
    """A large button on Home, with a tile and a line of detail."""

    tile: str = ""
    detail: str = ""

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        left, y = self.area.left, self.area.centery
        canvas.tile(self.tile, (left + 37, y), 45)
        x, fit = left + 70, self.area.width - 78
        canvas.text(self.label, (x, y - 12), 19, colour, Style.BOLD, fit=fit)
        canvas.text(self.detail, (x, y + 16), 14, theme.MUTED, fit=fit)


@dataclass
class ToggleSwitch(Button):
    is_on: bool = False

    def draw(self, canvas: Canvas, is_hovered: bool, is_focused: bool) -> None:
        area, radius = self.area, self.area.height / 2
        track = theme.tint(theme.JADE, 210) if self.is_on else (255, 255, 255, 36)
        canvas.box(area, track, theme.HAIRLINE, radius)
        x = area.right - radius if self.is_on else area.left + radius
        canvas.dot((x, area.centery), radius - (3 if is_hovered else 4), theme.IVORY)
        state = "On" if self.is_on else "Off"
        canvas.text(state, (area.left - 14, area.centery), 17, theme.MUTED, align="right")
        if is_focused:
            canvas.ring(area.inflate(8, 8), theme.IVORY, radius + 4, 2)


def side_by_side(area: FRect, count: int, gap: float = 16) -> list[FRect]:
    width = (area.width - gap * (count - 1)) / count
    return [FRect(area.x + i * (width + gap), area.y, width, area.height) for i in range(count)]
