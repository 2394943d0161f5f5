"""The buttons after a hand or a game, and whether the score or the discards are shown."""

from collections.abc import Callable, Iterator
from functools import partial

from mahjong_client.games.table.areas import ACTIONS
from mahjong_client.games.table.shown_table import ShownTable
from mahjong_client.games.table.tabletop import Middle
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, side_by_side

_FIRST, _SECOND, _LAST = side_by_side(ACTIONS, 3, gap=8)
_PAIR = side_by_side(ACTIONS.inflate(-_FIRST.width - 8, 0), 2, gap=8)


class HandEndControls:
    def __init__(
        self, context: AppContext, shown: ShownTable, play_again: Callable[[], None]
    ) -> None:
        self.hand = shown.table.hand
        self._context = context
        self._shown = shown
        self._play_again = play_again
        self._chosen: Middle = "hand"

    @property
    def has_begun(self) -> bool:
        """Whether the hand is over, and its winning call has finished showing."""
        table = self._shown.table
        return bool(table.view["result"] or table.is_abandoned) and not self._shown.animation.calls

    @property
    def middle(self) -> Middle:
        if not self.has_begun:
            return "discards"
        return "abandoned" if self._shown.table.is_abandoned else self._chosen

    def buttons(self) -> Iterator[Button]:
        return self._after_game() if self.middle in ("game", "abandoned") else self._after_hand()

    def _after_hand(self) -> Iterator[Button]:
        table, navigator = self._shown.table, self._context.navigator
        if (result := table.view["result"]) and result["ends_game"]:
            yield Button(_LAST, "Final scores", self._showing("game"), "primary")
        elif table.seat is not None:
            is_ready = table.sitters[table.seat].ready
            label, ready = "Ready ✓" if is_ready else "Next hand", self._shown.live.ready
            yield Button(_LAST, label, partial(ready, table), "primary", not is_ready)
        if self._chosen == "hand":
            yield Button(_FIRST, "See discards", self._showing("discards"))
        else:
            yield Button(_FIRST, "See the score", self._showing("hand"))
        yield Button(_SECOND, "Replay", partial(navigator.open_hand_replay, table.hand))

    def _after_game(self) -> Iterator[Button]:
        table = self._shown.table
        lobby, again = _SECOND, _LAST
        if table.is_abandoned and table.seat is not None:
            lobby, again = _PAIR
        if table.seat is not None:
            yield Button(again, "Play again", self._play_again, "primary", table.is_over)
        if not table.is_abandoned:
            yield Button(_FIRST, "Last hand", self._showing("hand"))
        yield Button(lobby, "To the lobby", self._context.navigator.go_back, enabled=table.is_over)

    def _showing(self, middle: Middle) -> Callable[[], None]:
        return partial(setattr, self, "_chosen", middle)
