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
from mahjong_engine.table.moves import PASS

_OFFLINE = "Reconnecting… Your seat is kept, and any move that you make will be sent."


def note_for(shown: ShownTable) -> tuple[str, theme.Colour]:
    live, table = shown.live, shown.table
    if live.status == "offline":
        return live.trouble or ("Reconnecting…" if table.seat is None else _OFFLINE), theme.GOLD
    if shown.refusal:
        return shown.refusal, theme.CORAL
    if table.is_over or table.is_abandoned:
        return "The game is over.", theme.MUTED
    if table.view["result"]:
        return _between_hands(shown), theme.MUTED
    if table.seat is None:
        return "You are watching. Hidden tiles are shown when the hand is over.", theme.MUTED
    if answer := shown.answer:
        action = "You passed" if answer == PASS else f"You claimed a {answer}"
        return f"{action}. Waiting for the others…", theme.MUTED
    if verb := shown.table_input.choice:
        return (
            f"Which {verb}? Click one, or press its number. Escape closes the choice.",
            theme.GOLD,
        )
    if shown.moves == [PASS]:
        return "Nothing to claim, but everyone answers. Pass, or press Space.", theme.IVORY
    return KEYS, theme.MUTED


def _between_hands(shown: ShownTable) -> str:
    table = shown.table
    if table.view["result"] and table.view["result"]["ends_game"]:
        return ""
    names = [
        sitter.name
        for seat, sitter in enumerate(table.sitters)
        if not sitter.ready and not sitter.level and seat != table.seat
    ]
    note = f"Waiting for {', '.join(names)}." if names else ""
    if table.next_hand_at:
        seconds = max(0, math.ceil(shown.live.seconds_until(table.next_hand_at)))
        note += f" The next hand is dealt in {seconds} s, or when all are ready."
    return note.strip()


def seat_buttons(shown: ShownTable) -> Iterator[Button]:
    """Buttons to give a seat to a bot or take it back, shown in place of the note."""
    live, table = shown.live, shown.table
    offers = [
        (f"Let a bot play for {table.sitters[seat].name}", partial(live.hand_over, seat))
        for seat in table.can_hand_over
    ]
    if table.seat is not None and table.sitters[table.seat].stand_in:
        offers = [("A bot is playing for you. Take the seat back", partial(live.take_back))]
    # A refusal lasts until the hand moves on, so it must not hide the only way to move it.
    is_telling_why = shown.refusal and (shown.moves or not table.can_hand_over)
    if offers and live.status == "online" and not (table.is_over or is_telling_why):
        strip = FRect(0, 768, 380 * len(offers), 28)
        strip.centerx = PAGE.centerx
        for area, (label, action) in zip(side_by_side(strip, len(offers)), offers, strict=True):
            yield Button(area, label, action, "chosen")
