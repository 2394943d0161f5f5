"""The setup of a hand, and how one hand leads to the next."""

from collections import Counter
from typing import Any, NamedTuple

from mahjong_engine.errors import BadSetup
from mahjong_engine.game import Seat, Setup
from mahjong_engine.table.options import FIRST_DEALER, LENGTH, Options, checked
from mahjong_engine.table.ruleset import RuleSet
from mahjong_engine.table.state import TableState
from mahjong_engine.tiles import shuffled

_COUNTS = {
    "hand_number": range(1, 100_000),
    "dealer": range(4),
    "round_wind": range(4),
    "streak": range(100_000),
}


class DealerRotation(NamedTuple):
    hand_number: int
    dealer: Seat
    round_wind: int
    streak: int
    """How many hands running this dealer has kept the deal."""


def first_setup(rules: RuleSet, seed: str, chosen: object) -> Setup:
    options = checked(rules.options, chosen)
    return _setup(rules, seed, DealerRotation(1, _first_dealer(options), 0, 0), [0] * 4, options)


def next_setup(rules: RuleSet, state: TableState, seed: str) -> Setup | None:
    if not state.is_over:
        raise BadSetup("The next hand cannot be dealt until this one is over.")
    rotation = next_rotation(state)
    return rotation and _setup(rules, seed, rotation, list(state.scores), state.options)


def next_rotation(state: TableState) -> DealerRotation | None:
    """Who deals after this finished hand, or None if it ends the game."""
    number = state.hand_number + 1
    if state.win is None or state.win.winner == state.dealer:
        rotation = DealerRotation(number, state.dealer, state.round_wind, state.streak + 1)
    else:
        dealer = (state.dealer + 1) % 4
        has_gone_round = dealer == _first_dealer(state.options)
        rotation = DealerRotation(number, dealer, state.round_wind + has_gone_round, 0)
    length, unit = str(state.options[LENGTH.key]).split("-")
    played = state.hand_number if unit.startswith("hand") else rotation.round_wind
    return rotation if played < int(length) else None


def check_setup(rules: RuleSet, setup: object) -> None:
    if not isinstance(setup, dict):
        raise BadSetup("A setup must be a JSON object.")
    wall, scores = setup.get("wall"), setup.get("scores")
    if not _is_list_of(str, len(rules.tiles), wall) or Counter(wall) != Counter(rules.tiles):
        raise BadSetup(f"The wall must hold the {len(rules.tiles)} tiles of {rules.title}.")
    if not _is_list_of(int, 4, scores):
        raise BadSetup("The scores must be four whole numbers.")
    for key, allowed in _COUNTS.items():
        if type(setup.get(key)) is not int or setup[key] not in allowed:
            raise BadSetup(f"The {key} must be a whole number from {allowed[0]} to {allowed[-1]}.")
    checked(rules.options, setup.get("options"))


def _is_list_of(kind: type, length: int, value: Any) -> bool:
    return isinstance(value, list) and len(value) == length and {*map(type, value)} == {kind}


def _first_dealer(options: Options) -> Seat:
    return int(options.get(FIRST_DEALER.key, 0))


def _setup(
    rules: RuleSet, seed: str, rotation: DealerRotation, scores: list[int], options: Options
) -> Setup:
    wall = list(shuffled(rules.tiles, seed))
    implied = [(option.key, option.default) for option in rules.later_options]
    stated = {key: value for key, value in options.items() if (key, value) not in implied}
    return {"wall": wall, **rotation._asdict(), "scores": scores, "options": stated}
