"""Every rule set, by name and rules version. A new one adds an entry here."""

from mahjong_engine.table import fujian, hong_kong
from mahjong_engine.table.game import TableGame
from mahjong_engine.table.knowledge import waits_in
from mahjong_engine.table.view_types import TableView, Wait
from mahjong_engine.tiles import Tile
from mahjong_engine.versions import GameRegistry

FUJIAN = TableGame(fujian.RULES)
HONG_KONG = TableGame(hong_kong.RULES)
TABLE_GAMES = GameRegistry(FUJIAN, HONG_KONG)


def waits(view: TableView, discard: Tile | None = None) -> list[Wait]:
    """The tiles that would finish this seat's hand.

    On its own turn, they are those it would wait for after `discard`: by default, the tile drawn.
    """
    return waits_in(TABLE_GAMES[view["game"]].rules, view, discard)
