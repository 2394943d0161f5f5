"""Every rule set by name. Adding one adds a line here."""

from collections.abc import Mapping

from mahjong_engine.table import fujian, hong_kong
from mahjong_engine.table.game import TableGame
from mahjong_engine.table.knowledge import waits_in
from mahjong_engine.table.view_types import TableView, Wait
from mahjong_engine.tiles import Tile

FUJIAN = TableGame(fujian.RULES)
HONG_KONG = TableGame(hong_kong.RULES)
TABLE_GAMES: Mapping[str, TableGame] = {game.name: game for game in (FUJIAN, HONG_KONG)}


def waits(view: TableView, discard: Tile | None = None) -> list[Wait]:
    """The tiles that would finish this seat's hand.

    On its own turn, they are those it would wait for after `discard`: by default, the tile drawn.
    """
    return waits_in(TABLE_GAMES[view["game"]].rules, view, discard)
