"""Home's banner for a game that can be tried again and again: records, and a button."""

from functools import partial

from pygame import FRect

from mahjong_art.formatting import clock_text
from mahjong_art.result_words import TRY_INVITATION
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.form_screen import draw_fan
from mahjong_client.ui.tabs import GAME_LABELS
from mahjong_protocol.records import RecordKind, Records

_PADDING, _BUTTON_WIDTH, _FIGURE_WIDTH = 24, 196, 176
_RECORDS: dict[RecordKind, str] = {"single": "Your best", "average": "Best average"}


class TriesBanner:
    def __init__(self, context: AppContext, game: str, area: FRect) -> None:
        self.records: Records | None = None
        self._context = context
        self._game = game
        self._area = area

    def refresh(self) -> None:
        if (session := self._context.session).player:
            # The cards beside it report a server that is away.
            fetch = partial(session.client.records, session.name, game=self._game)
            self._context.tasks.start(fetch, partial(setattr, self, "records"), lambda _: None)

    def buttons(self) -> list[Button]:
        left = self._area.right - _PADDING - _BUTTON_WIDTH
        area = FRect(left, self._area.centery - 30, _BUTTON_WIDTH, 60)
        return [Button(area, GAME_LABELS[self._game], self.start, "primary")]

    def start(self) -> None:
        self._context.navigator.open_try(self._game)

    def draw(self, canvas: Canvas) -> None:
        area, y = self._area, self._area.centery
        canvas.card(area, border=theme.tint(theme.GOLD, 110))
        draw_fan(canvas, (area.left + 76, y), 42, GAME_UIS[self._game].daily_card.tiles)
        canvas.text("One more go", (area.left + 148, y - 15), 30, style=Style.DISPLAY)
        canvas.text(TRY_INVITATION, (area.left + 148, y + 21), 15, theme.MUTED)
        x = area.right - _PADDING - _BUTTON_WIDTH - 2 * _FIGURE_WIDTH
        for kind, name in _RECORDS.items():
            best = self.records and self.records.best(kind, "all-time")
            canvas.caption(name, (x, y - 27))
            if best:
                canvas.text(clock_text(best.time_ms), (x, y), 26, theme.GOLD, Style.FIGURES)
                canvas.text(f"#{best.rank:,} of {best.players:,}", (x, y + 27), 14, theme.MUTED)
            else:
                canvas.text("Not yet set", (x, y + 2), 17, theme.FAINT)
            x += _FIGURE_WIDTH
