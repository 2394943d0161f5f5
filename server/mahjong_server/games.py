"""The engine's registry, as requests meet it."""

import secrets
from typing import Any

from mahjong_engine import UnplayableSeed
from mahjong_engine.game import Setup, SoloGame
from mahjong_engine.registry import SOLO_GAMES
from mahjong_protocol.problems import Code
from mahjong_server.problems import Problem


def solo_game(name: str) -> SoloGame[Any]:
    if name not in SOLO_GAMES:
        raise Problem(Code.NO_SUCH_GAME, f"The games here are: {', '.join(SOLO_GAMES)}.")
    return SOLO_GAMES[name]


def draw_deal(game: SoloGame[Any], hex_digits: int = 32) -> tuple[str, Setup]:
    """A random seed that can be played, and its setup."""
    while True:
        seed = secrets.token_hex(hex_digits // 2)
        try:
            return seed, game.deal(seed)
        except UnplayableSeed:
            continue
