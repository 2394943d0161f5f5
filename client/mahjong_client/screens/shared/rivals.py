"""Draws the other racers in order, with small pictures of their boards."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from mahjong_art.formatting import clock_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import LiveRoom, LiveTournament
from mahjong_client.games.game_view import SIDEBAR, GameView
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.controls import Button
from mahjong_client.ui.player_rows import draw_name
from mahjong_engine.game import View
from mahjong_protocol.tournament_stream import Racer

_INNER = SIDEBAR.inflate(-32, 0)
_RACER_HEIGHT, _LINE_HEIGHT = 196, 26
_NAME_HEIGHT = 30
_WARNING_S = 120
_COLOURS = {"racing": theme.IVORY, "finished": theme.JADE, "out": theme.CORAL}


class RacerStatus(NamedTuple):
    place: int
    name: str
    is_bot: bool
    figure: str
    """What they have left, or how they ended."""
    colour: theme.Colour
    view: View | None


def in_running_order(live: LiveRoom) -> list[RacerStatus]:
    """Finishers by the rules, then the rest by what they have left, then those who gave up."""
    room, glimpses = live.room, live.glimpses
    racers = []
    for order, player in enumerate(room.round.players if room.round else []):
        glimpse, result = glimpses.get(player.name), player.result
        remaining = glimpse.remaining if glimpse else 0
        if result is None:
            key, figure, colour = (1, remaining), str(remaining or ""), theme.IVORY
        elif player.remark is None:
            key, colour = (0, order), theme.JADE
            figure = SCORECARDS[room.game].ranking_figure(
                result.score, result.elapsed_ms, result.details
            )
        else:
            key, figure, colour = (2, order), player.remark, theme.CORAL
        view = glimpse.view if glimpse else None
        racers.append((key, player.name, player.bot, figure, colour, view))
    racers.sort(key=lambda racer: racer[0])
    return [RacerStatus(place, *racer[1:]) for place, racer in enumerate(racers, 1)]


def status_of(racer: Racer) -> RacerStatus:
    colour = _COLOURS[racer.state]
    return RacerStatus(racer.place, racer.name, False, racer.figure, colour, racer.view)


def field_of_room(live: LiveRoom) -> tuple[list[RacerStatus], int]:
    racers = in_running_order(live)
    return racers, len(racers)


def field_of_tournament(live: LiveTournament) -> tuple[list[RacerStatus], int]:
    """The leaders and the player, and how many are racing in all."""
    if (race := live.race) is None:
        return [], 0
    behind = [race.you] if race.you and race.you not in race.leaders else []
    return [status_of(racer) for racer in race.leaders + behind], race.racers


def closing_text(seconds: int) -> str:
    return f"The race closes in {clock_text(1000 * seconds, decimals=0)}"


def last_call_text(live: LiveRoom) -> str | None:
    played = live.room.round
    if live.room.phase != "playing" or played is None or played.ends_by is None:
        return None
    seconds = math.ceil(live.seconds_until(played.ends_by))
    is_shown = played.last_call is not None or seconds <= _WARNING_S
    return closing_text(seconds) if is_shown else None


def draw_racer(
    canvas: Canvas, area: FRect, racer: RacerStatus, game_view: type[GameView], is_own: bool
) -> None:
    """A line with their name, over their board if there is room for it."""
    y = area.top + 12
    taken = canvas.text(racer.figure, (area.right, y), 16, racer.colour, Style.FIGURES, "right")
    name, colour = f"{racer.place}. {racer.name}", theme.GOLD if is_own else theme.IVORY
    draw_name(canvas, name, racer.is_bot, (area.left, y), area.width - taken - 10, 16, colour)
    if area.height > _NAME_HEIGHT:
        well = FRect(area.left, area.top + _NAME_HEIGHT, area.width, area.height - _NAME_HEIGHT)
        canvas.box(well, theme.WELL, radius=8)
        if racer.view:
            game_view.draw_thumbnail(canvas, racer.view, well.inflate(-10, -10))


class RivalsPanel:
    def __init__(self, field: Callable[[], tuple[list[RacerStatus], int]], own_name: str) -> None:
        self._field = field
        self._own_name = own_name

    @staticmethod
    def prepare(canvas: Canvas, game_view: type[GameView]) -> None:
        game_view.prepare_thumbnails(canvas, FRect(0, 0, _INNER.width - 10, _RACER_HEIGHT - 50))

    def buttons(self) -> list[Button]:
        return []

    def draw(self, canvas: Canvas, game_view: GameView, now: int) -> None:
        """Up to three rivals' boards. In a crowd, the leading two, then a list of neighbours."""
        racers, count = self._field()
        own = next((racer for racer in racers if racer.name == self._own_name), None)
        rivals = [racer for racer in racers if racer is not own]
        canvas.card(SIDEBAR)
        if own:
            canvas.caption(f"You are {own.place} of {count}", (_INNER.left, SIDEBAR.top + 30))
        boards = rivals if len(rivals) <= 3 else rivals[:2]
        y = SIDEBAR.top + 54
        for racer in boards:
            area = FRect(_INNER.left, y, _INNER.width, _RACER_HEIGHT - 10)
            draw_racer(canvas, area, racer, type(game_view), is_own=False)
            y += _RACER_HEIGHT
        rest = [racer for racer in racers if racer not in boards] if len(rivals) > 3 else []
        room_for = int((SIDEBAR.bottom - 8 - y) // _LINE_HEIGHT)
        middle = rest.index(own) if own in rest else 0
        first = max(0, min(middle - room_for // 2, len(rest) - room_for))
        for racer in rest[first : first + room_for]:
            draw_racer(
                canvas, FRect(_INNER.left, y, _INNER.width, 0), racer, type(game_view), racer is own
            )
            y += _LINE_HEIGHT
