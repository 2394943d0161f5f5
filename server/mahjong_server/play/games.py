"""Finds a game by name for a request, and draws its random deals."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVarTuple

from mahjong_engine import UnplayableSeed
from mahjong_engine.errors import BadSetup
from mahjong_engine.game import Certified, Setup, SoloGame
from mahjong_engine.registry import RECORD_GAMES, SOLO_GAMES
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.workers.worker import Worker

Arguments = TypeVarTuple("Arguments")

_SECRET_SEED_BYTES = 16
_PRACTICE_SEED_BYTES = 4  # Short enough to read out to a friend.


def solo_game(name: str) -> SoloGame[Any]:
    if name not in SOLO_GAMES:
        raise Problem(Code.NO_SUCH_GAME, f"The games here are: {', '.join(SOLO_GAMES)}.")
    return SOLO_GAMES[name]


def check_own_deal(game: SoloGame[Any], setup: Setup) -> None:
    try:
        if not game.is_dealt_by_search:
            raise BadSetup(f"{game.title} is dealt from a seed alone.")
        game.check(setup)
    except BadSetup as error:
        raise Problem(Code.UNPLAYABLE_DEAL, str(error)) from None


def record_game(name: str) -> SoloGame[Any]:
    game = solo_game(name)
    if name not in RECORD_GAMES:
        detail = f"{game.title} keeps no records. The games that do are: {', '.join(RECORD_GAMES)}."
        raise Problem(Code.NO_SUCH_GAME, detail)
    return game


def draw_deal(game: SoloGame[Any]) -> tuple[str, Setup]:
    """A random seed for practice that can be played, and its setup."""
    while True:
        seed = secrets.token_hex(_PRACTICE_SEED_BYTES)
        try:
            return seed, game.deal(seed)
        except UnplayableSeed:
            continue


async def draw_certified(
    worker: Worker, certify: Callable[[str, *Arguments], Certified | None], *arguments: *Arguments
) -> Certified:
    """Secret seeds are tried until one is proved clearable."""
    while True:
        if found := await worker.run(certify, secrets.token_hex(_SECRET_SEED_BYTES), *arguments):
            return found
