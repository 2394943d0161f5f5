"""Shows which tiles would complete the player's hand."""

from mahjong_client.games.table.areas import SMALL, WAITS_AREA, tile_area
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_engine.table import TableView
from mahjong_engine.tiles import Tile
from mahjong_protocol.table_aids import Waits, waits_of

_LABEL_WIDTH = 112
_FEW, _MOST = 4, 10


class WaitsPanel:
    def __init__(self) -> None:
        self._view: TableView | None = None
        self._found: dict[Tile | None, Waits | None] = {}

    def draw(self, canvas: Canvas, view: TableView, discard: Tile | None) -> None:
        """On the player's own turn, it is what they would wait for after `discard`."""
        if view is not self._view:
            self._view, self._found = view, {}
        if discard not in self._found:
            self._found[discard] = waits_of(view, discard)
        if found := self._found[discard]:
            _draw_waits(canvas, found)
        else:
            note = "Not waiting after this discard" if discard else "Not waiting yet"
            canvas.text(
                note, (WAITS_AREA.right - 4, WAITS_AREA.centery), 15, theme.FAINT, align="right"
            )


def _draw_waits(canvas: Canvas, waits: Waits) -> None:
    """A tile that would finish the hand without winning is shaded."""
    label, outlook, found, right = waits.label, waits.outlook, waits.tiles, WAITS_AREA.right
    if len(found) > _MOST:  # Golds can make any number.
        more, found = f"+{len(found) - _MOST + 2}", found[: _MOST - 2]
        right -= (
            canvas.text(more, (right - 4, WAITS_AREA.centery), 16, theme.MUTED, Style.BOLD, "right")
            + 10
        )
    room = right - WAITS_AREA.left - _LABEL_WIDTH - SMALL
    has_counts = len(found) <= _FEW
    pitch = SMALL + 25 if has_counts else min(SMALL + 1, room / (len(found) - 1))
    left = right - (len(found) - 1) * pitch - (pitch if has_counts else SMALL)
    canvas.text(label, (left - 10, WAITS_AREA.centery - 10), 14, theme.GOLD, Style.BOLD, "right")
    canvas.text(outlook, (left - 10, WAITS_AREA.centery + 10), 13, theme.MUTED, align="right")
    for place, wait in enumerate(found):
        x, y = left + SMALL / 2 + place * pitch, WAITS_AREA.centery
        canvas.tile(wait.tile, (x, y), SMALL)
        if not wait.wins_self_drawn:
            canvas.box(tile_area((x, y), SMALL), (2, 14, 12, 130), theme.CLEAR, 4)
        if has_counts:
            canvas.text(f"×{wait.unseen}", (x + SMALL / 2 + 2, y + 12), 13, theme.MUTED)
