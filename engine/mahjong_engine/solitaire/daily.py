"""The search for a table that suits its day."""

from mahjong_engine.game import Certified, Day
from mahjong_engine.solitaire.dealing import deal_layout
from mahjong_engine.solitaire.help import clearing_moves
from mahjong_engine.solitaire.shapes import SHAPES
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_engine.solitaire.weekdays import WEEKDAYS


def certify(seed: str, day: Day) -> Certified | None:
    weekday, shape = WEEKDAYS[day % 7], SHAPES[day % len(SHAPES)]
    par_ms = weekday.par_ms_per_tile * len(shape.places)
    setup = {**deal_layout(shape, seed), "par_ms": par_ms, "difficulty": weekday.difficulty}
    return Certified(seed, setup, clearing_moves(SolitaireState.from_setup(setup)))
