"""What a host may choose, as data that a lobby can offer and a server can check."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from mahjong_engine.errors import BadSetup

Value: TypeAlias = bool | int | str
Options: TypeAlias = Mapping[str, Value]


class Choice(NamedTuple):
    value: Value
    label: str


class Option(NamedTuple):
    key: str
    label: str
    choices: tuple[Choice, ...]
    default: Value


class Preset(NamedTuple):
    key: str
    label: str
    values: Options
    """The options that it sets. It leaves the others alone."""


ON_OR_OFF = (Choice(True, "On"), Choice(False, "Off"))

_LENGTHS = ("1 hand", "4 hands", "8 hands", "16 hands", "1 round", "2 rounds", "4 rounds")
LENGTH = Option(
    "length",
    "Game length",
    tuple(Choice(length.replace(" ", "-"), length) for length in _LENGTHS),
    "4-hands",
)
FIRST_DEALER = Option(
    "first_dealer", "First dealer", tuple(Choice(seat, f"Seat {seat + 1}") for seat in range(4)), 0
)
TURN_TIMER = Option(
    "turn_seconds",
    "Turn timer",
    (Choice(0, "Off"), *(Choice(seconds, f"{seconds} s") for seconds in (10, 20, 30, 60))),
    0,
)


def numbers(*values: int) -> tuple[Choice, ...]:
    return tuple(Choice(value, str(value)) for value in values)


def checked(offered: Sequence[Option], chosen: object) -> dict[str, Value]:
    """Every option's value, with defaults for those left out. Raises `BadSetup`."""
    if not isinstance(chosen, Mapping):
        raise BadSetup("The options must be a JSON object.")
    keys = [option.key for option in offered]
    for key in chosen:
        if key not in keys:
            raise BadSetup(f"There is no option {str(key)[:40]!r}. There are: {', '.join(keys)}.")
    values = {option.key: chosen.get(option.key, option.default) for option in offered}
    for option in offered:
        value, allowed = values[option.key], [choice.value for choice in option.choices]
        # To Python, True is 1 and so is 1.0.
        if type(value) is not type(option.default) or value not in allowed:
            listed = ", ".join(json.dumps(each) for each in allowed)
            raise BadSetup(f"{option.label} ({option.key}) must be one of: {listed}.")
    return values
