"""What is said during a game of solitaire, in the window and in the browser."""

from typing import NamedTuple

from mahjong_art.formatting import counted, signed
from mahjong_engine.solitaire.help import SolitaireHint


class Notice(NamedTuple):
    heading: str
    detail: str


STUCK = Notice("No open pairs", "Finding a rewind counts as a hint.")
NO_SHUFFLE = Notice("No shuffle can clear these places", "It cost nothing. Undo or rewind.")
CONFIRM_SHUFFLE = Notice("Shuffle for {price} points?", "Choose Shuffle again to pay.")
FIND_REWIND = "Find rewind"
THINKING = "Thinking…"
FREE = "Free"

ABOUT_DEALS = "Every deal can be cleared. Share its number, or type in a friend’s."
NOT_A_DEAL = "Type a deal’s number, such as 48213, or a name too: Turtle 48213."
FILE_FORMATS = "Those of KMahjongg, Kyodai, GNOME Mahjongg and Mah all open."


def price_text(price: int) -> str:
    """
    >>> price_text(160), price_text(0)
    ('−160', 'Free')
    """
    return signed(-price) if price else FREE


def hint_notice(hint: SolitaireHint) -> Notice | None:
    """A safe pair needs no words."""
    if hint.kind == "unproven":
        return Notice("This hint is unproven", "The pair is free, but may not be safe to take.")
    if hint.kind == "lost":
        return Notice("This table cannot be cleared now", _rewind_advice(hint))
    return None


def _rewind_advice(hint: SolitaireHint) -> str:
    if not hint.rewind:
        return "No rewind helps. A shuffle may."
    steps = counted(hint.rewind, "step")
    if hint.is_rewind_proved:
        return f"Rewind {steps} to save it."
    return f"Rewind {steps}. It is unproven."
