"""Opening a room to race in, joining one, racing bots, or hosting for friends."""

from functools import partial

from pygame import FRect

from mahjong_client.api import Client, LiveRoom
from mahjong_client.local.private_server import PRIVATE
from mahjong_client.render.canvas import Canvas
from mahjong_client.screens.races.room import BOT_LEVELS
from mahjong_client.screens.shared.hosting import can_host, is_hosting, offer_hosting, stop_hosting
from mahjong_client.screens.shared.room_finder import RoomFinderScreen
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control, side_by_side
from mahjong_client.ui.rows import draw_nothing_here, row_in
from mahjong_client.ui.screen import BODY
from mahjong_client.ui.tabs import GAME_LABELS, race_game_tabs
from mahjong_engine.game import Level
from mahjong_engine.registry import MAIN_GAME, RACE_GAMES
from mahjong_protocol.rooms import RoomSummary

_OWN, _LIST = side_by_side(BODY, 2, gap=24)
_BOTS_RACED = 3


class RaceFinderScreen(RoomFinderScreen):
    title = "Live race"
    games = RACE_GAMES
    rooms_shown = 8

    def __init__(self, context: AppContext, code: str | None = None) -> None:
        super().__init__(context, FRect(row_in(_OWN, 66).topleft, (388, 54)))
        self._game = MAIN_GAME
        if code:
            self.enter_room(lambda: code)

    def controls(self) -> list[Control]:
        public, by_code = side_by_side(row_in(_OWN, 186, 54), 2, gap=12)
        controls: list[Control] = [
            *self.join_controls(),
            Button(public, "Public room", partial(self.open_room, self._game, True), "primary"),
            Button(by_code, "Private room", partial(self.open_room, self._game, False)),
        ]
        areas = side_by_side(row_in(_OWN, 356, 54), len(BOT_LEVELS), gap=12)
        for level, area in zip(BOT_LEVELS, areas, strict=True):
            race = partial(self.open_room, self._game, False, partial(_race_bots, level))
            controls.append(Button(area, f"{level.capitalize()} bots", race))
        hosting = row_in(_OWN, 474, 54)
        if is_hosting(self.context):
            controls.append(Button(hosting, "Stop hosting", partial(stop_hosting, self)))
        elif can_host(self.context):
            host = partial(offer_hosting, self, self._open_for_friends)
            controls.append(Button(hosting, "Host for friends", host))
        rooms = self.room_buttons(row_in(_LIST, 66), row_in(_LIST, 542, 40))
        games = race_game_tabs(self._game, partial(setattr, self, "_game"))
        return [*controls, *rooms, self.back_button(), *games]

    def note_on(self, room: RoomSummary) -> str:
        return f"{GAME_LABELS[room.game]} · {super().note_on(room)}"

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.card(_OWN)
        canvas.card(_LIST)
        left, top, width = _OWN.left + 32, _OWN.top, _OWN.width - 64
        canvas.caption("Join", (left, top + 42))
        canvas.caption("Open a room", (left, top + 162))
        about = (
            "Two to fifty players race one fresh deck. A private room is found only by its code."
        )
        canvas.paragraph(about, (left, top + 264), width, 16)
        canvas.caption("Race bots now", (left, top + 332))
        if self.context.session.server == PRIVATE:
            canvas.caption("On your own network", (left, top + 450))
            advice = "Only you can reach your private server. Hosting lets friends nearby in."
            if is_hosting(self.context):
                advice = "Your server is open to this network until you stop, or close the game."
            canvas.paragraph(advice, (left, top + 552), width, 16)
        canvas.caption("Rooms", (_LIST.left + 32, top + 42))
        if not self.rooms:
            draw_nothing_here(canvas, _LIST.move(0, 10), "No public room is open. Open one!")

    def _open_for_friends(self, client: Client) -> str:
        return client.open_room(public=True, game=self._game).code


def _race_bots(level: Level, live: LiveRoom) -> None:
    for _ in range(_BOTS_RACED):
        live.add_bot(level)
    live.ready()
