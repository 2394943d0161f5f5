"""The form that creates a tournament."""

from collections.abc import Mapping
from datetime import timedelta
from functools import partial
from typing import Any

from pygame import FRect
from tzlocal import get_localzone_name

from mahjong_client.api import LiveTournament
from mahjong_client.errors import LocalError
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.tournaments.start_times import read_start, start_text
from mahjong_client.ui.background_tasks import wake_window
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control, side_by_side
from mahjong_client.ui.screen import Screen
from mahjong_client.ui.tabs import labels_of, tabs
from mahjong_client.ui.text_field import TextField
from mahjong_engine.registry import MAIN_GAME, RACE_GAMES
from mahjong_protocol.tournament_words import break_text
from mahjong_protocol.tournaments import MOST_ROUNDS, USUAL_BREAK_S, USUAL_ROUNDS

_CARD = FRect(220, 112, 840, 632)
_LEFT, _WIDTH = _CARD.left + 170, 630
_TOPS = {"Name": 32, "Game": 104, "Starts": 172, "Rounds": 304, "Break": 372, "Open to": 440}
_MINUTES_AHEAD = {"2 min": 2, "10 min": 10, "1 hour": 60}
_BREAKS_S = 10, USUAL_BREAK_S, 60, 120, 300
_AUDIENCES = {False: "Those with the link", True: "Everyone here"}


def _row(name: str, width: float = _WIDTH) -> FRect:
    return FRect(_LEFT, _CARD.top + _TOPS[name], width, 48)


class CreateTournamentScreen(Screen):
    title = "New tournament"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._name = TextField(_row("Name"), "Such as Friday Cup", self._create)
        self._game, self._is_public = MAIN_GAME, False
        self._rounds, self._break_s = USUAL_ROUNDS, USUAL_BREAK_S
        self._start_in(_MINUTES_AHEAD["10 min"])
        self.focus = self._name.area

    def controls(self) -> list[Control]:
        def choices(row: str, width: float, labels: Mapping[Any, str], field: str) -> list[Button]:
            return tabs(
                _row(row, width), labels, getattr(self, field), partial(setattr, self, field)
            )

        shortcuts = side_by_side(FRect(_LEFT + 312, _row("Starts").top, 318, 48), 3, gap=8)
        create = FRect(_LEFT, _CARD.bottom - 100, _WIDTH, 64)
        return [
            self._name,
            *choices("Game", 155, labels_of(RACE_GAMES), "_game"),
            self._date,
            self._time,
            *(
                Button(area, f"In {label}", partial(self._start_in, minutes))
                for area, (label, minutes) in zip(shortcuts, _MINUTES_AHEAD.items(), strict=True)
            ),
            *choices("Rounds", 45.2, {n: str(n) for n in range(1, MOST_ROUNDS + 1)}, "_rounds"),
            *choices("Break", 119.6, {each: break_text(each) for each in _BREAKS_S}, "_break_s"),
            *choices("Open to", 311, _AUDIENCES, "_is_public"),
            Button(create, "Create", self._create, "primary", not self.is_busy),
            self.back_button(),
        ]

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.card(_CARD)
        for name in _TOPS:
            canvas.text(name, (_CARD.left + 40, _row(name).centery), 18, theme.MUTED, Style.BOLD)
        try:
            start = start_text(read_start(self._date.text, self._time.text))
            line, colour = f"{start}, your time. Others see it in theirs.", theme.MUTED
        except LocalError as error:
            line, colour = str(error), theme.CORAL
        canvas.text(line, (_LEFT + 4, _row("Starts").bottom + 26), 16, colour)

    def _start_in(self, minutes: int) -> None:
        # To the nearest minute, which is all that the field holds.
        ahead = timedelta(minutes=minutes, seconds=30)
        start = (self.context.session.server_time() + ahead).astimezone()
        self._date = TextField(_row("Starts", 170), "Date", self._create, f"{start:%Y-%m-%d}")
        self._time = TextField(
            _row("Starts", 118).move(178, 0), "Time", self._create, f"{start:%H:%M}"
        )

    def _create(self) -> None:
        client = self.context.session.client

        def create() -> LiveTournament:
            created = client.create_tournament(
                self._name.text,
                read_start(self._date.text, self._time.text),
                game=self._game,
                rounds=self._rounds,
                break_s=self._break_s,
                public=self._is_public,
                timezone=get_localzone_name(),
            )
            code = created.tournament.code
            return client.enter_tournament(code, watch=True, on_change=wake_window)

        if not self.is_busy:
            self.run_task(create, partial(self.navigator.open_tournament, replace=True))
