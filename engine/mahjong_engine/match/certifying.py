"""Proving that a deal's goal can be reached, and setting its par."""

from mahjong_engine.game import Certified
from mahjong_engine.match.difficulty import HURRIED, THOROUGH, suits_weekday
from mahjong_engine.match.format import MatchFormat
from mahjong_engine.match.solver import find_clear
from mahjong_engine.match.state import MatchState
from mahjong_engine.tiles import shuffled

PAR_STEPS = 1_800
_QUICK_STEPS = 90


def certify_daily(format: MatchFormat, seed: str, weekday: int, hurried: bool) -> Certified | None:
    state = MatchState.from_seed(seed, format)
    if not suits_weekday(state, weekday, HURRIED if hurried else THOROUGH):
        return None
    quick = certify_quickly(format, seed)
    if hurried or not quick:
        return quick
    line = find_clear(state, PAR_STEPS) or quick.line
    return quick._replace(line=min(line, quick.line, key=len))


def certify_quickly(format: MatchFormat, seed: str) -> Certified | None:
    deck = shuffled(format.deck, seed)
    line = find_clear(MatchState.from_deck(deck, format), _QUICK_STEPS)
    return Certified(seed, {"deck": list(deck)}, line) if line else None
