"""A rule set in brief, over whatever screen asked for it."""

from pygame import FRect

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage
from mahjong_engine.table import TableGame
from mahjong_engine.table.options import Option, Options
from mahjong_engine.table.ruleset import Section

_CARD = FRect(72, 48, 1136, 704)
_SIZE, _LINE_GAP, _SECTION_GAP = 16, 7, 24


def label_of(option: Option, chosen: Options) -> str:
    value = chosen.get(option.key, option.default)
    return next((each.label for each in option.choices if each.value == value), str(value))


class ReferenceScene(Scene):
    is_overlay = True

    def __init__(self, stage: Stage, game: TableGame, options: Options | None = None) -> None:
        super().__init__(stage)
        self._game = game
        self._options = options

    def rest_ms(self, now: int) -> int:
        return self.stage.scenes[-2].rest_ms(now)

    def controls(self) -> list[Button]:
        area = FRect(_CARD.right - 156, _CARD.top + 30, 116, 44)
        return [Button(area, "Close", self.back, "primary")]

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.box(_CARD, theme.SOLID)
        canvas.text(self._game.title, (_CARD.left + 40, _CARD.top + 52), 32, style=Style.DISPLAY)
        sections = self._game.reference
        if chosen := self._options:
            values = (f"{each.label}: {label_of(each, chosen)}." for each in self._game.options)
            sections += (Section("At this table", (" ".join(values),)),)
        columns = side_by_side(_CARD.inflate(-80, 0), 2, gap=48)
        # The columns part where they come out most nearly even.
        lengths = [2 + len(section.lines) for section in sections]
        split = min(range(len(lengths)), key=lambda i: abs(sum(lengths[:i]) - sum(lengths[i:])))
        for column, part in zip(columns, (sections[:split], sections[split:]), strict=True):
            y = _CARD.top + 116
            for heading, lines in part:
                canvas.text(heading, (column.left, y), 19, theme.GOLD, Style.BOLD)
                y += 32
                for line in lines:
                    y = canvas.paragraph(line, (column.left, y), column.width, _SIZE, theme.IVORY)
                    y += _LINE_GAP
                y += _SECTION_GAP
