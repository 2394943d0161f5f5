"""What help costs: all that it takes off the score, the clean hand and wasted matches included."""

from dataclasses import replace

from mahjong_engine.solitaire.moves import HINT, rewind_text
from mahjong_engine.solitaire.scoring import score_of
from mahjong_engine.solitaire.state import SolitaireState


def worth(state: SolitaireState, elapsed_ms: int) -> int:
    """The score, if the rest were taken at once."""
    cleared = state.position._replace(present=0)
    matches = state.matches + state.tiles_left // 2
    return score_of(replace(state, position=cleared, matches=matches), elapsed_ms).points


def price_of(state: SolitaireState, move: str, elapsed_ms: int) -> int:
    """Raises `MoveError`."""
    return worth(state, elapsed_ms) - worth(state.play(move), elapsed_ms)


def hint_price(state: SolitaireState, elapsed_ms: int) -> int:
    """A hint that has just been paid for is shown again for nothing."""
    return 0 if state.is_rewind_paid else price_of(state, HINT, elapsed_ms)


def rewind_price(state: SolitaireState, steps: int, elapsed_ms: int) -> int:
    return price_of(state, rewind_text(steps), elapsed_ms)


def shuffle_price(state: SolitaireState, elapsed_ms: int) -> int:
    shuffled = replace(state, shuffles=state.shuffles + 1)
    return worth(state, elapsed_ms) - worth(shuffled, elapsed_ms)
