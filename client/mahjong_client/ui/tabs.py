"""A row of buttons of which one is chosen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from pygame import FRect

from mahjong_client.ui.controls import Button
from mahjong_client.ui.screen import MARGIN
from mahjong_engine.game import Game
from mahjong_engine.registry import RACE_GAMES, SOLO_GAMES, TABLE_GAMES

Choice = TypeVar("Choice")

_GAP = 8
_BESIDE_BACK = FRect(MARGIN + 123, 42, 115, 44)


def labels_of(games: Mapping[str, Game[Any]]) -> dict[str, str]:
    return {name: game.title.replace("Mahjong", "").strip() for name, game in games.items()}


GAME_LABELS = labels_of(SOLO_GAMES)
TABLE_GAME_LABELS = {
    name: game.title.removesuffix(" Mahjong") for name, game in TABLE_GAMES.items()
}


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


def race_game_tabs(chosen: str, choose: Callable[[str], object]) -> list[Button]:
    return tabs(_BESIDE_BACK, labels_of(RACE_GAMES), chosen, choose)
