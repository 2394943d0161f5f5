"""The way in to four-player mahjong: a card for each rule set, and the tables that are open."""

from functools import partial

from pygame import FRect

from mahjong_client.api import LiveRoom
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.boards.rows import row_in
from mahjong_client.scenes.boards.tabs import tabs
from mahjong_client.scenes.rooms.finder import FinderScene
from mahjong_client.scenes.rooms.hosting import is_hosting, stop_hosting
from mahjong_client.scenes.tables.painter import faces_of
from mahjong_client.scenes.tables.reference import ReferenceScene
from mahjong_client.scenes.tables.standings import LABELS, StandingsScene
from mahjong_client.ui.controls import Button, Control, side_by_side
from mahjong_client.ui.scene import MARGIN
from mahjong_client.ui.stage import Stage
from mahjong_engine.game import Level
from mahjong_engine.registry import TABLE_GAMES
from mahjong_engine.table import BOT_LEVELS, TableGame
from mahjong_protocol.rooms import RoomSummary

_CARDS = side_by_side(FRect(MARGIN, 116, 1152, 372), len(TABLE_GAMES), gap=24)
_JOIN, _LIST = side_by_side(FRect(MARGIN, 512, 1152, 232), 2, gap=24)
_EMBLEM = ("1s", "5p", "7z")


class HallScene(FinderScene):
    title = "Four-player mahjong"
    games = TABLE_GAMES
    rooms_shown = 3

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, FRect(row_in(_JOIN, 56).topleft, (388, 54)))
        self._level = BOT_LEVELS[0]

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        for game, card in zip(TABLE_GAMES.values(), _CARDS, strict=True):
            controls += self._buttons_for(game, card)
        levels = {level: level.capitalize() for level in BOT_LEVELS}
        first_level = FRect(row_in(_JOIN, 166).topleft, (120, 42))
        controls += self.join_controls()
        controls += tabs(first_level, levels, self._level, partial(setattr, self, "_level"))
        more = FRect(_LIST.right - 120, _LIST.top + 16, 88, 32)
        controls += self.room_buttons(row_in(_LIST, 56, 46), more)
        if is_hosting(self.stage):
            area = FRect(1056, 42, 160, 44)
            controls.append(Button(area, "Stop hosting", partial(stop_hosting, self)))
        return [*controls, self.back_button()]

    def note_on(self, room: RoomSummary) -> str:
        return f"{LABELS[room.game]} · {super().note_on(room)}"

    def paint(self, canvas: Canvas, now: int) -> None:
        for game, card in zip(TABLE_GAMES.values(), _CARDS, strict=True):
            canvas.card(card)
            left, top = card.left + 32, card.top
            canvas.text(game.title, (left, top + 54), 32, style=Style.DISPLAY)
            canvas.paragraph(game.reference[0].lines[0], (left, top + 100), 330, 17)
            with canvas.game_faces(faces_of(game.check_options({}))):
                for place, tile in enumerate(_EMBLEM):
                    at = card.right - 150 + 44 * place, top + 92 + 7 * (place - 1) ** 2
                    canvas.tile(tile, at, 54, angle=12 - 12 * place)
        canvas.card(_JOIN)
        canvas.card(_LIST)
        canvas.caption("Join a table", (_JOIN.left + 32, _JOIN.top + 34))
        canvas.caption("Bots to play against", (_JOIN.left + 32, _JOIN.top + 144))
        canvas.caption("Tables", (_LIST.left + 32, _LIST.top + 34))
        if not self.rooms:
            nothing = "No public table is open."
            canvas.text(nothing, _LIST.move(0, 8).center, 18, theme.MUTED, align="centre")

    def _buttons_for(self, game: TableGame, card: FRect) -> list[Button]:
        stage, open_room = self.stage, partial(self.open_room, game.name)
        against_bots = partial(open_room, False, partial(_play_bots, self._level))
        private, public = side_by_side(row_in(card, 248, 50), 2, gap=12)
        rules, standings = side_by_side(row_in(card, 310, 42), 2, gap=12)
        return [
            Button(row_in(card, 172, 64), "Play against bots", against_bots, "primary"),
            Button(private, "Private table", partial(open_room, False)),
            Button(public, "Public table", partial(open_room, True)),
            Button(rules, "Rules", lambda: stage.push(ReferenceScene(stage, game)), "link"),
            Button(
                standings, "Standings", lambda: stage.push(StandingsScene(stage, game.name)), "link"
            ),
        ]


def _play_bots(level: Level, live: LiveRoom) -> None:
    live.fill_with_bots(level)
    live.ready()
