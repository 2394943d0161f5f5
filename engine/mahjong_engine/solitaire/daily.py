"""Which shape a day has, and the proof that a table suits that day."""

from itertools import islice

from mahjong_engine.game import Certified, Day
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.moves import take_text
from mahjong_engine.solitaire.seeded_random import SeededRandom
from mahjong_engine.solitaire.setups import setup_of
from mahjong_engine.solitaire.shapes import POOLS
from mahjong_engine.solitaire.solver import solve
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_engine.solitaire.traps import traps_in
from mahjong_engine.solitaire.tuning import tuned_table
from mahjong_engine.solitaire.weekdays import WEEKDAYS


def shape_for(day: Day) -> Layout:
    """Each weekday takes its pool's next shape each week. Days that share a pool start apart."""
    week, weekday = divmod(day, 7)
    size = WEEKDAYS[weekday].size
    pool, days = POOLS[size], [each for each in range(7) if WEEKDAYS[each].size == size]
    return pool[(week + days.index(weekday) * len(pool) // len(days)) % len(pool)]


def certify(seed: str, day: Day) -> Certified | None:
    weekday, shape = WEEKDAYS[day % 7], shape_for(day)
    table = tuned_table(shape, weekday, SeededRandom(seed))
    if table is None or (solution := solve(table)).verdict != "clearable":
        return None
    if len(list(islice(traps_in(table, solution.line), weekday.traps))) < weekday.traps:
        return None
    setup = setup_of(shape, table.faces, weekday.par_ms_per_tile)
    setup = {**setup, "difficulty": weekday.difficulty}
    state, line = SolitaireState.from_setup(setup), [take_text(*pair) for pair in solution.line]
    for move in line:
        state = state.play(move)
    return Certified(seed, setup, line) if state.is_cleared else None
