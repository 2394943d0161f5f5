"""The line under a live table: what the player can do, or whom everyone is waiting for."""

import math
from collections.abc import Iterator
from functools import partial

from pygame import FRect

from mahjong_client.games.table.shown_table import ShownTable
from mahjong_client.games.table.table_input import KEYS
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_engine.table.moves import WIN
from mahjong_protocol.table_words import HAND_OVER, TAKE_BACK

_OFFLINE = "Reconnecting… Your seat is kept, and any move that you make will be sent."


def note_for(shown: ShownTable) -> tuple[str, theme.Colour]:
    live, table = shown.live, shown.table
    if live.status == "offline":
        return live.trouble or ("Reconnecting…" if table.seat is None else _OFFLINE), theme.GOLD
    if shown.refusal:
        return shown.refusal, theme.CORAL
    if table.view["result"] or table.is_abandoned:
        return _between_hands(shown), theme.MUTED
    if table.seat is None:
        return "You are watching. Hidden tiles are shown when the hand is over.", theme.MUTED
    if verb := shown.table_input.choice:
        return (
            f"Which {verb}? Click one, or press its number. Escape closes the choice.",
            theme.GOLD,
        )
    if suggestion := shown.suggestion:
        what = "win" if suggestion.move == WIN else "discard the underlined tile"
        return f"Suggested: {what}. {suggestion.reason}", theme.JADE
    return table.status if table.view["you"]["answer"] else KEYS, theme.MUTED


def _between_hands(shown: ShownTable) -> str:
    table = shown.table
    if table.next_hand_at is None:
        return table.status
    seconds = max(0, math.ceil(shown.live.seconds_until(table.next_hand_at)))
    return f"{table.status} The next hand is dealt in {seconds} s, or when all are ready."


def seat_buttons(shown: ShownTable) -> Iterator[Button]:
    """Buttons to give a seat to a bot or take it back, shown in place of the note."""
    live, table = shown.live, shown.table
    offers = [
        (HAND_OVER.format(name=table.sitters[seat].name), partial(live.hand_over, seat))
        for seat in table.can_hand_over
    ]
    if table.seat is not None and table.sitters[table.seat].stand_in:
        offers = [(TAKE_BACK, partial(live.take_back))]
    # A refusal lasts until the hand moves on, so it must not hide the only way to move it.
    is_telling_why = shown.refusal and (shown.moves or not table.can_hand_over)
    if offers and live.status == "online" and not (table.is_over or is_telling_why):
        strip = FRect(0, 768, 380 * len(offers), 28)
        strip.centerx = PAGE.centerx
        for area, (label, action) in zip(side_by_side(strip, len(offers)), offers, strict=True):
            yield Button(area, label, action, "chosen")
