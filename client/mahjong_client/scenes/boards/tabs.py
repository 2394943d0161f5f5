"""A row of buttons of which one is chosen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pygame import FRect

from mahjong_client.ui.controls import Button
from mahjong_engine.registry import SOLO_GAMES

Choice = TypeVar("Choice")

GAME_LABELS = {name: game.title.removeprefix("Mahjong ") for name, game in SOLO_GAMES.items()}
_GAP = 8


def tabs(
    first: FRect, labels: Mapping[Choice, str], chosen: Choice, choose: Callable[[Choice], object]
) -> list[Button]:
    return [
        Button(
            first.move(index * (first.width + _GAP), 0),
            label,
            partial(choose, choice),
            "chosen" if choice == chosen else "plain",
        )
        for index, (choice, label) in enumerate(labels.items())
    ]
