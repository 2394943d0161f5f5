"""Opening or joining a four-player table: a card for each rule set, and the open tables."""

from functools import partial

from pygame import FRect

from mahjong_client.api import LiveRoom
from mahjong_client.games.table.painter import faces_of
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.hosting import is_hosting, stop_hosting
from mahjong_client.screens.shared.room_finder import RoomFinderScreen
from mahjong_client.screens.tables.rules import RulesDialog
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control, side_by_side
from mahjong_client.ui.form_screen import draw_fan
from mahjong_client.ui.rows import row_in
from mahjong_client.ui.screen import MARGIN
from mahjong_client.ui.tabs import TABLE_GAME_LABELS, tabs
from mahjong_engine.game import Level
from mahjong_engine.registry import TABLE_GAMES
from mahjong_engine.table import BOT_LEVELS, TableGame
from mahjong_engine.table.options import Options
from mahjong_protocol.rooms import RoomSummary
from mahjong_protocol.table_rules import rules_of

_CARDS = side_by_side(FRect(MARGIN, 116, 1152, 372), len(TABLE_GAMES), gap=24)
_JOIN, _LIST = side_by_side(FRect(MARGIN, 512, 1152, 232), 2, gap=24)


class TableFinderScreen(RoomFinderScreen):
    title = "Four-player mahjong"
    games = TABLE_GAMES
    rooms_shown = 3

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, FRect(row_in(_JOIN, 56).topleft, (388, 54)))
        self._level = BOT_LEVELS[0]
        self._quick_play = {name: rules_of(game).quick_play for name, game in TABLE_GAMES.items()}
        self._presets = {name: presets[0] for name, presets in self._quick_play.items()}

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        for game, card in zip(TABLE_GAMES.values(), _CARDS, strict=True):
            controls += self._buttons_for(game, card)
        controls += self.join_controls()
        more = FRect(_LIST.right - 120, _LIST.top + 16, 88, 32)
        controls += self.room_buttons(row_in(_LIST, 56, 46), more)
        if is_hosting(self.context):
            area = FRect(1056, 42, 160, 44)
            controls.append(Button(area, "Stop hosting", partial(stop_hosting, self)))
        return [*controls, self.back_button()]

    def note_on(self, room: RoomSummary) -> str:
        return f"{TABLE_GAME_LABELS[room.game]} · {super().note_on(room)}"

    def paint(self, canvas: Canvas, now: int) -> None:
        for game, card in zip(TABLE_GAMES.values(), _CARDS, strict=True):
            canvas.card(card)
            left, top = card.left + 32, card.top
            canvas.text(game.title, (left, top + 54), 32, style=Style.DISPLAY)
            canvas.paragraph(game.reference[0].lines[0], (left, top + 96), 330, 16)
            preset = self._presets[game.name]
            if game.presets:
                canvas.text(preset.description, (left, top + 154), 15, theme.GOLD)
            with canvas.game_faces(faces_of(game.check_options(preset.values))):
                draw_fan(canvas, (card.right - 108, top + 96), 54)
        canvas.card(_JOIN)
        canvas.card(_LIST)
        canvas.caption("Join a table", (_JOIN.left + 32, _JOIN.top + 34))
        advice = (
            "A private table is found only by its code. "
            "Its host chooses the house rules, and can fill any seat with a bot."
        )
        canvas.paragraph(advice, (_JOIN.left + 32, _JOIN.top + 146), _JOIN.width - 64, 16)
        canvas.caption("Tables", (_LIST.left + 32, _LIST.top + 34))
        if not self.rooms:
            nothing = "No public table is open."
            canvas.text(nothing, _LIST.move(0, 8).center, 18, theme.MUTED, align="centre")

    def _buttons_for(self, game: TableGame, card: FRect) -> list[Button]:
        context, open_room = self.context, partial(self.open_room, game.name)
        chosen, presets = self._presets[game.name], self._quick_play[game.name]
        against_bots = partial(open_room, False, partial(_play_bots, self._level, chosen.values))
        use_preset = partial(_set_options, chosen.values)
        private, public = side_by_side(row_in(card, 248, 50), 2, gap=12)
        rules, standings = side_by_side(row_in(card, 310, 42), 2, gap=12)
        play = FRect(row_in(card, 172).topleft, (272, 64))
        first_level = FRect(play.right + 12, play.top + (34 if game.presets else 17), 104, 30)
        preset_buttons = [
            Button(
                first_level.move(112 * place, -34),
                preset.label,
                partial(self._presets.__setitem__, game.name, preset),
                "chosen" if preset == chosen else "plain",
            )
            for place, preset in enumerate(presets if game.presets else [])
        ]
        levels = {level: level.capitalize() for level in BOT_LEVELS}
        return [
            Button(play, "Play against bots", against_bots, "primary"),
            *preset_buttons,
            *tabs(first_level, levels, self._level, partial(setattr, self, "_level")),
            Button(private, "Private table", partial(open_room, False, use_preset)),
            Button(public, "Public table", partial(open_room, True, use_preset)),
            Button(rules, "Rules", lambda: self.show_dialog(RulesDialog(context, game)), "link"),
            Button(
                standings,
                "Standings",
                partial(self.navigator.open_table_standings, game.name),
                "link",
            ),
        ]


def _set_options(options: Options, live: LiveRoom) -> None:
    if options:
        live.set_options(options)


def _play_bots(level: Level, options: Options, live: LiveRoom) -> None:
    _set_options(options, live)
    live.fill_with_bots(level)
    live.ready()
