"""The registry of each game's screens."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from mahjong_client.api import Client, Run
from mahjong_client.render.canvas import Canvas, Point
from mahjong_client.scenes.match.replay_table import MatchReplayTable
from mahjong_client.scenes.match.table import REMINDERS, MatchTable
from mahjong_client.scenes.replays.table import ReplayTable
from mahjong_client.scenes.solitaire import deals, reminders
from mahjong_client.scenes.solitaire.replay_table import SolitaireReplayTable
from mahjong_client.scenes.solitaire.table import SolitaireTable, is_wide
from mahjong_client.scenes.table import Table


class Screens(NamedTuple):
    table: type[Table]
    replay_table: type[ReplayTable]
    reminders: Sequence[tuple[Callable[[Canvas, Point], None], str, str]]
    """For the “Ready?” screen: a picture, a name and a rule."""
    clock_step_ms: int
    """The least time that the table's clock shows."""
    covers_sidebar: Callable[[Any], bool]
    """Whether the table needs that room too, for this state."""
    practice_title: Callable[[Run], str]
    another: str
    deal_another: Callable[[Client, Run], Run]


def _draw_meld(tiles: Sequence[str], canvas: Canvas, centre: Point) -> None:
    for index, tile in enumerate(tiles):
        canvas.tile(tile, (centre[0] + (index - (len(tiles) - 1) / 2) * 64, centre[1]), 60)


SCREENS: Mapping[str, Screens] = {
    "match": Screens(
        MatchTable,
        MatchReplayTable,
        [(partial(_draw_meld, tiles), name, rule) for tiles, name, rule in REMINDERS],
        clock_step_ms=100,
        covers_sidebar=lambda _: False,
        practice_title=lambda run: f"Practice · seed {run.seed}",
        another="New deck",
        deal_another=lambda client, run: client.start_practice(game=run.game),
    ),
    "solitaire": Screens(
        SolitaireTable,
        SolitaireReplayTable,
        reminders.REMINDERS,
        clock_step_ms=1_000,
        covers_sidebar=is_wide,
        practice_title=deals.practice_title,
        another="New deal",
        deal_another=deals.deal_another,
    ),
}
