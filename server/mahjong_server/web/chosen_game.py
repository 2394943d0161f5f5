"""Which game a page is about. An address that names none is about the main one."""

from typing import Annotated, Any

from fastapi import Depends

from mahjong_engine.game import SoloGame
from mahjong_engine.registry import GAMES, MAIN_GAME, SOLO_GAMES
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.play.games import solo_game
from mahjong_server.web.assets import has_asset


def is_played_here(name: str) -> bool:
    """Whether the browser can play this game, as well as show it."""
    game = SOLO_GAMES.get(name)
    return game is not None and has_asset(f"boards/{game.board_spec['kind']}/play.js")


async def _solo(game: str = MAIN_GAME) -> SoloGame[Any]:
    return solo_game(game)


async def _name(game: str = MAIN_GAME) -> str:
    if game not in GAMES:
        raise Problem(Code.NO_SUCH_GAME, f"The games here are: {', '.join(GAMES)}.")
    return game


Solo = Annotated[SoloGame[Any], Depends(_solo)]
GameName = Annotated[str, Depends(_name)]
